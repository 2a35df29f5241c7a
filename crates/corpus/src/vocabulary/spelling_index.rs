//! Finding the concept that a label names.

use std::collections::hash_map::Entry;

use foldhash::HashMap;

use super::concept::{Concept, Meaning};
use crate::address::is_address;
use crate::labels::{accented_key, fold_accents};

/// Of the concepts that a spelling fits, the one where it ranks first is meant.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
enum Rank {
    Term,
    Code,
    PreferredElsewhere,
    Synonym,
    Retired,
    /// What follows the last `/` or `#` of a URI.
    EndOfId,
}

#[derive(Clone, Debug, Default)]
struct Spellings(HashMap<String, (Rank, Meaning)>);

impl Spellings {
    fn add(&mut self, key: String, rank: Rank, meaning: Meaning) {
        let mut held = match self.0.entry(key) {
            Entry::Vacant(vacant) => {
                vacant.insert((rank, meaning));
                return;
            }
            Entry::Occupied(held) => held,
        };
        let (held_rank, held_meaning) = *held.get();
        if rank < held_rank {
            held.insert((rank, meaning));
        } else if rank == held_rank
            && let (Meaning::Concept(first), Meaning::Concept(second)) = (held_meaning, meaning)
            && first != second
        {
            held.insert((rank, Meaning::Ambiguous(first, second)));
        }
    }

    fn find(&self, key: &str) -> Option<Meaning> {
        self.0.get(key).map(|&(_, meaning)| meaning)
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct SpellingIndex {
    accented: Spellings,
    /// For a label whose accents fit no name.
    folded: Spellings,
}

impl SpellingIndex {
    /// `terms` has the name that each concept is shown by.
    pub fn new(concepts: &[Concept], terms: &[String], language: Option<&str>) -> Self {
        let mut index = Self::default();
        for ((number, concept), term) in (0..).zip(concepts).zip(terms) {
            let meaning = concept.meaning(number);
            let mut add = |spelling: &str, rank: Rank| {
                let rank =
                    if concept.is_retired && rank < Rank::Retired { Rank::Retired } else { rank };
                index.add(spelling, rank, meaning);
            };
            let preferred = concept.preferred_name(language);
            if preferred.is_none_or(|name| name.text != *term) {
                add(term, Rank::Term);
            }
            for name in &concept.names {
                let rank = match name.is_synonym {
                    _ if Some(name) == preferred => Rank::Term,
                    true => Rank::Synonym,
                    false => Rank::PreferredElsewhere,
                };
                add(&name.text, rank);
            }
            for code in &concept.codes {
                add(code, Rank::Code);
            }
            match concept.id.rsplit_once(['/', '#']).filter(|_| is_address(&concept.id)) {
                Some((_, end)) => add(end, Rank::EndOfId),
                None => add(&concept.id, Rank::Code),
            }
        }
        index
    }

    fn add(&mut self, spelling: &str, rank: Rank, meaning: Meaning) {
        let key = accented_key(spelling);
        if !key.is_empty() {
            self.folded.add(fold_accents(&key), rank, meaning);
            self.accented.add(key, rank, meaning);
        }
    }

    pub fn find(&self, spelling: &str) -> Option<Meaning> {
        let key = accented_key(spelling);
        self.accented.find(&key).or_else(|| self.folded.find(&fold_accents(&key)))
    }
}
