//! Lemmas for forms that the teacher never showed, by analogy with forms that end alike.

use std::collections::BTreeMap;

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::counting::Votes;
use super::lexicon::Lexicon;
use crate::pos::Pos;

/// In characters. Inflections are shorter.
const LONGEST_ENDING: usize = 7;
/// None, one or both of a form's first two letters are capitals.
const CAPITALISATIONS: u64 = 3;

/// How to get from a form to its lemma.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Edit {
    pub keeps_case: bool,
    pub strip: String,
    pub append: String,
}

impl Edit {
    fn between(lower_form: &str, lemma: &str) -> Self {
        let lower_lemma = lemma.to_lowercase();
        let pairs = lower_form.chars().zip(lower_lemma.chars());
        let shared_bytes: usize =
            pairs.take_while(|(a, b)| a == b).map(|(a, _)| a.len_utf8()).sum();
        Self {
            keeps_case: lower_lemma != lemma,
            strip: lower_form[shared_bytes..].to_owned(),
            append: lower_lemma[shared_bytes..].to_owned(),
        }
    }

    fn apply(&self, form: &str, lower_form: &str, lemma: &mut String) {
        let base = if self.keeps_case { form } else { lower_form };
        match base.strip_suffix(&self.strip) {
            Some(stem) if !stem.is_empty() => lemma.extend([stem, &self.append]),
            _ => lemma.push_str(base),
        }
    }
}

/// The usual edit for each class, capitalisation and ending, sorted by the hash of those three.
pub(crate) struct Endings {
    pub keys: Vec<u64>,
    pub edits: Vec<Edit>,
}

struct Ending {
    key: u64,
    bytes: usize,
}

/// A form's endings in lower case, from the longest to the empty one.
fn endings<'a>(form: &str, lower: &'a str, pos: Pos) -> impl Iterator<Item = Ending> + use<'a> {
    let capitals = form.chars().take(2).filter(|c| c.is_uppercase()).count() as u64;
    let seed = pos as u64 * CAPITALISATIONS + capitals;
    let starts = lower.char_indices().map(|(at, _)| at).chain([lower.len()]);
    let too_long = lower.chars().count().saturating_sub(LONGEST_ENDING);
    starts.skip(too_long).map(move |start| {
        let ending = &lower.as_bytes()[start..];
        Ending { key: xxh3_64_with_seed(ending, seed), bytes: ending.len() }
    })
}

impl Endings {
    /// Each reading has one vote, however common it is: unknown forms are like the rare ones.
    pub fn of(lexicon: &Lexicon) -> Self {
        let mut votes = BTreeMap::<u64, Votes<Edit>>::new();
        for known in lexicon.forms() {
            let lower = known.form.to_lowercase();
            for reading in &known.readings {
                let edit = Edit::between(&lower, &reading.lemma);
                for ending in endings(&known.form, &lower, reading.pos) {
                    if ending.bytes >= edit.strip.len() {
                        votes.entry(ending.key).or_default().add(edit.clone());
                    }
                }
            }
        }
        let mut keys = Vec::new();
        let mut edits = Vec::new();
        for (key, votes) in votes {
            if let Some((edit, _)) = votes.commonest() {
                keys.push(key);
                edits.push(edit.clone());
            }
        }
        Self { keys, edits }
    }

    /// Puts the guess in `lemma`, which the caller reuses.
    pub fn guess_lemma(&self, form: &str, pos: Pos, lexicon: &Lexicon, lemma: &mut String) {
        lemma.clear();
        if !form.contains(char::is_alphabetic) {
            lemma.push_str(form);
            return;
        }
        let lower = form.to_lowercase();
        let edit = self.edit_for_longest_ending(form, &lower, pos);
        let keeps_case = edit.is_some_and(|edit| edit.keeps_case);
        let in_lower_case = lexicon.get(&lower).and_then(|known| known.reading(pos));
        match (in_lower_case, edit) {
            (Some(reading), _) if !keeps_case => lemma.push_str(&reading.lemma),
            (_, Some(edit)) => edit.apply(form, &lower, lemma),
            _ => lemma.push_str(form),
        }
    }

    fn edit_for_longest_ending(&self, form: &str, lower: &str, pos: Pos) -> Option<&Edit> {
        let place_of = |ending: Ending| self.keys.binary_search(&ending.key).ok();
        endings(form, lower, pos).find_map(place_of).map(|at| &self.edits[at])
    }
}
