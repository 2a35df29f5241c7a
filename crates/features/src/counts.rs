//! The counts artifact: for each family its terms, and blocks of sparse rows.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::Path;
use std::sync::OnceLock;

use anyhow::{Context, Result};
use bincode::{Decode, Encode};
use foldhash::HashSet;
use lexcat_artifact::{Artifact, Block, Kind};
use lexcat_corpus::Catalogue;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use crate::{Analysis, Family, Terms};

pub(crate) const CATALOGUE: &str = "catalogue";
pub(crate) const LAYOUT: &str = "layout";

pub(crate) fn terms_section(family: Family) -> String {
    format!("terms of {}", family.name())
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Summary {
    pub documents: usize,
    pub language: Option<String>,
    pub families: BTreeMap<Family, Size>,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Size {
    pub terms: usize,
    pub non_zeros: u64,
}

#[derive(Default, Encode, Decode)]
pub(crate) struct Layout {
    /// Every family's blocks end at the same documents.
    pub block_ends: Vec<u32>,
    /// Each document's length in words, outside sections of weight 0 but before any word is dropped.
    pub words: Vec<u32>,
}

/// An entry is a term's number above four bits of count. A count too large for those follows in
/// a word of its own.
const COUNT_BITS: u32 = 4;
const LARGE: u32 = (1 << COUNT_BITS) - 1;

/// Encodes rows that end at `row_ends` in `entries`.
pub(crate) fn encode_rows(
    entries: &[(u32, u32)],
    row_ends: &[usize],
    number: impl Fn(u32) -> u32,
) -> Block {
    let (mut words, mut ends) =
        (vec![[0; 4]; 2 * entries.len()], Vec::with_capacity(row_ends.len()));
    let (mut start, mut at) = (0, 0);
    for &end in row_ends {
        for &(term, count) in &entries[std::mem::replace(&mut start, end)..end] {
            words[at] = (number(term) << COUNT_BITS | count.min(LARGE)).to_le_bytes();
            words[at + 1] = count.to_le_bytes();
            at += 1 + usize::from(count >= LARGE);
        }
        ends.push(at as u32);
    }
    Block::encode(&(ends, words[..at].as_flattened()))
}

pub struct Rows<'a> {
    ends: Vec<u32>,
    words: &'a [[u8; 4]],
}

impl Rows<'_> {
    fn words(&self, row: usize) -> &[[u8; 4]] {
        &self.words[row.checked_sub(1).map_or(0, |before| self.ends[before] as usize)
            ..self.ends[row] as usize]
    }

    /// No fewer than the row's terms.
    pub fn room_for(&self, row: usize) -> usize {
        self.words(row).len()
    }

    /// Terms and counts of a row of this block, in the order in which the terms first occur.
    #[inline]
    pub fn row(&self, row: usize) -> impl Iterator<Item = (u32, u32)> {
        let mut words = self.words(row).iter().map(|word| u32::from_le_bytes(*word));
        std::iter::from_fn(move || {
            let word = words.next()?;
            Some((
                word >> COUNT_BITS,
                if word & LARGE == LARGE { words.next()? } else { word & LARGE },
            ))
        })
    }
}

/// Rows stay on disk: reading a block again costs less than keeping it.
pub struct Counts {
    pub artifact: Artifact,
    pub summary: Summary,
    pub catalogue: Catalogue,
    pub analysis: Analysis,
    layout: Layout,
    terms: [OnceLock<Terms>; 4],
    ranks: [OnceLock<Vec<u32>>; 4],
    word_digests: OnceLock<Vec<u64>>,
}

impl Counts {
    pub fn open(path: &Path) -> Result<Self> {
        let artifact = Artifact::open(path, Kind::Counts)?;
        Ok(Self {
            summary: artifact.summary()?,
            catalogue: artifact.get(CATALOGUE, 0)?,
            analysis: Analysis::read(&artifact)?,
            layout: artifact.get(LAYOUT, 0)?,
            terms: Default::default(),
            ranks: Default::default(),
            word_digests: OnceLock::new(),
            artifact,
        })
    }

    pub fn size(&self, family: Family) -> Result<Size> {
        self.summary.families.get(&family).copied().with_context(|| {
            let (path, name) = (self.artifact.path.display(), family.name());
            format!("{path} has no {name}; count them with lexcat-vectorize, or take them out of train.terms")
        })
    }

    pub fn terms(&self, family: Family) -> Result<&Terms> {
        let held = &self.terms[family as usize];
        if let Some(terms) = held.get() {
            return Ok(terms);
        }
        let terms = self.artifact.get(&terms_section(family), 0)?;
        Ok(held.get_or_init(|| terms))
    }

    /// Each term's place in alphabetical order. Unlike its number, that owes nothing to test rows.
    pub(crate) fn alphabetical_ranks(&self, family: Family) -> Result<&[u32]> {
        let terms = self.terms(family)?;
        Ok(self.ranks[family as usize].get_or_init(|| {
            let mut order: Vec<usize> = (0..terms.len()).collect();
            order.sort_unstable_by_key(|&term| terms.bytes(term));
            let mut ranks = vec![0; order.len()];
            order.into_iter().zip(0..).for_each(|(term, rank)| ranks[term] = rank);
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
                digests.push(xxh3_64(rows.words(row).as_flattened()));
            }
        }
        Ok(self.word_digests.get_or_init(|| digests))
    }

    pub fn words_in(&self, documents: &[u32]) -> u64 {
        documents.iter().map(|&document| u64::from(self.layout.words[document as usize])).sum()
    }

    pub fn blocks(&self) -> usize {
        self.layout.block_ends.len()
    }

    /// Which documents a block holds.
    pub fn block_range(&self, block: usize) -> Range<u32> {
        block.checked_sub(1).map_or(0, |before| self.layout.block_ends[before])
            ..self.layout.block_ends[block]
    }

    pub fn rows<'a>(
        &self,
        family: Family,
        block: usize,
        buffer: &'a mut Vec<u8>,
    ) -> Result<Rows<'a>> {
        let (ends, bytes): (Vec<u32>, &[u8]) = self.artifact.view(family.name(), block, buffer)?;
        Ok(Rows { ends, words: bytes.as_chunks().0 })
    }

    /// The documents without a word.
    pub fn empty_documents(&self) -> Result<Vec<u32>> {
        let (mut buffer, mut empty) = (Vec::new(), Vec::new());
        for block in 0..self.blocks() {
            let rows = self.rows(Family::Words, block, &mut buffer)?;
            empty.extend(
                self.block_range(block)
                    .enumerate()
                    .filter(|&(row, _)| rows.room_for(row) == 0)
                    .map(|(_, document)| document),
            );
        }
        Ok(empty)
    }

    /// Cuts a sorted list of documents by block: each block that has some, and their places in the list.
    pub fn by_block(
        &self,
        documents: &[u32],
    ) -> impl IndexedParallelIterator<Item = (usize, Range<usize>)> + use<> {
        let place = |document: u32| documents.partition_point(|&other| other < document);
        let all = (0..self.blocks()).map(|block| {
            (block, place(self.block_range(block).start)..place(self.block_range(block).end))
        });
        all.filter(|(_, places)| !places.is_empty()).collect::<Vec<_>>().into_par_iter()
    }
}
