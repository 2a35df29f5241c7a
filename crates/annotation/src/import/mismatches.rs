//! The ways in which tagged output fails to match a corpus.

use std::fmt;

/// How many documents a message names for each kind of mismatch.
const NAMED_DOCUMENTS: usize = 5;

/// Each list names documents, with their place in the tagged output if they have one.
#[derive(Debug, Default, PartialEq)]
pub struct Mismatches {
    pub missing: Vec<String>,
    pub not_in_corpus: Vec<String>,
    pub given_twice: Vec<String>,
    pub with_other_words: Vec<String>,
}

impl Mismatches {
    pub(crate) fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

impl fmt::Display for Mismatches {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let kinds = [
            ("missing", &self.missing),
            ("not in the corpus", &self.not_in_corpus),
            ("given twice", &self.given_twice),
            ("with other words than their text", &self.with_other_words),
        ];
        let mut clauses = Vec::new();
        for (kind, documents) in kinds {
            let count = documents.len();
            if count > 0 {
                let named = documents[..count.min(NAMED_DOCUMENTS)].join(", ");
                let more = if count > NAMED_DOCUMENTS { ", …" } else { "" };
                clauses.push(format!("{count} {kind}: {named}{more}"));
            }
        }
        f.write_str(&clauses.join("; "))
    }
}
