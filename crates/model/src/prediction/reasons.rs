//! Which words of a document speak for a label.

use std::collections::hash_map::Entry;
use std::ops::Range;

use foldhash::{HashMap, HashMapExt};
use serde::Serialize;
use xxhash_rust::xxh3::xxh3_64;

/// Nearly every word or phrase is shorter, and a fixed size needs no branches.
const SHORT_BYTES: usize = 32;
const HIGH_BITS: u64 = u64::from_ne_bytes([0x80; 8]);

/// Words of a document, and what they add to a label's SVM score.
#[derive(Debug, Serialize)]
pub struct Reason<'t> {
    pub text: &'t str,
    pub contribution: f32,
}

/// How often an entry of the document's vector was counted for one spelling.
struct Origin {
    entry: u32,
    spelling: u32,
    times: u32,
}

#[derive(Clone, Copy, Default)]
struct EntryTally {
    occurrences: u32,
    /// Most terms are spelled in one way, which then needs no search.
    latest_origin: u32,
    latest_digest: u64,
}

/// The words behind each entry of a document's vector. Words that differ only in case are one
/// spelling.
pub struct Origins<'t> {
    text: &'t str,
    /// Both lists are in the order of first occurrence, so that sums and ties are always the same.
    spellings: Vec<Range<usize>>,
    origins: Vec<Origin>,
    by_entry: Vec<EntryTally>,
    spelling_by_digest: HashMap<u64, u32>,
    /// With its digest. The character n-grams of a word come one after another.
    latest_source: (Range<usize>, u64),
}

impl<'t> Origins<'t> {
    pub fn new(text: &'t str, entries: usize) -> Self {
        Self {
            text,
            spellings: Vec::with_capacity(entries),
            origins: Vec::with_capacity(entries),
            by_entry: vec![EntryTally::default(); entries],
            spelling_by_digest: HashMap::with_capacity(entries),
            latest_source: (0..0, 0),
        }
    }

    /// Notes one place where an entry's term stands, and how many `times` it counted there.
    #[inline]
    pub fn add(&mut self, entry: u32, source: Range<usize>, times: u32) {
        if source != self.latest_source.0 {
            self.latest_source = (source.clone(), digest_in_lower_case(self.text, source.clone()));
        }
        let digest = self.latest_source.1;
        let tally = &mut self.by_entry[entry as usize];
        if tally.occurrences == 0 || tally.latest_digest != digest {
            let spelling = match self.spelling_by_digest.entry(digest) {
                Entry::Occupied(known) => *known.get(),
                Entry::Vacant(place) => {
                    let next = self.spellings.len() as u32;
                    self.spellings.push(source);
                    place.insert(next);
                    next
                }
            };
            tally.latest_digest = digest;
            tally.latest_origin = self.origins.len() as u32;
            self.origins.push(Origin { entry, spelling, times });
        } else {
            self.origins[tally.latest_origin as usize].times += times;
        }
        tally.occurrences += times;
    }

    /// The `count` spellings that add most to a score, best first. Each entry's contribution is
    /// shared among the places where its term stands.
    pub fn best(&self, contributions: &[f32], count: usize) -> Vec<Reason<'t>> {
        let mut sums = vec![0.0; self.spellings.len()];
        for &Origin { entry, spelling, times } in &self.origins {
            let occurrences = self.by_entry[entry as usize].occurrences as f32;
            sums[spelling as usize] += contributions[entry as usize] * times as f32 / occurrences;
        }
        let mut best = Vec::<Reason>::new();
        let mut to_beat = 0.0;
        for (source, contribution) in self.spellings.iter().zip(sums) {
            if contribution > to_beat
                && let Some(text) = self.text.get(source.clone()).filter(|text| !text.is_empty())
            {
                let rank = best.partition_point(|reason| reason.contribution >= contribution);
                best.insert(rank, Reason { text, contribution });
                best.truncate(count);
                to_beat =
                    best.last().filter(|_| best.len() == count).map_or(0.0, |it| it.contribution);
            }
        }
        best
    }
}

#[inline]
fn digest_in_lower_case(text: &str, source: Range<usize>) -> u64 {
    let onwards = text.as_bytes().get(source.start..).and_then(<[u8]>::first_chunk::<SHORT_BYTES>);
    if let Some(bytes) = onwards.filter(|_| source.len() <= SHORT_BYTES) {
        let own = first_bytes(bytes, source.len());
        if own.iter().fold(0, |all, eight| all | eight) & HIGH_BITS == 0 {
            return xxh3_64(own.map(|eight| in_lower_case(eight).to_le_bytes()).as_flattened());
        }
    }
    let mut own = text.get(source).unwrap_or_default().to_lowercase().into_bytes();
    own.resize(own.len().max(SHORT_BYTES), 0);
    xxh3_64(&own)
}

/// Eight to a number, with zeros after the first `length`.
#[inline]
fn first_bytes(bytes: &[u8; SHORT_BYTES], length: usize) -> [u64; SHORT_BYTES / 8] {
    let (eights, _) = bytes.as_chunks();
    std::array::from_fn(|at| {
        let kept_bits = 8 * length.saturating_sub(8 * at) as u32;
        u64::from_le_bytes(eights[at]) & !u64::MAX.unbounded_shl(kept_bits)
    })
}

/// Eight ASCII bytes at once. Byte by byte, the compiler makes branches of it.
#[inline]
fn in_lower_case(eight: u64) -> u64 {
    let at_least = |byte: u8| (eight + u64::from_ne_bytes([0x80 - byte; 8])) & HIGH_BITS;
    let capitals = at_least(b'A') & !at_least(b'Z' + 1);
    // A capital's high bit becomes the bit that tells 'a' from 'A'.
    eight | capitals >> 2
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_spelling_has_one_digest_within_a_text_and_at_its_end() {
        let ascii: String = (0..128).map(char::from).collect();
        for start in 0..ascii.len() {
            for end in start..ascii.len().min(start + SHORT_BYTES + 2) {
                let alone = ascii[start..end].to_lowercase();
                let followed = format!("{}{}", &ascii[start..end], "É".repeat(SHORT_BYTES));
                let digests = [alone, followed].map(|it| digest_in_lower_case(&it, 0..end - start));
                assert_eq!(digests[0], digests[1], "{:?}", &ascii[start..end]);
            }
        }
    }

    #[test]
    fn spellings_join_whatever_their_case_and_place() {
        let text = format!("Huur ÉÉN één huurder {} HUUR", "x".repeat(40));
        let mut origins = Origins::new(&text, 2);
        for (entry, word) in [(0, "Huur"), (1, "ÉÉN"), (1, "één"), (0, "huurder"), (0, "HUUR")]
        {
            let start = text.find(word).unwrap();
            origins.add(entry, start..start + word.len(), 1);
        }
        let best = origins.best(&[3.0, 1.5], 5);
        let best: Vec<_> = best.iter().map(|reason| (reason.text, reason.contribution)).collect();
        assert_eq!(best, [("Huur", 2.0), ("ÉÉN", 1.5), ("huurder", 1.0)]);
    }
}
