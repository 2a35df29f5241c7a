//! The sections of a counts artifact, other than its rows, catalogue and analysis.

use bincode::{Decode, Encode};
use lexcat_artifact::{Artifact, Block, Result, Writer};

use crate::family::Family;
use crate::layout::Layout;
use crate::terms::Terms;

const LAYOUT: &str = "layout";
/// By document, the first of its near copies. Without a block, none are known.
const ORIGINALS: &str = "originals";
/// The words that a vocabulary's names have. There is no block without a vocabulary.
const NAME_WORDS: &str = "name words";

fn terms_section(family: Family) -> String {
    format!("terms of {}", family.name())
}

pub(crate) fn write_terms(family: Family, terms: &Terms, writer: &mut Writer) -> Result<()> {
    writer.push(&terms_section(family), &terms.to_block())
}

pub(crate) fn read_terms(artifact: &Artifact, family: Family) -> Result<Terms> {
    Terms::read(artifact, &terms_section(family), 0)
}

#[derive(Encode, Decode)]
struct StoredLayout<Numbers = Vec<u32>> {
    block_ends: Numbers,
    lengths_in_words: Numbers,
}

pub(crate) fn write_layout(layout: &Layout, writer: &mut Writer) -> Result<()> {
    let stored =
        StoredLayout { block_ends: &layout.block_ends, lengths_in_words: &layout.lengths_in_words };
    writer.push(LAYOUT, &Block::encode(&stored))
}

pub(crate) fn read_layout(artifact: &Artifact) -> Result<Layout> {
    let stored: StoredLayout = artifact.get(LAYOUT, 0)?;
    Ok(Layout { block_ends: stored.block_ends, lengths_in_words: stored.lengths_in_words })
}

pub(crate) fn write_originals(originals: &[u32], writer: &mut Writer) -> Result<()> {
    writer.push(ORIGINALS, &Block::encode(&originals))
}

pub(crate) fn read_originals(artifact: &Artifact) -> Result<Vec<u32>> {
    if artifact.blocks(ORIGINALS) == 0 { Ok(Vec::new()) } else { artifact.get(ORIGINALS, 0) }
}

pub(crate) fn write_name_words(terms: &[u32], writer: &mut Writer) -> Result<()> {
    writer.push(NAME_WORDS, &Block::encode(&terms))
}

pub(crate) fn read_name_words(artifact: &Artifact) -> Result<Vec<u32>> {
    if artifact.blocks(NAME_WORDS) == 0 { Ok(Vec::new()) } else { artifact.get(NAME_WORDS, 0) }
}
