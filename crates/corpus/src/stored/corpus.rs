//! The sections of a corpus, and its blocks of texts.

use bincode::{Decode, Encode};
use lexcat_artifact::{Artifact, Result};

use super::parts::{StoredSection, convert};
use crate::text::{Section, Text};

/// Each block is a list of [`StoredText`]s.
pub(crate) const TEXTS: &str = "texts";
/// One block: a `Vec<u32>` with the number of documents up to the end of each block of texts.
pub(crate) const BLOCK_ENDS: &str = "block ends";

/// It owns its bytes for writing, and borrows them for reading.
#[derive(Encode, Decode)]
pub(crate) struct StoredText<Bytes> {
    bytes: Bytes,
    sections: Vec<StoredSection>,
}

impl StoredText<Vec<u8>> {
    pub fn new(text: String, sections: Vec<Section>) -> Self {
        Self { bytes: text.into_bytes(), sections: convert(sections) }
    }
}

pub(crate) fn read_texts<'a>(
    artifact: &Artifact,
    block: usize,
    buffer: &'a mut Vec<u8>,
) -> Result<Vec<Text<'a>>> {
    let stored: Vec<StoredText<&[u8]>> = artifact.view(TEXTS, block, buffer)?;
    let mut texts = Vec::with_capacity(stored.len());
    for StoredText { bytes, sections } in stored {
        // Faster than the check that bincode makes for a `&str`.
        let text = simdutf8::basic::from_utf8(bytes).map_err(|_| artifact.unknown_layout())?;
        texts.push(Text { text, sections: convert(sections) });
    }
    Ok(texts)
}
