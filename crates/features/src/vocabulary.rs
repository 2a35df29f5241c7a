//! Numbering terms. Looking words up is most of the work of counting them, so the table keeps short
//! terms in its slots and fetches slots ahead of their use.

use std::hash::BuildHasher;

use foldhash::fast::RandomState;
use lexcat_svm::simd::prefetch;
use xxhash_rust::xxh3::xxh3_128;

use crate::terms::Terms;
use crate::text::words::{PADDING, Span};

/// With a number, a key of this size makes a slot of 16 bytes.
const KEY_BYTES: usize = 12;
/// Marks a key that is a hash, by a last byte that UTF-8 never has.
const HASHED: u32 = 0xff00_0000;
/// How many terms are prefetched together.
const BATCH: usize = 64;
/// Like every size of the table, a power of two.
const FIRST_SLOTS: usize = 1024;

/// By length: the bits of that many bytes.
const MASKS: [u128; KEY_BYTES + 1] = {
    let mut masks = [0; KEY_BYTES + 1];
    let mut length = 0;
    while length <= KEY_BYTES {
        masks[length] = (1 << (8 * length)) - 1;
        length += 1;
    }
    masks
};

/// A term of up to [`KEY_BYTES`] itself, or else 88 bits of its hash. Among a hundred million long
/// terms, two share a key with a chance of one in 10^10.
#[derive(Clone, Copy, Default, PartialEq)]
#[repr(C, packed(4))]
struct Key {
    low: u64,
    high: u32,
}

impl Key {
    #[inline(always)]
    fn of(padded: &[u8], term: Span) -> Self {
        let length = term.len();
        if length > KEY_BYTES {
            return Self::of_long(&padded[term.range()]);
        }
        let bytes = padded[term.start as usize..].first_chunk().expect("the bytes are padded");
        let bits = u128::from_le_bytes(*bytes) & MASKS[length];
        Self { low: bits as u64, high: (bits >> 64) as u32 }
    }

    fn of_long(term: &[u8]) -> Self {
        let bits = xxh3_128(term);
        Self { low: bits as u64, high: (bits >> 64) as u32 | HASHED }
    }
}

#[derive(Clone, Copy, Default)]
#[repr(align(16))]
struct Slot {
    key: Key,
    /// One more than the term's number; 0 in an empty slot.
    filled: u32,
}

/// A key whose first slot is on its way to the cache.
#[derive(Clone, Copy, Default)]
struct Fetched {
    key: Key,
    home: u32,
}

/// Terms, with a hash table that finds their numbers.
pub struct Vocabulary {
    pub terms: Terms,
    slots: Vec<Slot>,
    hasher: RandomState,
}

impl Default for Vocabulary {
    fn default() -> Self {
        Self {
            terms: Terms::default(),
            slots: vec![Slot::default(); FIRST_SLOTS],
            hasher: RandomState::default(),
        }
    }
}

impl Vocabulary {
    /// In place of the number of a term that is not here.
    pub(crate) const ABSENT: u32 = u32::MAX;

    pub fn new(terms: Terms) -> Self {
        let mut vocabulary = Self::default();
        vocabulary.reserve(terms.len());
        vocabulary.add_terms(terms);
        vocabulary
    }

    pub fn len(&self) -> usize {
        self.terms.len()
    }

    pub fn is_empty(&self) -> bool {
        self.terms.is_empty()
    }

    pub(crate) fn into_terms(self) -> Terms {
        self.terms
    }

    /// The slot where the search for a key starts.
    #[inline(always)]
    fn home(&self, key: Key) -> usize {
        let hash = self.hasher.hash_one(u128::from(key.low) | u128::from(key.high) << 64);
        hash as usize & (self.slots.len() - 1)
    }

    /// The slot that has the key, or the empty one where it belongs.
    #[inline(always)]
    fn probe(&self, key: Key, mut at: usize) -> usize {
        while self.slots[at].key != key && self.slots[at].filled != 0 {
            at = (at + 1) & (self.slots.len() - 1);
        }
        at
    }

    #[inline(always)]
    fn fetch(&self, padded: &[u8], spans: &[Span], keys: &mut [Fetched; BATCH]) {
        for (fetched, &span) in keys.iter_mut().zip(spans) {
            let key = Key::of(padded, span);
            let home = self.home(key);
            prefetch(&self.slots[home]);
            *fetched = Fetched { key, home: home as u32 };
        }
    }

    /// Visits each term's number, or [`Self::ABSENT`].
    #[inline(always)]
    pub(crate) fn find_all(&self, padded: &[u8], spans: &[Span], mut visit: impl FnMut(u32, Span)) {
        let mut keys = [Fetched::default(); BATCH];
        for batch in spans.chunks(BATCH) {
            self.fetch(padded, batch, &mut keys);
            for (&Fetched { key, home }, &span) in keys.iter().zip(batch) {
                let slot = &self.slots[self.probe(key, home as usize)];
                visit(slot.filled.wrapping_sub(1), span);
            }
        }
    }

    /// A term's number, which is the next free one if the term is new.
    pub(crate) fn add(&mut self, padded: &[u8], span: Span) -> u32 {
        self.reserve(1);
        let key = Key::of(padded, span);
        self.insert(key, self.home(key), padded, span)
    }

    /// [`Self::add`] for many terms. Fills `numbers`.
    pub(crate) fn add_all(&mut self, padded: &[u8], spans: &[Span], numbers: &mut Vec<u32>) {
        numbers.clear();
        let mut keys = [Fetched::default(); BATCH];
        for batch in spans.chunks(BATCH) {
            self.reserve(batch.len());
            self.fetch(padded, batch, &mut keys);
            let insert =
                |(&Fetched { key, home }, &span)| self.insert(key, home as usize, padded, span);
            numbers.extend(keys.iter().zip(batch).map(insert));
        }
    }

    /// Returns the numbers that the terms have here.
    pub(crate) fn add_terms(&mut self, mut terms: Terms) -> Vec<u32> {
        let spans: Vec<Span> = (0..terms.len()).map(|number| terms.span(number)).collect();
        terms.bytes.extend_from_slice(&[0; PADDING]);
        let mut numbers = Vec::with_capacity(spans.len());
        self.add_all(&terms.bytes, &spans, &mut numbers);
        numbers
    }

    #[inline(always)]
    fn insert(&mut self, key: Key, home: usize, bytes: &[u8], term: Span) -> u32 {
        let at = self.probe(key, home);
        if self.slots[at].filled == 0 {
            self.terms.push(&bytes[term.range()]);
            self.slots[at] = Slot { key, filled: self.terms.len() as u32 };
        }
        self.slots[at].filled - 1
    }

    /// Keeps half of the slots empty.
    #[inline]
    fn reserve(&mut self, more: usize) {
        let needed = 2 * (self.len() + more);
        if needed > self.slots.len() {
            self.grow(needed.next_power_of_two());
        }
    }

    #[cold]
    fn grow(&mut self, size: usize) {
        let old = std::mem::replace(&mut self.slots, vec![Slot::default(); size]);
        for slot in old {
            if slot.filled != 0 {
                let at = self.probe(slot.key, self.home(slot.key));
                self.slots[at] = slot;
            }
        }
    }
}
