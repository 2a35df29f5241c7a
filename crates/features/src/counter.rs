//! Counting the terms of one document after another.

use crate::{Analysis, Analyzer, Family, Input, Vocabulary};

#[derive(Default)]
struct Tally {
    /// By term number; all zero between documents.
    counts: Vec<u32>,
    /// The first `distinct` are the document's terms, in the order in which they first occur.
    seen: Vec<u32>,
    distinct: usize,
}

pub struct Counter<'a> {
    analyzer: Analyzer<'a>,
    families: Vec<Family>,
    tallies: Vec<Tally>,
}

impl<'a> Counter<'a> {
    pub fn new(analysis: &'a Analysis, families: &[Family]) -> Self {
        let tallies = families.iter().map(|_| Tally::default()).collect();
        Self { analyzer: Analyzer::new(analysis), families: families.to_vec(), tallies }
    }

    pub fn analyzer(&mut self) -> &mut Analyzer<'a> {
        &mut self.analyzer
    }

    /// Counts a document against a vocabulary for each family. Other terms are numbered on from
    /// there in `new`, or passed over if that is empty.
    pub fn count(&mut self, input: Input, known: &[Vocabulary], new: &mut [Vocabulary]) {
        self.analyzer.terms(input, &self.families, |family, bytes, spans, weight| {
            let (known, mut new, tally) =
                (&known[family], new.get_mut(family), &mut self.tallies[family]);
            let most_numbers = known.len() + new.as_ref().map_or(0, |new| new.len() + spans.len());
            tally.counts.resize(tally.counts.len().max(most_numbers), 0);
            tally.seen.resize(tally.seen.len().max(tally.distinct + spans.len() + 1), 0);
            let (counts, seen, mut distinct) =
                (&mut tally.counts[..], &mut tally.seen[..], tally.distinct);
            known.find_all(bytes, spans, |mut number, span| {
                if number == Vocabulary::ABSENT {
                    let Some(new) = &mut new else { return };
                    number = known.len() as u32 + new.add(bytes, span);
                }
                // Whether a word is new to the document cannot be predicted, so nothing branches on it.
                let count = &mut counts[number as usize];
                seen[distinct] = number;
                distinct += usize::from(*count == 0);
                *count = count.saturating_add(weight);
            });
            tally.distinct = distinct;
        });
    }

    /// Takes one family's terms and counts. Every family must be drained before the next document.
    pub fn drain(&mut self, family: usize) -> impl Iterator<Item = (u32, u32)> {
        let Tally { counts, seen, distinct } = &mut self.tallies[family];
        seen[..std::mem::take(distinct)]
            .iter()
            .map(|&number| (number, std::mem::take(&mut counts[number as usize])))
    }
}
