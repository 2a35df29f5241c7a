//! Lemmas for forms that the teacher never showed, by analogy with forms that end alike.

use std::collections::BTreeMap;

use bincode::{Decode, Encode};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::lexicon::{Lexicon, commonest};
use crate::Pos;

const LONGEST_ENDING: usize = 7;

/// How to get from a form to its lemma.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Encode, Decode)]
struct Edit {
    keeps_case: bool,
    strip: String,
    append: String,
}

/// The usual edit for each class, capitalisation and ending, sorted by the hash of those three.
#[derive(Encode, Decode)]
pub struct Endings {
    keys: Vec<u64>,
    edits: Vec<Edit>,
}

/// A form's endings in lower case, longest first, each with its key.
fn endings<'a>(
    form: &str,
    lower: &'a str,
    pos: Pos,
) -> impl Iterator<Item = (u64, &'a str)> + use<'a> {
    let capitals = form.chars().take(2).filter(|c| c.is_uppercase()).count() as u64;
    let starts = lower.char_indices().map(|(at, _)| at).chain([lower.len()]);
    let skipped = lower.chars().count().saturating_sub(LONGEST_ENDING);
    starts.skip(skipped).map(move |at| {
        (xxh3_64_with_seed(&lower.as_bytes()[at..], pos as u64 * 3 + capitals), &lower[at..])
    })
}

impl Endings {
    pub fn of(lexicon: &Lexicon) -> Self {
        let mut votes = BTreeMap::<u64, BTreeMap<Edit, u32>>::new();
        for entry in lexicon.entries() {
            let lower = entry.form.to_lowercase();
            for reading in &entry.readings {
                let lemma = reading.lemma.to_lowercase();
                let shared: usize = lower
                    .chars()
                    .zip(lemma.chars())
                    .take_while(|(a, b)| a == b)
                    .map(|(a, _)| a.len_utf8())
                    .sum();
                let edit = Edit {
                    keeps_case: lemma != reading.lemma,
                    strip: lower[shared..].into(),
                    append: lemma[shared..].into(),
                };
                for (key, _) in endings(&entry.form, &lower, reading.pos)
                    .filter(|(_, ending)| ending.len() >= edit.strip.len())
                {
                    *votes.entry(key).or_default().entry(edit.clone()).or_default() += 1;
                }
            }
        }
        let (keys, edits) =
            votes.into_iter().filter_map(|(key, edits)| Some((key, commonest(edits)?))).unzip();
        Self { keys, edits }
    }

    pub fn lemma(&self, form: &str, pos: Pos, lexicon: &Lexicon, lemma: &mut String) {
        lemma.clear();
        if !form.contains(char::is_alphabetic) {
            return lemma.push_str(form);
        }
        let lower = form.to_lowercase();
        let edit = endings(form, &lower, pos)
            .find_map(|(key, _)| self.keys.binary_search(&key).ok())
            .map(|at| &self.edits[at]);
        let known = lexicon.get(&lower).and_then(|entry| entry.reading(pos));
        match (known, edit) {
            (Some(reading), _) if edit.is_none_or(|edit| !edit.keeps_case) => {
                lemma.push_str(&reading.lemma)
            }
            (_, Some(edit)) => {
                let base = if edit.keeps_case { form } else { &lower };
                match base.strip_suffix(&edit.strip).filter(|stem| !stem.is_empty()) {
                    Some(stem) => lemma.extend([stem, &edit.append]),
                    None => lemma.push_str(base),
                }
            }
            _ => lemma.push_str(form),
        }
    }
}
