//! The sections of annotations and of their shards. Each has a block for each block of the corpus.

use bincode::{Decode, Encode};
use lexcat_artifact::{Artifact, Block, Result, Writer, decode};

use super::compression::{FAST_LEVEL, pack, unpack};
use super::tagged::StoredTagged;
use crate::tagged::Tagged;

const WORDS: &str = "words";
const DOCUMENTS: &str = "documents";

/// What can be known of a block without unpacking its words.
#[derive(Default, Encode, Decode)]
pub(crate) struct Listing {
    /// Each document's id and text digest.
    pub documents: Vec<(String, u128)>,
    pub words: u64,
    pub has_chunks: bool,
}

impl Listing {
    pub fn read(artifact: &Artifact, index: usize) -> Result<Self> {
        artifact.get(DOCUMENTS, index)
    }
}

/// A block of both sections, ready to be written.
pub(crate) struct PackedBlock {
    words: Block,
    pub listing: Listing,
}

impl PackedBlock {
    pub fn new(texts: &[Tagged], listing: Listing) -> Self {
        Self { words: Block::new(pack(&StoredTagged::of_all(texts), FAST_LEVEL)), listing }
    }

    pub fn read(artifact: &Artifact, index: usize) -> Result<Self> {
        Ok(Self { words: artifact.block(WORDS, index)?, listing: Listing::read(artifact, index)? })
    }

    pub fn write(&self, writer: &mut Writer) -> Result<()> {
        writer.push(WORDS, &self.words)?;
        writer.push(DOCUMENTS, &Block::encode(&self.listing))
    }
}

pub(crate) fn count_blocks(artifact: &Artifact) -> usize {
    artifact.blocks(WORDS)
}

pub(crate) fn read_texts(artifact: &Artifact, index: usize) -> Result<Vec<Tagged>> {
    let mut buffer = Vec::new();
    let frame = artifact.read(WORDS, index, &mut buffer)?;
    unpack_texts(frame).ok_or_else(|| artifact.unknown_layout())
}

fn unpack_texts(frame: &[u8]) -> Option<Vec<Tagged>> {
    let bytes = unpack(frame)?;
    let texts: Vec<StoredTagged> = decode(&bytes)?;
    Some(texts.into_iter().map(StoredTagged::into_tagged).collect())
}
