//! Normalised, lower-cased words: runs of letters, digits and underscores, as in scikit-learn.
//!
//! One SIMD sweep rewrites a text so that everything but words is a space; a second finds the words.

use fearless_simd::{dispatch, prelude::*, u8x32, u8x64};
use lexcat_svm::simd;

use super::rewrites::Rewrites;
use super::words::{Span, Words};
use crate::settings::Unicode;

/// The bytes that each sweep takes at a time.
const REWRITTEN_BYTES: usize = 32;
const SEARCHED_BYTES: usize = 64;
/// Noting edges this many at a time, needed or not, spares the branch predictor.
const EDGES_AT_ONCE: usize = 8;
/// An ASCII letter with this bit is in lower case.
const LOWER_CASE_BIT: u8 = 0x20;

pub(super) struct Tokenizer {
    rewrites: Rewrites,
    /// Whether words of one character are left out.
    skips_single: bool,
    /// Where words start and end, in turn.
    edges: Vec<u32>,
}

impl Tokenizer {
    pub fn new(unicode: Unicode, folds_accents: bool) -> Self {
        let rewrites = Rewrites::new(unicode, folds_accents);
        Self { rewrites, skips_single: false, edges: Vec::new() }
    }

    pub fn skipping_single_characters(self, skips_single: bool) -> Self {
        Self { skips_single, ..self }
    }

    /// Fills `words`.
    pub fn split(&mut self, text: &str, words: &mut Words) {
        dispatch!(simd::level(), simd => {
            let is_done = self.rewrite(simd, text, false, words);
            if !is_done {
                let normal = self.rewrites.normalise(text);
                self.rewrite(simd, &normal, true, words);
            }
            words.pad();
            self.find_spans(simd, words);
            if self.skips_single {
                drop_single_characters(words);
            }
        });
    }

    /// Whether a character parts words wherever it stands.
    pub fn separates(&mut self, character: char) -> bool {
        if character.is_ascii() {
            return !character.is_ascii_alphanumeric() && character != '_';
        }
        let rewrite = self.rewrites.of(character);
        rewrite.text == " " && !rewrite.needs_context
    }

    /// Gives up at a character that needs its context, unless the text `is_normal` already.
    #[inline(always)]
    fn rewrite<S: Simd>(
        &mut self,
        simd: S,
        text: &str,
        is_normal: bool,
        words: &mut Words,
    ) -> bool {
        words.clear();
        let bytes = text.as_bytes();
        let mut at = 0;
        while at < bytes.len() {
            let chunk = u8x32::load_array(simd, first_chunk(&bytes[at..]));
            words.bytes.extend_from_slice(&rewrite_ascii(simd, chunk).to_array());
            let beyond_ascii = chunk.simd_ge(0x80).to_bitmask();
            if beyond_ascii == 0 {
                at += REWRITTEN_BYTES;
                continue;
            }
            let ascii = beyond_ascii.trailing_zeros() as usize;
            words.bytes.truncate(words.bytes.len() - REWRITTEN_BYTES + ascii);
            at += ascii;
            for character in text[at..].chars().take_while(|character| !character.is_ascii()) {
                let rewrite = self.rewrites.of(character);
                if rewrite.needs_context && !is_normal {
                    return false;
                }
                words.bytes.extend(rewrite.text.bytes());
                at += character.len_utf8();
            }
        }
        true
    }

    #[inline(always)]
    fn find_spans<S: Simd>(&mut self, simd: S, words: &mut Words) {
        let most_edges = words.bytes.len() + SEARCHED_BYTES;
        if self.edges.len() < most_edges {
            self.edges.resize(most_edges, 0);
        }
        let mut count = 0;
        let mut starts_in_word = 0;
        let (chunks, _padding) = words.bytes.as_chunks::<SEARCHED_BYTES>();
        for (chunk, offset) in chunks.iter().zip((0..).step_by(SEARCHED_BYTES)) {
            let in_word = u8x64::load_array_ref(simd, chunk).simd_ne(b' ').to_bitmask();
            let mut edges = in_word ^ (in_word << 1 | starts_in_word);
            starts_in_word = in_word >> (SEARCHED_BYTES - 1);
            let found = edges.count_ones() as usize;
            let room = &mut self.edges[count..][..found.next_multiple_of(EDGES_AT_ONCE)];
            for some in room.as_chunks_mut::<EDGES_AT_ONCE>().0 {
                for edge in some {
                    *edge = offset + edges.trailing_zeros();
                    edges &= edges.wrapping_sub(1);
                }
            }
            count += found;
        }
        let (pairs, _) = self.edges[..count].as_chunks();
        words.spans.extend(pairs.iter().map(|&[start, end]| Span { start, end }));
    }
}

/// Filled up with spaces at the end of a text.
#[inline(always)]
fn first_chunk(bytes: &[u8]) -> [u8; REWRITTEN_BYTES] {
    match bytes.first_chunk() {
        Some(chunk) => *chunk,
        None => std::array::from_fn(|at| bytes.get(at).copied().unwrap_or(b' ')),
    }
}

/// Letters in lower case, digits and underscores as they are, and a space for any other byte.
#[inline(always)]
fn rewrite_ascii<S: Simd>(simd: S, chunk: u8x32<S>) -> u8x32<S> {
    let lower = chunk | LOWER_CASE_BIT;
    let is_letter = (lower - b'a').simd_lt(26);
    let is_kept = (chunk - b'0').simd_lt(10) | chunk.simd_eq(b'_');
    let other = is_kept.select(chunk, u8x32::splat(simd, b' '));
    is_letter.select(lower, other)
}

/// Without a branch, as the lengths of words cannot be predicted.
#[inline(always)]
fn drop_single_characters(words: &mut Words) {
    let mut kept = 0;
    for at in 0..words.spans.len() {
        let word = words.spans[at];
        let first_character_bytes = words.bytes[word.start as usize].leading_ones().max(1);
        words.spans[kept] = word;
        kept += usize::from(word.end - word.start > first_character_bytes);
    }
    words.spans.truncate(kept);
}
