//! What the teacher made of each form.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use bincode::{Decode, Encode};
use foldhash::HashMap;
use xxhash_rust::xxh3::xxh3_64;

use super::context::Traits;
use crate::{Pos, Tagged, Word};

#[derive(Encode, Decode)]
pub struct Reading {
    pub pos: Pos,
    pub count: u32,
    pub lemma: String,
    pub tag: String,
}

#[derive(Encode, Decode)]
pub struct Entry {
    pub form: String,
    /// Commonest first. Empty for a contraction that was always split.
    pub readings: Vec<Reading>,
    /// The words of a contraction that the teacher usually splits.
    pub parts: Vec<String>,
    /// False for a word with a final stop that the teacher more often splits off.
    pub stays_whole: bool,
}

impl Entry {
    pub fn reading(&self, pos: Pos) -> Option<&Reading> {
        self.readings.iter().find(|reading| reading.pos == pos)
    }
}

pub struct Lexicon {
    /// Commonest first, so that those in constant use lie together in memory.
    entries: Vec<Entry>,
    /// By the hash of the form, which saves fetching the form to compare it.
    index: HashMap<u64, u32>,
    traits: Vec<OnceLock<Traits>>,
}

/// The commonest of some counted things; of equals, the first in their order.
pub fn commonest<T: Ord>(counts: impl IntoIterator<Item = (T, u32)>) -> Option<T> {
    counts
        .into_iter()
        .map(|(thing, count)| (std::cmp::Reverse(count), thing))
        .min()
        .map(|(_, thing)| thing)
}

#[derive(Default)]
struct Seen<'a> {
    /// Lemmas and tags.
    readings: BTreeMap<Pos, [BTreeMap<&'a str, u32>; 2]>,
    splits: BTreeMap<Vec<&'a str>, u32>,
    before_stop: u32,
}

impl Lexicon {
    pub fn of<'a>(texts: impl Iterator<Item = &'a Tagged>) -> Self {
        let mut seen = HashMap::<&str, Seen>::default();
        for text in texts {
            let words: Vec<Word> = text.words().collect();
            for (at, word) in words.iter().enumerate() {
                let form = seen.entry(word.form).or_default();
                let [lemmas, tags] = form.readings.entry(word.pos).or_default();
                *lemmas.entry(word.lemma).or_default() += 1;
                *tags.entry(word.tag).or_default() += 1;
                form.before_stop +=
                    u32::from(words.get(at + 1).is_some_and(|next| next.form == "."));
                if !word.contraction.is_empty() {
                    let later = words[at + 1..].iter().take_while(|word| word.is_joined);
                    let parts = [word].into_iter().chain(later).map(|word| word.form).collect();
                    *seen.entry(word.contraction).or_default().splits.entry(parts).or_default() +=
                        1;
                }
            }
        }
        let entry = |(&form, counts): (&&str, &Seen)| {
            let best = |counts: &BTreeMap<&str, u32>| {
                commonest(counts.iter().map(|(&text, &count)| (text, count)))
                    .unwrap_or_default()
                    .to_owned()
            };
            let mut readings: Vec<_> = (counts.readings.iter())
                .map(|(&pos, [lemmas, tags])| Reading {
                    pos,
                    count: lemmas.values().sum(),
                    lemma: best(lemmas),
                    tag: best(tags),
                })
                .collect();
            readings.sort_by_key(|reading| std::cmp::Reverse(reading.count));
            let whole: u32 = readings.iter().map(|reading| reading.count).sum();
            let parts = commonest(
                counts
                    .splits
                    .iter()
                    .map(|(parts, &count)| (parts, count))
                    .filter(|&(_, count)| count > whole),
            );
            let apart = form
                .strip_suffix('.')
                .and_then(|stem| seen.get(stem))
                .filter(|_| form.contains(char::is_alphanumeric));
            Entry {
                form: form.to_owned(),
                readings,
                parts: parts.into_iter().flatten().map(|&part| part.to_owned()).collect(),
                stays_whole: apart.is_none_or(|stem| stem.before_stop <= whole),
            }
        };
        let mut entries: Vec<Entry> = seen.iter().map(entry).collect();
        let count = |entry: &Entry| entry.readings.iter().map(|reading| reading.count).sum::<u32>();
        entries.sort_unstable_by(|a, b| count(b).cmp(&count(a)).then_with(|| a.form.cmp(&b.form)));
        Self::new(entries)
    }

    fn new(entries: Vec<Entry>) -> Self {
        let index = entries
            .iter()
            .zip(0..)
            .map(|(entry, at)| (xxh3_64(entry.form.as_bytes()), at))
            .collect();
        Self { traits: entries.iter().map(|_| OnceLock::new()).collect(), entries, index }
    }

    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    #[inline]
    pub fn get(&self, form: &str) -> Option<&Entry> {
        self.index.get(&xxh3_64(form.as_bytes())).map(|&at| &self.entries[at as usize])
    }

    /// The traits of one of this lexicon's entries, worked out when first needed.
    #[inline]
    pub fn traits(&self, entry: &Entry) -> Traits {
        let at = self.entries.element_offset(entry).expect("the entry is this lexicon's");
        *self.traits[at].get_or_init(|| Traits::of(&entry.form, Some(entry), self))
    }
}

impl Encode for Lexicon {
    fn encode<E: bincode::enc::Encoder>(
        &self,
        encoder: &mut E,
    ) -> Result<(), bincode::error::EncodeError> {
        self.entries.encode(encoder)
    }
}

impl<Context> Decode<Context> for Lexicon {
    fn decode<D: bincode::de::Decoder<Context = Context>>(
        decoder: &mut D,
    ) -> Result<Self, bincode::error::DecodeError> {
        Decode::decode(decoder).map(Self::new)
    }
}

bincode::impl_borrow_decode!(Lexicon);
