//! The small values that both a corpus and a shard hold.

use bincode::{Decode, Encode};

use crate::date::Date;
use crate::part::GivenPart;
use crate::text::{Section, TextField};

#[derive(Encode, Decode)]
pub(super) struct StoredDate {
    year: u16,
    month: u8,
    day: u8,
}

impl From<Date> for StoredDate {
    fn from(Date { year, month, day }: Date) -> Self {
        Self { year, month, day }
    }
}

impl From<StoredDate> for Date {
    fn from(StoredDate { year, month, day }: StoredDate) -> Self {
        Self { year, month, day }
    }
}

#[derive(Encode, Decode)]
pub(super) struct StoredSection {
    role: String,
    start: u32,
    end: u32,
}

impl From<Section> for StoredSection {
    fn from(Section { role, start, end }: Section) -> Self {
        Self { role, start, end }
    }
}

impl From<StoredSection> for Section {
    fn from(StoredSection { role, start, end }: StoredSection) -> Self {
        Self { role, start, end }
    }
}

#[derive(Encode, Decode)]
pub(super) enum StoredField {
    FullText,
    Summary,
    Both,
}

impl From<TextField> for StoredField {
    fn from(field: TextField) -> Self {
        match field {
            TextField::FullText => Self::FullText,
            TextField::Summary => Self::Summary,
            TextField::Both => Self::Both,
        }
    }
}

impl From<StoredField> for TextField {
    fn from(field: StoredField) -> Self {
        match field {
            StoredField::FullText => Self::FullText,
            StoredField::Summary => Self::Summary,
            StoredField::Both => Self::Both,
        }
    }
}

#[derive(Encode, Decode)]
pub(super) enum StoredPart {
    Train,
    Dev,
    Test,
    Fold(u32),
}

impl From<GivenPart> for StoredPart {
    fn from(part: GivenPart) -> Self {
        match part {
            GivenPart::Train => Self::Train,
            GivenPart::Dev => Self::Dev,
            GivenPart::Test => Self::Test,
            GivenPart::Fold(number) => Self::Fold(number),
        }
    }
}

impl From<StoredPart> for GivenPart {
    fn from(part: StoredPart) -> Self {
        match part {
            StoredPart::Train => Self::Train,
            StoredPart::Dev => Self::Dev,
            StoredPart::Test => Self::Test,
            StoredPart::Fold(number) => Self::Fold(number),
        }
    }
}

/// Converts each item by moving it, so no text is copied.
pub(super) fn convert<A, B: From<A>>(items: Vec<A>) -> Vec<B> {
    items.into_iter().map(B::from).collect()
}
