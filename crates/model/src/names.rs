//! Whether a label's own name stands in a document. For a label with few examples, that is often
//! the best evidence there is.

use std::collections::BTreeMap;

use anyhow::Result;
use bincode::{Decode, Encode};
use foldhash::HashMap;
use lexcat_features::{Analyzer, Family, Idf, Space};
use lexcat_svm::Entry;

use crate::Task;

/// For each label, the words of its name as terms of the counts, where they are any.
pub struct NameTerms(Vec<Vec<Option<u32>>>);

impl NameTerms {
    pub fn new(task: &Task) -> Result<Self> {
        let mut analyzer = Analyzer::new(&task.counts.analysis);
        let names: Vec<Vec<String>> = task.labels.iter().map(|name| analyzer.terms_of(&name.replace('_', " "), Family::Words)).collect();
        let mut numbers: HashMap<&[u8], Option<u32>> = names.iter().flatten().map(|word| (word.as_bytes(), None)).collect();
        let terms = task.counts.terms(Family::Words)?;
        for term in 0..terms.len() {
            numbers.get_mut(terms.bytes(term)).into_iter().for_each(|number| *number = Some(term as u32));
        }
        Ok(Self(names.iter().map(|words| words.iter().map(|word| numbers[word.as_bytes()]).collect()).collect()))
    }
}

#[derive(Default, Encode, Decode)]
pub struct Names {
    /// For a column, each label that has the word in its name, and the word's share of that name.
    shares: BTreeMap<u32, Vec<(u32, f32)>>,
    /// For each label, how unlikely its words are to stand in a document by chance.
    pub rarities: Vec<f32>,
    columns: u32,
}

impl Names {
    pub fn new(terms: &NameTerms, space: &Space) -> Self {
        let mut names = Self::default();
        for (label, words) in (0..).zip(&terms.0) {
            let columns: Vec<Option<u32>> = words.iter().map(|term| space.column(Family::Words, (*term)?)).collect();
            let rarity = |column: &Option<u32>| Idf::Bm25.of(column.map_or(0, |column| space.frequencies[column as usize]), space.documents);
            let total: f32 = columns.iter().map(rarity).sum();
            names.rarities.push(total);
            // "Of" and "the" would make every document visit thousands of labels for nothing.
            let telling = |column: &&Option<u32>| rarity(column) >= 0.1 * total;
            let total: f32 = columns.iter().filter(telling).map(rarity).sum();
            for column in columns.iter().filter(telling) {
                column.iter().for_each(|&at| names.shares.entry(at).or_default().push((label, rarity(column) / total)));
            }
        }
        names.columns = names.shares.last_key_value().map_or(0, |(column, _)| column + 1);
        names
    }

    /// For each label, the share of its name that the row has.
    pub fn shares_in(&self, row: &[Entry], shares: &mut Vec<f32>) {
        shares.clear();
        shares.resize(self.rarities.len(), 0.0);
        for entry in row.iter().filter(|entry| entry.column < self.columns) {
            self.shares.get(&entry.column).into_iter().flatten().for_each(|&(label, share)| shares[label as usize] += share);
        }
    }
}
