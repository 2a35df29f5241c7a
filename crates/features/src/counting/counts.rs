//! The counts artifact: for each family its terms, and blocks of sparse rows.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::Path;
use std::sync::OnceLock;

use foldhash::HashSet;
use lexcat_artifact::{Artifact, Kind, Save};
use lexcat_corpus::Catalogue;
use lexcat_output::Output;
use serde::{Deserialize, Serialize};

use crate::analysis::Analysis;
use crate::error::{Error, Result};
use crate::family::Family;
use crate::layout::{Layout, range_at};
use crate::stored::counts::{read_layout, read_originals, read_terms};
use crate::stored::rows::CountRows;
use crate::terms::Terms;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct CountsSummary {
    pub documents: usize,
    pub language: Option<String>,
    pub families: BTreeMap<Family, FamilySize>,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct FamilySize {
    pub terms: usize,
    pub non_zeros: u64,
}

/// How often each term occurs in each document. Made by [`vectorize`](crate::vectorize()) or
/// [`Counts::open`].
///
/// Rows stay in the artifact: reading a block again costs less than keeping it.
pub struct Counts {
    pub artifact: Artifact,
    pub summary: CountsSummary,
    pub catalogue: Catalogue,
    pub analysis: Analysis,
    layout: Layout,
    originals: Vec<u32>,
    /// Both by family, and made when first needed.
    terms: [OnceLock<Terms>; Family::ALL.len()],
    ranks: [OnceLock<Vec<u32>>; Family::ALL.len()],
    /// By document.
    word_digests: OnceLock<Vec<u64>>,
}

/// Some documents that lie in one block.
pub(crate) struct BlockDocuments<'a> {
    pub block: usize,
    pub documents: &'a [u32],
    first_of_block: u32,
}

impl BlockDocuments<'_> {
    /// Their rows in the block.
    pub fn rows(&self) -> impl Iterator<Item = usize> {
        self.documents.iter().map(|document| (document - self.first_of_block) as usize)
    }
}

impl Counts {
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Self::from_artifact(Artifact::open(path.as_ref(), Kind::Counts)?)
    }

    pub(crate) fn from_artifact(artifact: Artifact) -> Result<Self> {
        let summary = artifact.summary()?;
        Self::within(artifact, summary)
    }

    /// Counts whose sections were copied into another artifact.
    pub fn within(artifact: Artifact, summary: CountsSummary) -> Result<Self> {
        Ok(Self {
            summary,
            catalogue: Catalogue::read(&artifact)?,
            analysis: Analysis::read(&artifact)?,
            layout: read_layout(&artifact)?,
            originals: read_originals(&artifact)?,
            terms: Default::default(),
            ranks: Default::default(),
            word_digests: OnceLock::new(),
            artifact,
        })
    }

    pub fn size(&self, family: Family) -> Result<FamilySize> {
        let size = self.summary.families.get(&family).copied();
        size.ok_or_else(|| Error::FamilyNotCounted { counts: self.artifact.name.clone(), family })
    }

    pub fn terms(&self, family: Family) -> Result<&Terms> {
        let held = &self.terms[family as usize];
        if let Some(terms) = held.get() {
            return Ok(terms);
        }
        let terms = read_terms(&self.artifact, family)?;
        Ok(held.get_or_init(|| terms))
    }

    /// The first of a document's near copies, which may be itself.
    pub fn original_of(&self, document: u32) -> u32 {
        self.originals.get(document as usize).copied().unwrap_or(document)
    }

    pub fn words_of(&self, document: u32) -> u32 {
        self.layout.lengths_in_words[document as usize]
    }

    /// The length of these documents together.
    pub fn words_in(&self, documents: &[u32]) -> u64 {
        documents.iter().map(|&document| u64::from(self.words_of(document))).sum()
    }

    pub fn blocks(&self) -> usize {
        self.layout.block_ends.len()
    }

    /// Which documents a block holds.
    pub fn block_range(&self, block: usize) -> Range<u32> {
        range_at(&self.layout.block_ends, block)
    }

    /// One family's rows in a block, read into a buffer that the caller reuses.
    pub fn rows<'a>(
        &self,
        family: Family,
        block: usize,
        buffer: &'a mut Vec<u8>,
    ) -> Result<CountRows<'a>> {
        Ok(CountRows::read(&self.artifact, family, block, buffer)?)
    }

    /// The documents without a word.
    pub fn empty_documents(&self) -> Result<Vec<u32>> {
        let mut empty = Vec::new();
        let mut buffer = Vec::new();
        for block in 0..self.blocks() {
            let rows = self.rows(Family::Words, block, &mut buffer)?;
            for (row, document) in self.block_range(block).enumerate() {
                if rows.room_for(row) == 0 {
                    empty.push(document);
                }
            }
        }
        Ok(empty)
    }

    /// Cuts a sorted list of documents by block. Blocks without any are left out.
    pub(crate) fn by_block<'a>(&self, documents: &'a [u32]) -> Vec<BlockDocuments<'a>> {
        let place = |document: u32| documents.partition_point(|&other| other < document);
        let mut parts = Vec::new();
        for block in 0..self.blocks() {
            let held = self.block_range(block);
            let documents = &documents[place(held.start)..place(held.end)];
            if !documents.is_empty() {
                parts.push(BlockDocuments { block, documents, first_of_block: held.start });
            }
        }
        parts
    }

    /// Each term's place in alphabetical order. Unlike its number, that owes nothing to test rows.
    pub(crate) fn alphabetical_ranks(&self, family: Family) -> Result<&[u32]> {
        let terms = self.terms(family)?;
        Ok(self.ranks[family as usize].get_or_init(|| {
            let mut order: Vec<usize> = (0..terms.len()).collect();
            order.sort_unstable_by_key(|&term| terms.bytes(term));
            let mut ranks = vec![0; order.len()];
            for (rank, term) in (0..).zip(order) {
                ranks[term] = rank;
            }
            ranks
        }))
    }

    /// Those of `documents` that have just the words of an earlier one. So a text in other case
    /// or layout is a copy too.
    pub(crate) fn copies(&self, documents: &[u32]) -> Result<Vec<u32>> {
        let digests = self.word_digests()?;
        let mut seen = HashSet::default();
        let mut copies = Vec::new();
        for &document in documents {
            let is_new = seen.insert(digests[document as usize]);
            if !is_new {
                copies.push(document);
            }
        }
        Ok(copies)
    }

    fn word_digests(&self) -> Result<&[u64]> {
        if let Some(digests) = self.word_digests.get() {
            return Ok(digests);
        }
        let mut digests = Vec::new();
        let mut buffer = Vec::new();
        for block in 0..self.blocks() {
            let rows = self.rows(Family::Words, block, &mut buffer)?;
            for row in 0..self.block_range(block).len() {
                digests.push(rows.digest(row));
            }
        }
        Ok(self.word_digests.get_or_init(|| digests))
    }
}

impl Save for Counts {
    fn kind(&self) -> Kind {
        Kind::Counts
    }

    fn save_to(&self, output: &Output) -> lexcat_artifact::Result<()> {
        self.artifact.save_to(output)
    }
}
