//! Numbering terms. Looking words up is most of the work of counting them, so the table keeps short
//! terms in its slots and fetches slots ahead of their use.

use std::hash::BuildHasher;

use bincode::{Decode, Encode};
use foldhash::fast::RandomState;
use lexcat_svm::simd::prefetch;

use crate::tokenizer::{PADDING, Span};

/// Terms in the order of their numbers.
#[derive(Clone, Debug, Default, Encode, Decode)]
pub struct Terms {
    bytes: Vec<u8>,
    ends: Vec<u32>,
}

impl Terms {
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    pub fn is_empty(&self) -> bool {
        self.ends.is_empty()
    }

    pub fn push(&mut self, term: &[u8]) {
        self.bytes.extend_from_slice(term);
        self.ends.push(self.bytes.len() as u32);
    }

    fn span(&self, number: usize) -> Span {
        [number.checked_sub(1).map_or(0, |before| self.ends[before]), self.ends[number]]
    }

    pub fn bytes(&self, number: usize) -> &[u8] {
        let [start, end] = self.span(number);
        &self.bytes[start as usize..end as usize]
    }

    pub fn get(&self, number: usize) -> &str {
        str::from_utf8(self.bytes(number)).unwrap_or_default()
    }

    /// Whether another round of terms is sure to fit the 32-bit offsets and 28-bit numbers.
    pub(crate) fn has_room(&self) -> bool {
        self.bytes.len() < 3 << 30 && self.len() < 200_000_000
    }
}

/// A term of up to 12 bytes itself, or else 88 bits of its hash and a byte that UTF-8 never has.
/// Among a hundred million long terms, two share a key with a chance of one in 10^10.
#[derive(Clone, Copy, Default, PartialEq, Hash)]
#[repr(C, packed(4))]
struct Key(u64, u32);

impl Key {
    #[inline(always)]
    fn of(padded: &[u8], [start, end]: Span) -> Self {
        let length = (end - start) as usize;
        if length > 12 {
            return Self::of_long(&padded[start as usize..end as usize]);
        }
        let bytes = padded[start as usize..].first_chunk().expect("the bytes are padded");
        let bits = u128::from_le_bytes(*bytes) & MASKS[length];
        Self(bits as u64, (bits >> 64) as u32)
    }

    fn of_long(term: &[u8]) -> Self {
        let bits = xxhash_rust::xxh3::xxh3_128(term);
        Self(bits as u64, (bits >> 64) as u32 | 0xff00_0000)
    }
}

const MASKS: [u128; 13] = {
    let (mut masks, mut length) = ([0; 13], 0);
    while length < 13 {
        masks[length] = (1 << (8 * length)) - 1;
        length += 1;
    }
    masks
};

#[derive(Clone, Copy, Default)]
#[repr(align(16))]
struct Slot {
    key: Key,
    /// One more than the term's number; 0 in an empty slot.
    filled: u32,
}

/// How many terms are prefetched together.
const BATCH: usize = 64;

pub struct Vocabulary {
    pub terms: Terms,
    slots: Vec<Slot>,
    hasher: RandomState,
}

impl Default for Vocabulary {
    fn default() -> Self {
        Self {
            terms: Terms::default(),
            slots: vec![Slot::default(); 1024],
            hasher: RandomState::default(),
        }
    }
}

impl Vocabulary {
    pub const ABSENT: u32 = u32::MAX;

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

    pub fn get(&self, term: &str) -> Option<u32> {
        let key = Key::of(&[term.as_bytes(), &[0; 16]].concat(), [0, term.len() as u32]);
        self.slots[self.probe(key, self.home(key))].filled.checked_sub(1)
    }

    #[inline(always)]
    fn home(&self, key: Key) -> usize {
        self.hasher.hash_one(u128::from(key.0) | u128::from(key.1) << 64) as usize
            & (self.slots.len() - 1)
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
    fn fetch(&self, padded: &[u8], spans: &[Span], keys: &mut [(Key, u32); BATCH]) {
        for (slot, &span) in keys.iter_mut().zip(spans) {
            let key = Key::of(padded, span);
            let home = self.home(key);
            prefetch(&self.slots[home]);
            *slot = (key, home as u32);
        }
    }

    /// Visits each term's number, or [`Self::ABSENT`].
    #[inline(always)]
    pub(crate) fn find_all(&self, padded: &[u8], spans: &[Span], mut visit: impl FnMut(u32, Span)) {
        let mut keys = [(Key::default(), 0); BATCH];
        for batch in spans.chunks(BATCH) {
            self.fetch(padded, batch, &mut keys);
            for (&(key, home), &span) in keys.iter().zip(batch) {
                visit(self.slots[self.probe(key, home as usize)].filled.wrapping_sub(1), span);
            }
        }
    }

    /// A term's number, which is the next free one if the term is new.
    pub(crate) fn add(&mut self, padded: &[u8], span: Span) -> u32 {
        self.reserve(1);
        let key = Key::of(padded, span);
        self.insert(key, self.home(key), padded, span)
    }

    pub(crate) fn add_all(&mut self, padded: &[u8], spans: &[Span], numbers: &mut Vec<u32>) {
        numbers.clear();
        let mut keys = [(Key::default(), 0); BATCH];
        for batch in spans.chunks(BATCH) {
            self.reserve(batch.len());
            self.fetch(padded, batch, &mut keys);
            numbers.extend(
                keys.iter()
                    .zip(batch)
                    .map(|(&(key, home), &span)| self.insert(key, home as usize, padded, span)),
            );
        }
    }

    pub(crate) fn add_terms(&mut self, mut terms: Terms) -> Vec<u32> {
        let spans: Vec<Span> = (0..terms.len()).map(|number| terms.span(number)).collect();
        terms.bytes.extend_from_slice(&[0; PADDING]);
        let mut numbers = Vec::with_capacity(spans.len());
        self.add_all(&terms.bytes, &spans, &mut numbers);
        numbers
    }

    #[inline(always)]
    fn insert(&mut self, key: Key, home: usize, bytes: &[u8], [start, end]: Span) -> u32 {
        let at = self.probe(key, home);
        if self.slots[at].filled == 0 {
            self.terms.push(&bytes[start as usize..end as usize]);
            self.slots[at] = Slot { key, filled: self.terms.len() as u32 };
        }
        self.slots[at].filled - 1
    }

    /// Keeps half of the slots empty.
    #[inline]
    fn reserve(&mut self, more: usize) {
        if 2 * (self.len() + more) > self.slots.len() {
            self.grow((2 * (self.len() + more)).next_power_of_two());
        }
    }

    #[cold]
    fn grow(&mut self, size: usize) {
        for slot in std::mem::replace(&mut self.slots, vec![Slot::default(); size]) {
            if slot.filled != 0 {
                let at = self.probe(slot.key, self.home(slot.key));
                self.slots[at] = slot;
            }
        }
    }
}
