//! A tagged text. Its columns are stored as they lie in memory, so that reading is copying.

use bincode::{BorrowDecode, Encode};
use lexcat_artifact::{Block, Digest};

use crate::tagged::Tagged;

#[derive(Encode, BorrowDecode)]
pub(super) struct StoredTagged<'a> {
    strings: &'a str,
    shapes: &'a [u8],
    places: &'a [u8],
    end: u32,
}

impl<'a> StoredTagged<'a> {
    pub fn of(tagged: &'a Tagged) -> Self {
        let Tagged { strings, shapes, places, end } = tagged;
        Self { strings, shapes, places, end: *end }
    }

    pub fn of_all(texts: &'a [Tagged]) -> Vec<Self> {
        texts.iter().map(Self::of).collect()
    }

    pub fn into_tagged(self) -> Tagged {
        Tagged {
            strings: self.strings.to_owned(),
            shapes: self.shapes.to_owned(),
            places: self.places.to_owned(),
            end: self.end,
        }
    }
}

/// How provenance names the texts that a tagger was taught on.
pub(crate) fn digest_of(texts: &[Tagged]) -> Digest {
    Block::encode(&StoredTagged::of_all(texts)).digest()
}
