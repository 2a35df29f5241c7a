//! The columns that a set of training rows gives.

use std::cmp::Reverse;

use super::frequencies::frequencies;
use super::selection::{Selection, Spread};
use super::weighting::{Idf, Weigher, Weighting};
use super::word_columns::WordColumns;
use crate::counting::counts::Counts;
use crate::error::Result;
use crate::family::Family;
use crate::stored::counts::read_name_words;
use crate::terms::Terms;

pub(super) const NO_COLUMN: u32 = u32::MAX;
/// Most terms are rare, so the idf of each frequency below this is worked out once.
const SMALL_FREQUENCIES: u32 = 64;

/// Which terms get a column, and how their counts are weighted.
#[derive(Clone, Debug, PartialEq)]
pub struct SpaceSettings {
    pub families: Vec<Family>,
    pub weighting: Weighting,
    /// Words in fewer training documents are dropped.
    pub min_word_documents: u32,
    /// The same for the terms of the other families.
    pub min_ngram_documents: u32,
    /// Whether each copy of a text counts towards those two.
    pub count_copies: bool,
    /// Terms that occur fewer times in the training documents are dropped.
    pub min_occurrences: u64,
    /// Whether a dropped word keeps a column that weighs nothing, if a concept's name has it.
    pub keeps_name_words: bool,
}

impl SpaceSettings {
    fn min_documents(&self, family: Family) -> u32 {
        match family {
            Family::Words => self.min_word_documents,
            Family::Phrases | Family::Characters | Family::Lead => self.min_ngram_documents,
        }
    }
}

/// One family's columns, which follow those of the family before it.
pub(super) struct FamilyColumns {
    pub family: Family,
    /// By term; [`NO_COLUMN`] for one that is dropped.
    pub column_of: Vec<u32>,
    /// The column after its last.
    end: usize,
}

impl FamilyColumns {
    /// The terms that have a column, in column order.
    fn terms(&self) -> impl Iterator<Item = usize> {
        (0..self.column_of.len()).filter(|&term| self.column_of[term] != NO_COLUMN)
    }
}

/// Everything here comes from the training rows alone. A term that they lack has no column.
pub struct Space {
    pub(super) families: Vec<FamilyColumns>,
    pub weigher: Weigher,
    pub documents: usize,
    /// By column: in how many training documents it occurs.
    pub frequencies: Vec<u32>,
    /// By column: how often it occurs in them.
    pub occurrences: Vec<u32>,
    /// The columns that only serve to find names.
    weightless: Vec<usize>,
}

impl Space {
    /// Learns from the training `documents`, which are sorted.
    pub fn fit(counts: &Counts, documents: &[u32], settings: &SpaceSettings) -> Result<Self> {
        let weigher =
            Weigher { weighting: settings.weighting, idf: Vec::new(), mean_lengths: Vec::new() };
        let mut space = Self {
            families: Vec::new(),
            weigher,
            documents: documents.len(),
            frequencies: Vec::new(),
            occurrences: Vec::new(),
            weightless: Vec::new(),
        };
        let copies = if settings.count_copies { Vec::new() } else { counts.copies(documents)? };
        for &family in &settings.families {
            space.add_family(counts, family, documents, &copies, settings)?;
        }
        space.weigher.idf = space.idf_by_column(settings.weighting.idf);
        for &column in &space.weightless {
            space.weigher.idf[column] = 0.0;
        }
        Ok(space)
    }

    /// `copies` are those of `documents` that do not help a term to a column.
    fn add_family(
        &mut self,
        counts: &Counts,
        family: Family,
        documents: &[u32],
        copies: &[u32],
        settings: &SpaceSettings,
    ) -> Result<()> {
        let in_all = frequencies(counts, documents, family)?;
        let in_copies =
            if copies.is_empty() { Vec::new() } else { frequencies(counts, copies, family)? };
        let min_documents = settings.min_documents(family);
        let mut column_of = vec![NO_COLUMN; in_all.len()];
        let mut total = 0;
        let keeps_names = settings.keeps_name_words && family == Family::Words;
        let name_words = if keeps_names { read_name_words(&counts.artifact)? } else { Vec::new() };
        let mut name_words = name_words.into_iter().peekable();
        for (term, frequency) in in_all.into_iter().enumerate() {
            let copies = in_copies.get(term).map_or(0, |frequency| frequency.documents);
            // A term that only a copy has is still in one document.
            let different_documents = (frequency.documents - copies).max(1);
            let is_kept = frequency.documents > 0
                && u64::from(frequency.occurrences) >= settings.min_occurrences
                && different_documents >= min_documents;
            let is_in_name = name_words.next_if_eq(&(term as u32)).is_some();
            if is_in_name && !is_kept {
                self.weightless.push(self.columns());
            }
            if is_kept || is_in_name {
                column_of[term] = self.columns() as u32;
                total += u64::from(frequency.occurrences);
                self.frequencies.push(frequency.documents);
                self.occurrences.push(frequency.occurrences);
            }
        }
        self.weigher.mean_lengths.push((total as f64 / documents.len() as f64) as f32);
        self.families.push(FamilyColumns { family, column_of, end: self.columns() });
        Ok(())
    }

    fn idf_by_column(&self, idf: Idf) -> Vec<f32> {
        let work_out = |frequency: u32| idf.of(frequency, self.documents);
        let of_small: Vec<f32> = (0..SMALL_FREQUENCIES).map(work_out).collect();
        let look_up = |&frequency: &u32| match of_small.get(frequency as usize) {
            Some(&idf) => idf,
            None => work_out(frequency),
        };
        self.frequencies.iter().map(look_up).collect()
    }

    pub fn columns(&self) -> usize {
        self.frequencies.len()
    }

    /// Without those that only serve to find names.
    pub fn weighted_columns(&self) -> usize {
        self.columns() - self.weightless.len()
    }

    /// The mean number of terms in a training document: all, and distinct.
    pub fn terms_per_document(&self) -> [f64; 2] {
        let mean = |by_column: &[u32]| {
            let sum: u64 = by_column.iter().copied().map(u64::from).sum();
            sum as f64 / self.documents as f64
        };
        [mean(&self.occurrences), mean(&self.frequencies)]
    }

    pub fn column(&self, family: Family, term: u32) -> Option<u32> {
        let columns = self.families.iter().find(|columns| columns.family == family)?;
        let column = columns.column_of[term as usize];
        (column != NO_COLUMN).then_some(column)
    }

    /// Each family with the number of its columns, in column order.
    pub fn family_widths(&self) -> Vec<(Family, usize)> {
        let mut widths = Vec::new();
        let mut start = 0;
        for columns in &self.families {
            widths.push((columns.family, columns.end - start));
            start = columns.end;
        }
        widths
    }

    /// Each column's family and term.
    pub fn term_numbers(&self) -> impl Iterator<Item = (Family, u32)> {
        let families = self.families.iter();
        families.flat_map(|columns| columns.terms().map(|term| (columns.family, term as u32)))
    }

    /// Each family with the terms of its columns, in column order.
    pub fn terms(&self, counts: &Counts) -> Result<Vec<(Family, Terms)>> {
        let mut families = Vec::new();
        for columns in &self.families {
            let all = counts.terms(columns.family)?;
            let mut kept = Terms::default();
            for term in columns.terms() {
                kept.push(all.bytes(term));
            }
            families.push((columns.family, kept));
        }
        Ok(families)
    }

    pub fn word_columns(&self, counts: &Counts) -> Result<WordColumns> {
        let families = self.terms(counts)?;
        Ok(WordColumns::new(families.iter().map(|(family, terms)| (*family, terms))))
    }

    /// A key for each column that breaks ties among equal scores.
    pub fn tie_breakers(&self, counts: &Counts) -> Result<Vec<u32>> {
        let mut keys = Vec::with_capacity(self.columns());
        for columns in &self.families {
            let ranks = counts.alphabetical_ranks(columns.family)?;
            keys.extend(columns.terms().map(|term| ranks[term]));
        }
        Ok(keys)
    }

    /// The `keep` best columns for a label, by how they spread over its documents and over all.
    pub fn select(
        &self,
        selection: Selection,
        with_label: Spread,
        all: Spread,
        keep: usize,
        tie_breakers: &[u32],
    ) -> Vec<u32> {
        let mut scorer = selection.scorer(with_label.documents, all.documents);
        let score = |column: usize| ScoredColumn {
            score: scorer(with_label.frequencies[column], all.frequencies[column]),
            column: column as u32,
        };
        let mut scored: Vec<ScoredColumn> = (0..self.columns()).map(score).collect();
        // Among equals, the commonest goes first, then the earlier family, then the alphabet.
        let among_equals = |scored: &ScoredColumn| {
            let column = scored.column as usize;
            let family = self.families.partition_point(|columns| columns.end <= column);
            (Reverse(self.occurrences[column]), family, tie_breakers[column])
        };
        if keep < scored.len() {
            scored.select_nth_unstable_by(keep, |a, b| {
                b.score.total_cmp(&a.score).then_with(|| among_equals(a).cmp(&among_equals(b)))
            });
        }
        scored.into_iter().take(keep).map(|scored| scored.column).collect()
    }
}

struct ScoredColumn {
    score: f64,
    column: u32,
}
