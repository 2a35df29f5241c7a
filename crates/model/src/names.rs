//! Whether a label's own name stands in a document. For a label with few examples, that is often
//! the best evidence there is.

use anyhow::Result;
use bincode::{Decode, Encode};
use foldhash::HashMap;
use lexcat_features::{Analyzer, Counts, Family, Idf, Space};
use lexcat_svm::Entry;

/// Words that begin with the same this many bytes count as forms of one word.
const STEM_BYTES: usize = 5;

/// The labels' names, spelt in the terms of the counts.
pub struct NameTerms {
    /// By label: each word's term if there is one, and its stem's number.
    words: Vec<Vec<(Option<u32>, u32)>>,
    /// Every term that has the stem of some name's word, and that stem's number.
    forms: Vec<(u32, u32)>,
}

fn stem(word: &[u8]) -> &[u8] {
    &word[..word.len().min(STEM_BYTES)]
}

impl NameTerms {
    pub fn new(counts: &Counts, labels: &[String]) -> Result<Self> {
        let mut analyzer = Analyzer::new(&counts.analysis);
        let names: Vec<Vec<String>> = labels
            .iter()
            .map(|name| analyzer.terms_of(&name.replace('_', " "), Family::Words))
            .collect();
        let (mut stems, mut numbers) = (HashMap::default(), HashMap::default());
        for word in names.iter().flatten().map(String::as_bytes) {
            let next = stems.len() as u32;
            stems.entry(stem(word)).or_insert(next);
        }
        let (terms, mut forms) = (counts.terms(Family::Words)?, Vec::new());
        for term in 0..terms.len() {
            if let Some(&stem) = stems.get(stem(terms.bytes(term))) {
                forms.push((term as u32, stem));
                numbers.insert(terms.bytes(term), term as u32);
            }
        }
        let spell =
            |word: &String| (numbers.get(word.as_bytes()).copied(), stems[stem(word.as_bytes())]);
        Ok(Self {
            words: names.iter().map(|words| words.iter().map(spell).collect()).collect(),
            forms,
        })
    }
}

/// A word of a label's name.
#[derive(Clone, Encode, Decode)]
struct Use {
    label: u32,
    column: Option<u32>,
    share: f32,
}

#[derive(Default, Encode, Decode)]
pub struct Names {
    /// By column, one more than the number of its stem; 0 for none.
    stems: Vec<u32>,
    /// By stem.
    uses: Vec<Vec<Use>>,
    /// For each label, how unlikely its words are to stand in a document by chance.
    pub rarities: Vec<f32>,
}

/// How much of a label's name a document has.
#[derive(Clone, Copy, Default)]
pub struct Found {
    /// The share that stands there as it is, and in any form.
    pub exact: f32,
    pub loose: f32,
    /// How prominent those words are in the document.
    pub weight: f32,
}

impl Names {
    pub fn new(terms: &NameTerms, space: &Space) -> Self {
        let mut names = Self::default();
        for (column, stem) in terms
            .forms
            .iter()
            .filter_map(|&(term, stem)| Some((space.column(Family::Words, term)? as usize, stem)))
        {
            names.stems.resize(names.stems.len().max(column + 1), 0);
            names.stems[column] = stem + 1;
        }
        names.uses.resize(
            terms.words.iter().flatten().map(|&(_, stem)| stem as usize + 1).max().unwrap_or(0),
            Vec::new(),
        );
        for (label, words) in (0..).zip(&terms.words) {
            let weigh = |&(term, stem): &(Option<u32>, u32)| {
                let column = term.and_then(|term| space.column(Family::Words, term));
                (
                    column,
                    stem,
                    Idf::Bm25.of(
                        column.map_or(0, |column| space.frequencies[column as usize]),
                        space.documents,
                    ),
                )
            };
            let mut words: Vec<_> = words.iter().map(weigh).collect();
            let rarity: f32 = words.iter().map(|word| word.2).sum();
            names.rarities.push(rarity);
            // "Of" and "the" would make every document visit thousands of labels for nothing.
            words.retain(|word| word.2 >= 0.1 * rarity);
            let total: f32 = words.iter().map(|word| word.2).sum();
            words.into_iter().for_each(|(column, stem, rarity)| {
                names.uses[stem as usize].push(Use { label, column, share: rarity / total })
            });
        }
        names
    }

    /// Fills `found`, by label.
    pub fn find_in(&self, row: &[Entry], found: &mut Vec<Found>) {
        found.clear();
        found.resize(self.rarities.len(), Found::default());
        let stem = |entry: &Entry| {
            self.stems.get(entry.column as usize)?.checked_sub(1).map(|stem| (stem, *entry))
        };
        let mut forms: Vec<(u32, Entry)> = row.iter().filter_map(stem).collect();
        forms.sort_by_key(|(stem, _)| *stem);
        for alike in forms.chunk_by(|a, b| a.0 == b.0) {
            let weight = alike.iter().map(|(_, entry)| entry.value).sum::<f32>().sqrt();
            for Use { label, column, share } in &self.uses[alike[0].0 as usize] {
                let found = &mut found[*label as usize];
                found.exact +=
                    share * f32::from(alike.iter().any(|(_, entry)| Some(entry.column) == *column));
                found.loose += share;
                found.weight += share * weight;
            }
        }
    }
}
