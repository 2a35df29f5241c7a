//! Making a lexicon by counting the teacher's words.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use foldhash::HashMap;

use super::lexicon::{KnownForm, Lexicon, Reading};
use crate::pos::Pos;
use crate::tagged::{Tagged, Word};

/// How often each thing was seen.
pub(super) struct Votes<T>(BTreeMap<T, u32>);

impl<T> Default for Votes<T> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<T: Ord> Votes<T> {
    pub fn add(&mut self, thing: T) {
        *self.0.entry(thing).or_default() += 1;
    }

    fn total(&self) -> u32 {
        self.0.values().sum()
    }

    /// The commonest thing with its count; of equals, the first in their order.
    pub fn commonest(&self) -> Option<(&T, u32)> {
        let (thing, &count) = self.0.iter().min_by_key(|&(_, &count)| Reverse(count))?;
        Some((thing, count))
    }
}

#[derive(Default)]
struct FormCounts<'a> {
    readings: BTreeMap<Pos, ReadingCounts<'a>>,
    /// The words into which it was split as a contraction.
    splits: Votes<Vec<&'a str>>,
    before_stop: u32,
}

#[derive(Default)]
struct ReadingCounts<'a> {
    lemmas: Votes<&'a str>,
    tags: Votes<&'a str>,
}

#[derive(Default)]
struct WordCounts<'a> {
    forms: HashMap<&'a str, FormCounts<'a>>,
}

pub(super) fn lexicon_of(texts: &[&Tagged]) -> Lexicon {
    let mut counts = WordCounts::default();
    for text in texts {
        counts.add_text(text);
    }
    let mut forms: Vec<KnownForm> =
        counts.forms.iter().map(|(form, own)| counts.known_form(form, own)).collect();
    forms.sort_unstable_by(|a, b| b.count().cmp(&a.count()).then_with(|| a.form.cmp(&b.form)));
    Lexicon::new(forms)
}

impl<'a> WordCounts<'a> {
    fn add_text(&mut self, text: &'a Tagged) {
        let words: Vec<Word> = text.words().collect();
        for (at, word) in words.iter().enumerate() {
            let later = &words[at + 1..];
            let form = self.forms.entry(word.form).or_default();
            let reading = form.readings.entry(word.pos).or_default();
            reading.lemmas.add(word.lemma);
            reading.tags.add(word.tag);
            if later.first().is_some_and(|next| next.form == ".") {
                form.before_stop += 1;
            }
            if !word.contraction.is_empty() {
                let joined = later.iter().take_while(|word| word.is_joined);
                let parts = std::iter::once(word).chain(joined).map(|word| word.form).collect();
                self.forms.entry(word.contraction).or_default().splits.add(parts);
            }
        }
    }

    fn known_form(&self, form: &str, counts: &FormCounts) -> KnownForm {
        let mut readings: Vec<Reading> =
            counts.readings.iter().map(|(&pos, counts)| counts.to_reading(pos)).collect();
        readings.sort_by_key(|reading| Reverse(reading.count));
        let times_whole: u32 = readings.iter().map(|reading| reading.count).sum();
        let parts = match counts.splits.commonest() {
            Some((parts, times_split)) if times_split > times_whole => parts.as_slice(),
            _ => &[],
        };
        KnownForm {
            form: form.to_owned(),
            readings,
            parts: parts.iter().map(|&part| part.to_owned()).collect(),
            stays_whole: self.times_stop_was_split_off(form) <= times_whole,
        }
    }

    /// How often a form such as "art." came as two words.
    fn times_stop_was_split_off(&self, form: &str) -> u32 {
        match form.strip_suffix('.') {
            Some(stem) if stem.contains(char::is_alphanumeric) => {
                self.forms.get(stem).map_or(0, |counts| counts.before_stop)
            }
            _ => 0,
        }
    }
}

impl ReadingCounts<'_> {
    fn to_reading(&self, pos: Pos) -> Reading {
        let usual = |votes: &Votes<&str>| votes.commonest().map_or("", |(text, _)| text).to_owned();
        Reading {
            pos,
            count: self.lemmas.total(),
            lemma: usual(&self.lemmas),
            tag: usual(&self.tags),
        }
    }
}
