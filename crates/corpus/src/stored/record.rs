//! A record in a shard.

use bincode::{Decode, Encode};

use super::parts::{StoredDate, StoredField, StoredSection, convert};
use crate::record::{Origin, ParentLink, Record, Verdict};
use crate::written_date::{NumericDate, WrittenDate};

#[derive(Encode, Decode)]
pub(super) struct StoredRecord {
    id: String,
    text: String,
    field: StoredField,
    sections: Vec<StoredSection>,
    labels: Option<Vec<String>>,
    parents: Vec<StoredLink>,
    date: Option<StoredWrittenDate>,
    modified: Option<String>,
    origin: StoredOrigin,
}

impl From<Record> for StoredRecord {
    fn from(record: Record) -> Self {
        Self {
            id: record.id,
            text: record.text,
            field: record.field.into(),
            sections: convert(record.sections),
            labels: record.labels,
            parents: convert(record.parents),
            date: record.date.map(Into::into),
            modified: record.modified,
            origin: record.origin.into(),
        }
    }
}

impl From<StoredRecord> for Record {
    fn from(stored: StoredRecord) -> Self {
        Self {
            id: stored.id,
            text: stored.text,
            field: stored.field.into(),
            sections: convert(stored.sections),
            labels: stored.labels,
            parents: convert(stored.parents),
            date: stored.date.map(Into::into),
            modified: stored.modified,
            origin: stored.origin.into(),
            group: None,
            part: None,
            spot_check: None,
        }
    }
}

#[derive(Encode, Decode)]
struct StoredLink {
    child: String,
    parent: String,
}

impl From<ParentLink> for StoredLink {
    fn from(ParentLink { child, parent }: ParentLink) -> Self {
        Self { child, parent }
    }
}

impl From<StoredLink> for ParentLink {
    fn from(StoredLink { child, parent }: StoredLink) -> Self {
        Self { child, parent }
    }
}

#[derive(Encode, Decode)]
enum StoredWrittenDate {
    Clear(StoredDate),
    Numeric(StoredNumericDate),
    Unreadable(String),
    Dgsi(StoredNumericDate),
}

impl From<WrittenDate> for StoredWrittenDate {
    fn from(date: WrittenDate) -> Self {
        match date {
            WrittenDate::Clear(date) => Self::Clear(date.into()),
            WrittenDate::Numeric(date) => Self::Numeric(date.into()),
            WrittenDate::Unreadable(text) => Self::Unreadable(text),
            WrittenDate::Dgsi(date) => Self::Dgsi(date.into()),
        }
    }
}

impl From<StoredWrittenDate> for WrittenDate {
    fn from(stored: StoredWrittenDate) -> Self {
        match stored {
            StoredWrittenDate::Clear(date) => Self::Clear(date.into()),
            StoredWrittenDate::Numeric(date) => Self::Numeric(date.into()),
            StoredWrittenDate::Unreadable(text) => Self::Unreadable(text),
            StoredWrittenDate::Dgsi(date) => Self::Dgsi(date.into()),
        }
    }
}

#[derive(Encode, Decode)]
struct StoredNumericDate {
    day_first: Option<StoredDate>,
    month_first: Option<StoredDate>,
    text: String,
}

impl From<NumericDate> for StoredNumericDate {
    fn from(date: NumericDate) -> Self {
        Self {
            day_first: date.day_first.map(Into::into),
            month_first: date.month_first.map(Into::into),
            text: date.text,
        }
    }
}

impl From<StoredNumericDate> for NumericDate {
    fn from(stored: StoredNumericDate) -> Self {
        Self {
            day_first: stored.day_first.map(Into::into),
            month_first: stored.month_first.map(Into::into),
            text: stored.text,
        }
    }
}

/// The numbers are the digests of the texts that were judged.
#[derive(Encode, Decode)]
enum StoredOrigin {
    Document,
    LabelFolder,
    Row,
    Checked(Option<u64>),
    Unchecked(Option<u64>),
    Placeholder(Option<u64>),
    MadeUpId,
    Withdrawn(Option<u64>),
}

impl From<Origin> for StoredOrigin {
    fn from(origin: Origin) -> Self {
        match origin {
            Origin::Document => Self::Document,
            Origin::LabelFolder => Self::LabelFolder,
            Origin::Row => Self::Row,
            Origin::Correction { verdict, judged_digest } => match verdict {
                Verdict::Checked => Self::Checked(judged_digest),
                Verdict::Unchecked => Self::Unchecked(judged_digest),
                Verdict::Placeholder => Self::Placeholder(judged_digest),
                Verdict::Withdrawn => Self::Withdrawn(judged_digest),
            },
            Origin::MadeUpId => Self::MadeUpId,
        }
    }
}

impl From<StoredOrigin> for Origin {
    fn from(stored: StoredOrigin) -> Self {
        let correction = |verdict, judged_digest| Self::Correction { verdict, judged_digest };
        match stored {
            StoredOrigin::Document => Self::Document,
            StoredOrigin::LabelFolder => Self::LabelFolder,
            StoredOrigin::Row => Self::Row,
            StoredOrigin::Checked(digest) => correction(Verdict::Checked, digest),
            StoredOrigin::Unchecked(digest) => correction(Verdict::Unchecked, digest),
            StoredOrigin::Placeholder(digest) => correction(Verdict::Placeholder, digest),
            StoredOrigin::Withdrawn(digest) => correction(Verdict::Withdrawn, digest),
            StoredOrigin::MadeUpId => Self::MadeUpId,
        }
    }
}
