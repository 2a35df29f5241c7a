//! Where in a text each of its tokens stands.
//!
//! The tokenizer rewrites a text, so its spans are no places in it. But it keeps the length of ASCII,
//! and no token crosses a separator. So within ASCII the spans are off by a fixed distance, and
//! elsewhere tokens follow each other as the pieces between separators do.

use std::iter::repeat_n;
use std::ops::Range;

use unicode_normalization::char::is_combining_mark;

use super::passages::offset_in;
use super::tokenizer::Tokenizer;
use super::words::{Span, Words};

/// Bytes that are tested for ASCII at once.
const CHUNK_BYTES: usize = 32;

#[derive(Default)]
pub(super) struct Locator {
    /// By token: the bytes of the text that it came from.
    pub sources: Vec<Range<usize>>,
    /// The tokens of one piece.
    scratch: Words,
}

/// A place in the passage and the same place among the tokens' bytes, with only ASCII since.
#[derive(Clone, Copy)]
struct Anchor {
    in_passage: usize,
    in_tokens: usize,
}

impl Anchor {
    fn place_of(self, token: Span) -> Range<usize> {
        let start = self.in_passage + token.start as usize - self.in_tokens;
        start..start + token.len()
    }
}

impl Locator {
    /// `passage` is a slice of `text`, and `tokens` are what the tokenizer made of it.
    pub fn locate(
        &mut self,
        text: &str,
        passage: &str,
        tokens: &[Span],
        tokenizer: &mut Tokenizer,
    ) {
        self.sources.clear();
        let offset = offset_in(text, passage);
        // The tokens' bytes begin with a space.
        let mut next_anchor = Some(Anchor { in_passage: 0, in_tokens: 1 });
        while let Some(anchor) = next_anchor {
            let plain_end =
                anchor.in_passage + plain_bytes(&passage.as_bytes()[anchor.in_passage..]);
            let mut done = anchor.in_passage;
            for &token in &tokens[self.sources.len()..] {
                let place = anchor.place_of(token);
                if place.end >= plain_end {
                    break;
                }
                done = place.end;
                self.sources.push(offset + place.start..offset + place.end);
            }
            next_anchor = self.locate_pieces(text, passage, done..plain_end, tokens, tokenizer);
        }
    }

    /// Goes piece by piece from the start of `stretch`, until one after its end gives an anchor.
    fn locate_pieces(
        &mut self,
        text: &str,
        passage: &str,
        stretch: Range<usize>,
        tokens: &[Span],
        tokenizer: &mut Tokenizer,
    ) -> Option<Anchor> {
        let mut rest = &passage[stretch.start..];
        loop {
            rest = &rest[rest.find(|character| !tokenizer.separates(character))?..];
            let length = rest.find(|character| tokenizer.separates(character));
            let (piece, after) = rest.split_at(length.unwrap_or(rest.len()));
            rest = after;
            // Any other piece may give no token, or several, as "½" does.
            let is_one_token = piece.is_ascii() && piece.len() > 1;
            let count = if is_one_token { 1 } else { self.tokens_in(piece, tokenizer) };
            let word = without_signs(piece);
            let start = offset_in(text, word);
            self.sources.extend(repeat_n(start..start + word.len(), count));

            let end = offset_in(passage, piece) + piece.len();
            if is_one_token && end > stretch.end {
                let token = tokens.get(self.sources.len() - 1)?;
                return Some(Anchor { in_passage: end, in_tokens: token.end as usize });
            }
        }
    }

    fn tokens_in(&mut self, piece: &str, tokenizer: &mut Tokenizer) -> usize {
        tokenizer.split(piece, &mut self.scratch);
        self.scratch.spans.len()
    }
}

/// How many of the first bytes are ASCII. An underscore ends them too, as a source may lose it.
fn plain_bytes(bytes: &[u8]) -> usize {
    let is_other = |byte: &u8| !byte.is_ascii() | (*byte == b'_');
    let (chunks, _) = bytes.as_chunks::<CHUNK_BYTES>();
    let has_other =
        |chunk: &[u8; CHUNK_BYTES]| chunk.iter().fold(false, |any, it| any | is_other(it));
    let passed = chunks.iter().take_while(|chunk| !has_other(chunk)).count() * CHUNK_BYTES;
    passed + bytes[passed..].iter().take_while(|byte| !is_other(byte)).count()
}

/// Trims what is neither a letter, a digit nor an accent on one.
fn without_signs(piece: &str) -> &str {
    let is_sign = |c: char| !c.is_alphanumeric() && !is_combining_mark(c);
    piece.trim_start_matches(|c: char| !c.is_alphanumeric()).trim_end_matches(is_sign)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::settings::Unicode;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 2000, failure_persistence: None, ..Default::default() })]

        #[test]
        fn anchors_give_what_going_piece_by_piece_gives(
            text in "(de|Huur|[a1_]|x{40}|[ .,\n]| | |[éß½ﬁ’中\u{301}\u{ad}\u{a0}]){0,40}",
            folds_accents: bool,
            skips_single: bool,
        ) {
            let mut tokenizer =
                Tokenizer::new(Unicode::Nfkc, folds_accents).skipping_single_characters(skips_single);
            let mut tokens = Words::default();
            tokenizer.split(&text, &mut tokens);
            let mut quick = Locator::default();
            quick.locate(&text, &text, &tokens.spans, &mut tokenizer);
            let mut slow = Locator::default();
            slow.locate_pieces(&text, &text, 0..usize::MAX, &tokens.spans, &mut tokenizer);
            prop_assert_eq!(quick.sources, slow.sources);
        }
    }
}
