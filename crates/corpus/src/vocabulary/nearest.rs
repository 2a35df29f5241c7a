//! The name that is most like a label.

use foldhash::HashMap;

use crate::labels::label_key;

/// So many of the names that share most trigrams are compared letter by letter.
const SHORTLIST: usize = 20;
/// A trigram in more names than this says little, and would make each search visit them all.
const MOST_HOLDERS: usize = 2000;
/// Only the beginning of a longer name is compared.
const MOST_LETTERS: usize = 200;

/// Some names, each of a thing with a number.
pub struct NearestName {
    names: Vec<(u32, String)>,
    by_trigram: HashMap<[char; 3], Vec<u32>>,
}

fn key_of(name: &str) -> String {
    label_key(name).chars().take(MOST_LETTERS).collect()
}

fn trigrams(key: &str) -> Vec<[char; 3]> {
    let letters: Vec<char> = "  ".chars().chain(key.chars()).chain([' ']).collect();
    let mut trigrams: Vec<[char; 3]> = letters.array_windows().copied().collect();
    trigrams.sort_unstable();
    trigrams.dedup();
    trigrams
}

impl NearestName {
    pub fn new<'a>(names: impl Iterator<Item = (u32, &'a str)>) -> Self {
        let names: Vec<_> = names.map(|(number, name)| (number, key_of(name))).collect();
        let mut by_trigram = HashMap::<_, Vec<u32>>::default();
        for (at, (_, key)) in (0..).zip(&names) {
            for trigram in trigrams(key) {
                by_trigram.entry(trigram).or_default().push(at);
            }
        }
        Self { names, by_trigram }
    }

    /// The number of the nearest. `None` if no name shares a trigram with the label.
    pub fn to(&self, label: &str) -> Option<u32> {
        let key = key_of(label);
        let nearness = |&at: &u32| {
            let name = &self.names[at as usize].1;
            strsim::normalized_damerau_levenshtein(&key, name) + strsim::sorensen_dice(&key, name)
        };
        let scored = self.shortlist(&key).into_iter().map(|at| (nearness(&at), at));
        let (_, at) = scored.max_by(|a, b| a.0.total_cmp(&b.0).then(b.1.cmp(&a.1)))?;
        Some(self.names[at as usize].0)
    }

    fn shortlist(&self, key: &str) -> Vec<u32> {
        let trigrams = trigrams(key);
        let mut lists: Vec<&Vec<u32>> =
            trigrams.iter().filter_map(|trigram| self.by_trigram.get(trigram)).collect();
        lists.sort_by_key(|holders| holders.len());
        let telling = lists.partition_point(|holders| holders.len() <= MOST_HOLDERS);
        let mut shared = HashMap::<u32, u32>::default();
        for holders in lists.iter().take(telling.max(1)) {
            for &at in holders.iter().take(MOST_HOLDERS) {
                *shared.entry(at).or_default() += 1;
            }
        }
        let likeness = |at: u32, shared: u32| {
            shared as f32 / (key.len() + self.names[at as usize].1.len()) as f32
        };
        let mut best: Vec<(f32, u32)> =
            shared.into_iter().map(|(at, shared)| (likeness(at, shared), at)).collect();
        if best.len() > SHORTLIST {
            best.select_nth_unstable_by(SHORTLIST, |a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
            best.truncate(SHORTLIST);
        }
        best.into_iter().map(|(_, at)| at).collect()
    }
}
