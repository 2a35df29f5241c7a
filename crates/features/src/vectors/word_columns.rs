//! Whether a text has a word that a model knows.

use std::ops::RangeInclusive;

use lexcat_svm::Entry;

use crate::family::Family;
use crate::terms::Terms;

/// Scripts that put no space between words.
const UNSPACED_SCRIPTS: [RangeInclusive<char>; 8] = [
    '\u{0e00}'..='\u{109f}',   // Thai, Lao, Tibetan and Myanmar
    '\u{1780}'..='\u{17ff}',   // Khmer
    '\u{1950}'..='\u{1aaf}',   // Tai
    '\u{3005}'..='\u{312f}',   // Kana and Bopomofo
    '\u{3400}'..='\u{a48f}',   // Han and Yi
    '\u{f900}'..='\u{faff}',   // Han, compatibility forms
    '\u{ff66}'..='\u{ff9f}',   // Kana, half width
    '\u{20000}'..='\u{3ffff}', // Han, extensions
];

/// For each column, whether a text that has it has a known word.
///
/// Nearly any text shares a few character n-grams with any model, so those do not count. They do
/// count where they are all that can stand for words: in a model without words, and in a script
/// without spaces, where lexcat's "word" is a whole clause.
pub struct WordColumns(Vec<bool>);

impl WordColumns {
    /// `families` has each family with the terms of its columns, in column order.
    pub fn new<'a>(families: impl Iterator<Item = (Family, &'a Terms)> + Clone) -> Self {
        let has_words = families.clone().any(|(family, _)| family == Family::Words);
        let mut columns = Vec::new();
        for (family, terms) in families {
            if family == Family::Characters && has_words {
                columns.extend((0..terms.len()).map(|term| is_unspaced(terms, term)));
            } else {
                columns.resize(columns.len() + terms.len(), true);
            }
        }
        Self(columns)
    }

    pub fn any_in(&self, row: &[Entry]) -> bool {
        row.iter().any(|entry| self.0[entry.column as usize])
    }
}

fn is_unspaced(terms: &Terms, term: usize) -> bool {
    let is_in_script = |c: char| UNSPACED_SCRIPTS.iter().any(|script| script.contains(&c));
    !terms.bytes(term).is_ascii() && terms.get(term).contains(is_in_script)
}
