//! Whether a label's own name stands in a document. For a label with few examples, that is often
//! the best evidence there is.

use foldhash::HashMap;
use lexcat_features::{Analyzer, Family, Idf, Space};

use crate::error::Result;
use crate::task::Task;

/// Words that begin with the same this many bytes count as forms of one word.
const STEM_BYTES: usize = 5;
/// A word with less of a name's rarity is left out of it: "of" and "the" would make every document
/// visit thousands of labels for nothing.
const LEAST_SHARE: f32 = 0.1;
/// Names that have the same words count once, among a label's first so many.
const MOST_COMPARED: usize = 200;

/// A word of a label's name.
struct NameWord {
    /// Its term in the counts, if any document has it.
    term: Option<u32>,
    stem: u32,
}

/// The labels' names, spelt in the terms of the counts.
struct NameTerms {
    /// Both by name.
    words: Vec<Vec<NameWord>>,
    labels: Vec<u32>,
    /// Every term that has the stem of some name's word, and that stem's number.
    forms: Vec<(u32, u32)>,
    stem_count: usize,
}

fn stem(word: &[u8]) -> &[u8] {
    &word[..word.len().min(STEM_BYTES)]
}

impl NameTerms {
    fn new(task: &Task) -> Result<Self> {
        let mut analyzer = Analyzer::new(&task.counts.analysis);
        let mut names = Vec::new();
        let mut labels = Vec::new();
        for (label, own) in (0..).zip(task.names()) {
            let first = names.len();
            for words in own.into_iter().map(|name| analyzer.words_of_name(name)) {
                if !names[first..].iter().take(MOST_COMPARED).any(|other| *other == words) {
                    names.push(words);
                    labels.push(label);
                }
            }
        }
        let mut stems = HashMap::default();
        for word in names.iter().flatten() {
            let next = stems.len() as u32;
            stems.entry(stem(word.as_bytes())).or_insert(next);
        }
        let terms = task.counts.terms(Family::Words)?;
        let mut forms = Vec::new();
        let mut numbers = HashMap::default();
        for term in 0..terms.len() {
            if let Some(&stem) = stems.get(stem(terms.bytes(term))) {
                forms.push((term as u32, stem));
                numbers.insert(terms.bytes(term), term as u32);
            }
        }
        let spell = |word: &String| NameWord {
            term: numbers.get(word.as_bytes()).copied(),
            stem: stems[stem(word.as_bytes())],
        };
        let words = names.iter().map(|words| words.iter().map(spell).collect()).collect();
        Ok(Self { words, labels, forms, stem_count: stems.len() })
    }
}

/// A stem's part in one name.
#[derive(Clone)]
pub struct NamePart {
    pub name: u32,
    /// The column of the word as the name spells it.
    pub column: Option<u32>,
    pub share: f32,
}

/// Finds the labels' names in the vectors of one space.
#[derive(Clone)]
pub struct NameIndex {
    /// By column, one more than the number of its stem; 0 for none.
    pub stem_of_column: Vec<u32>,
    /// By stem.
    pub parts: Vec<Vec<NamePart>>,
    /// For each name, how unlikely its words are to stand in a document by chance.
    pub rarities: Vec<f32>,
    /// By name, rising. Only a vocabulary gives a label more than one.
    pub labels: Vec<u32>,
}

impl NameIndex {
    pub fn new(task: &Task, space: &Space) -> Result<Self> {
        let terms = NameTerms::new(task)?;
        let mut index = Self {
            stem_of_column: Vec::new(),
            parts: vec![Vec::new(); terms.stem_count],
            rarities: Vec::new(),
            labels: terms.labels.clone(),
        };
        for &(term, stem) in &terms.forms {
            let Some(column) = space.column(Family::Words, term) else { continue };
            index.stem_of_column.resize(index.stem_of_column.len().max(column as usize + 1), 0);
            index.stem_of_column[column as usize] = stem + 1;
        }
        for (name, words) in (0..).zip(&terms.words) {
            index.add_name(name, words, space);
        }
        Ok(index)
    }

    /// Each word's share of the name is its share of the name's rarity.
    fn add_name(&mut self, name: u32, words: &[NameWord], space: &Space) {
        let column = |word: &NameWord| word.term.and_then(|term| space.column(Family::Words, term));
        let rarity = |word: &NameWord| {
            let frequency = column(word).map_or(0, |column| space.frequencies[column as usize]);
            Idf::Bm25.of(frequency, space.documents)
        };
        let of_name: f32 = words.iter().map(rarity).sum();
        self.rarities.push(of_name);
        let telling = words.iter().filter(|word| rarity(word) >= LEAST_SHARE * of_name);
        let of_telling: f32 = telling.clone().map(rarity).sum();
        for word in telling {
            let share = rarity(word) / of_telling;
            self.parts[word.stem as usize].push(NamePart { name, column: column(word), share });
        }
    }

    pub fn stem_of(&self, column: u32) -> Option<u32> {
        self.stem_of_column.get(column as usize)?.checked_sub(1)
    }
}
