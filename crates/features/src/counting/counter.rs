//! Counting the terms of one document after another.

use std::ops::Range;

use crate::analysis::Analysis;
use crate::family::Family;
use crate::text::analyzer::{Analyzer, PassageTerms};
use crate::text::input::Input;
use crate::vocabulary::Vocabulary;

/// One place where a term was counted.
#[derive(Clone, Debug, PartialEq)]
pub struct Occurrence {
    /// The family's place among those of the counter.
    pub family: usize,
    pub term: u32,
    /// What it added to the term's count.
    pub count: u32,
    /// The bytes of the text that it came from, which are of readable length.
    pub source: Range<usize>,
}

/// Counts on one thread, reusing its buffers.
pub struct Counter<'a> {
    analyzer: Analyzer<'a>,
    families: Vec<Family>,
    /// By family.
    tallies: Vec<Tally>,
    notes_occurrences: bool,
    occurrences: Vec<Occurrence>,
}

impl<'a> Counter<'a> {
    pub fn new(analysis: &'a Analysis, families: &[Family]) -> Self {
        Self {
            analyzer: Analyzer::new(analysis),
            families: families.to_vec(),
            tallies: families.iter().map(|_| Tally::default()).collect(),
            notes_occurrences: false,
            occurrences: Vec::new(),
        }
    }

    /// Whether counting also notes the [occurrences](Self::occurrences), which is slower.
    pub fn note_occurrences(&mut self, notes: bool) {
        self.notes_occurrences = notes;
    }

    /// Where the latest document's terms were counted, family by family.
    pub fn occurrences(&self) -> &[Occurrence] {
        &self.occurrences
    }

    /// Counts a document against a vocabulary for each family. Other terms are numbered on from
    /// there in `new`, or passed over if that is empty.
    pub fn count(&mut self, input: Input, known: &[Vocabulary], new: &mut [Vocabulary]) {
        self.occurrences.clear();
        if self.notes_occurrences {
            self.count_terms::<true>(input, known, new);
            for tally in &mut self.tallies {
                self.occurrences.append(&mut tally.occurrences);
            }
        } else {
            self.count_terms::<false>(input, known, new);
        }
    }

    fn count_terms<const NOTES: bool>(
        &mut self,
        input: Input,
        known: &[Vocabulary],
        new: &mut [Vocabulary],
    ) {
        self.analyzer.visit_terms::<NOTES>(input, &self.families, |terms| {
            let family = terms.family;
            self.tallies[family].add::<NOTES>(terms, &known[family], new.get_mut(family));
        });
    }

    /// Takes one family's terms and counts. Every family must be drained before the next document.
    pub fn drain(&mut self, family: usize) -> impl Iterator<Item = (u32, u32)> {
        let Tally { counts, seen, distinct, .. } = &mut self.tallies[family];
        let terms = &seen[..std::mem::take(distinct)];
        terms.iter().map(|&term| (term, std::mem::take(&mut counts[term as usize])))
    }
}

/// One family's counts in one document.
#[derive(Default)]
struct Tally {
    /// By term number; all zero between documents.
    counts: Vec<u32>,
    /// The first `distinct` are the document's terms, in the order in which they first occur.
    seen: Vec<u32>,
    distinct: usize,
    occurrences: Vec<Occurrence>,
}

impl Tally {
    fn add<const NOTES: bool>(
        &mut self,
        terms: PassageTerms,
        known: &Vocabulary,
        mut new: Option<&mut Vocabulary>,
    ) {
        let PassageTerms { family, bytes, spans, weight, mut sources } = terms;
        let most_new = new.as_ref().map_or(0, |new| new.len() + spans.len());
        grow_to(&mut self.counts, known.len() + most_new);
        grow_to(&mut self.seen, self.distinct + spans.len() + 1);
        // As locals, these three stay in registers.
        let counts = &mut self.counts[..];
        let seen = &mut self.seen[..];
        let mut distinct = self.distinct;
        known.find_all(bytes, spans, |mut term, span| {
            if term == Vocabulary::ABSENT {
                let Some(new) = &mut new else { return };
                term = known.len() as u32 + new.add(bytes, span);
            }
            // Whether a term is new to the document cannot be predicted, so nothing branches on it.
            let count = &mut counts[term as usize];
            seen[distinct] = term;
            distinct += usize::from(*count == 0);
            *count = count.saturating_add(weight);
            if NOTES {
                self.occurrences.push(Occurrence {
                    family,
                    term,
                    count: weight,
                    source: sources.source_of(span),
                });
            }
        });
        self.distinct = distinct;
    }
}

fn grow_to(numbers: &mut Vec<u32>, length: usize) {
    if numbers.len() < length {
        numbers.resize(length, 0);
    }
}
