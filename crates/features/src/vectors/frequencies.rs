//! How common each term is among some documents.

use rayon::prelude::*;

use crate::counting::counts::{BlockDocuments, Counts};
use crate::error::Result;
use crate::family::Family;

/// Each share of the blocks has a table as large as the vocabulary, so there are few.
const MOST_SHARES: usize = 8;

#[derive(Clone, Copy)]
pub(super) struct Frequency {
    /// In how many documents the term occurs.
    pub documents: u32,
    /// How often it occurs in all.
    pub occurrences: u32,
}

impl Frequency {
    #[inline(always)]
    fn add(&mut self, documents: u32, occurrences: u32) {
        self.documents += documents;
        self.occurrences = self.occurrences.saturating_add(occurrences);
    }
}

/// By term.
pub(super) fn frequencies(
    counts: &Counts,
    documents: &[u32],
    family: Family,
) -> Result<Vec<Frequency>> {
    let terms = counts.size(family)?.terms;
    let blocks = counts.by_block(documents);
    let shares = rayon::current_num_threads().min(MOST_SHARES);
    let blocks_a_share = (blocks.len() / shares).max(1);
    let shares = blocks
        .into_par_iter()
        .with_min_len(blocks_a_share)
        .try_fold(|| Share::new(terms), |share, block| share.with_block(counts, family, block));
    let tables = shares.map(|share| share.map(|share| share.by_term));
    let sum = tables.try_reduce_with(|sum, more| Ok(add_tables(sum, &more)));
    sum.unwrap_or_else(|| Ok(Share::new(terms).by_term))
}

/// The frequencies in some of the blocks.
struct Share {
    by_term: Vec<Frequency>,
    buffer: Vec<u8>,
}

impl Share {
    fn new(terms: usize) -> Self {
        let by_term = vec![Frequency { documents: 0, occurrences: 0 }; terms];
        Self { by_term, buffer: Vec::new() }
    }

    fn with_block(mut self, counts: &Counts, family: Family, part: BlockDocuments) -> Result<Self> {
        let rows = counts.rows(family, part.block, &mut self.buffer)?;
        let by_term = &mut self.by_term[..];
        for row in part.rows() {
            for (term, count) in rows.row(row) {
                by_term[term as usize].add(1, count);
            }
        }
        Ok(self)
    }
}

fn add_tables(mut sum: Vec<Frequency>, more: &[Frequency]) -> Vec<Frequency> {
    for (sum, more) in sum.iter_mut().zip(more) {
        sum.add(more.documents, more.occurrences);
    }
    sum
}
