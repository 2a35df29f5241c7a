//! A few bytes that tell how many words two texts share: one-permutation MinHash (Li, Owen and
//! Zhang, 2012). It owes nothing to the recipe, so all recipes agree on which texts are alike.

use super::tokenizer::Tokenizer;
use super::words::{Span, Words};
use crate::settings::Unicode;

/// One cache line.
pub(crate) const BINS: usize = 64;
/// A word is known by its first bytes and its length.
const WORD_BYTES: usize = 16;
/// Arbitrary odd numbers.
const MIXERS: [u64; 2] = [0x9e37_79b9_7f4a_7c15, 0xd6e8_feb8_6659_fd93];

/// Words are dealt to bins by their hash. Each bin has a byte of its least hash, or 0 if it is empty.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[repr(align(64))]
pub(crate) struct Sketch(pub [u8; BINS]);

impl Sketch {
    /// About what share of the different words in two texts stands in both.
    pub fn likeness(&self, other: &Self) -> f32 {
        let mut different = 0u8;
        let mut filled = 0u8;
        for (a, b) in self.0.iter().zip(&other.0) {
            different += u8::from(a != b);
            filled += u8::from(a | b != 0);
        }
        1.0 - f32::from(different) / f32::from(filled.max(1))
    }
}

/// One thread's buffers.
pub(crate) struct Sketcher {
    tokenizer: Tokenizer,
    words: Words,
}

impl Sketcher {
    pub fn new() -> Self {
        Self { tokenizer: Tokenizer::new(Unicode::Nfkc, true), words: Words::default() }
    }

    pub fn sketch(&mut self, text: &str) -> Sketch {
        self.tokenizer.split(text, &mut self.words);
        let mut least = [u64::MAX; BINS];
        for &word in &self.words.spans {
            let hash = hash(&self.words.bytes, word);
            let bin = &mut least[hash as usize % BINS];
            // Seldom true after a text's first words, so a branch beats a store.
            if hash < *bin {
                *bin = hash;
            }
        }
        Sketch(least.map(|hash| if hash == u64::MAX { 0 } else { ((hash >> 8) as u8).max(1) }))
    }
}

/// The same on every machine, which a hash map's own hash is not.
#[inline(always)]
fn hash(padded: &[u8], word: Span) -> u64 {
    let bytes = padded[word.start as usize..].first_chunk().expect("the bytes are padded");
    let bits = u128::from_le_bytes(*bytes) << (8 * (WORD_BYTES - word.len().min(WORD_BYTES)));
    let fold = |a: u64, b: u64| {
        let product = u128::from(a) * u128::from(b);
        product as u64 ^ (product >> 64) as u64
    };
    let [first, second] = MIXERS;
    let mixed = fold(bits as u64 ^ first, (bits >> 64) as u64 ^ second);
    fold(mixed ^ word.len() as u64, first)
}
