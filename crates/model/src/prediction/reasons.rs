//! Which words of a document speak for a label.

use foldhash::HashMap;
use serde::Serialize;

/// Words of a document, and what they add to a label's SVM score.
#[derive(Debug, Serialize)]
pub struct Reason<'t> {
    pub text: &'t str,
    pub contribution: f32,
}

/// How often an entry of the document's vector was counted for one spelling.
struct Origin {
    entry: usize,
    spelling: usize,
    times: u32,
}

/// The words behind each entry of a document's vector. Words that differ only in case are one
/// spelling.
#[derive(Default)]
pub struct Origins<'t> {
    /// Both lists are in the order of first occurrence, so that sums and ties are always the same.
    spellings: Vec<&'t str>,
    origins: Vec<Origin>,
    /// By entry.
    occurrences: Vec<u32>,
    spelling_as_written: HashMap<&'t str, usize>,
    spelling_in_lower_case: HashMap<String, usize>,
    origin_of: HashMap<(usize, usize), usize>,
}

impl<'t> Origins<'t> {
    pub fn new(entries: usize) -> Self {
        Self { occurrences: vec![0; entries], ..Self::default() }
    }

    /// Notes one place where an entry's term stands, and how many `times` it counted there.
    pub fn add(&mut self, entry: usize, words: &'t str, times: u32) {
        let spelling = self.spelling(words);
        let origin = *self.origin_of.entry((entry, spelling)).or_insert(self.origins.len());
        if origin == self.origins.len() {
            self.origins.push(Origin { entry, spelling, times: 0 });
        }
        self.origins[origin].times += times;
        self.occurrences[entry] += times;
    }

    fn spelling(&mut self, words: &'t str) -> usize {
        if let Some(&spelling) = self.spelling_as_written.get(words) {
            return spelling;
        }
        let next = self.spellings.len();
        let spelling = *self.spelling_in_lower_case.entry(words.to_lowercase()).or_insert(next);
        if spelling == next {
            self.spellings.push(words);
        }
        self.spelling_as_written.insert(words, spelling);
        spelling
    }

    /// The `count` spellings that add most to a score, best first. Each entry's contribution is
    /// shared among the places where its term stands.
    pub fn best(&self, contributions: &[f32], count: usize) -> Vec<Reason<'t>> {
        let mut sums = vec![0.0; self.spellings.len()];
        for &Origin { entry, spelling, times } in &self.origins {
            sums[spelling] += contributions[entry] * times as f32 / self.occurrences[entry] as f32;
        }
        let mut best = Vec::<Reason>::new();
        for (&text, contribution) in self.spellings.iter().zip(sums) {
            let rank = best.partition_point(|reason| reason.contribution >= contribution);
            if rank < count && contribution > 0.0 && !text.is_empty() {
                best.insert(rank, Reason { text, contribution });
                best.truncate(count);
            }
        }
        best
    }
}
