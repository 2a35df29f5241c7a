//! Normalised, lower-cased words: runs of letters, digits and underscores, as in scikit-learn.
//!
//! One SIMD sweep rewrites a text so that everything but words is a space; a second finds the words.

use fearless_simd::{dispatch, prelude::*, u8x32, u8x64};
use lexcat_corpus::fold_accents;
use lexcat_svm::simd;
use unicode_normalization::char::{canonical_combining_class, is_combining_mark};
use unicode_normalization::{IsNormalized, UnicodeNormalization, is_nfc_quick};

use crate::Unicode;

/// Spaces after the last word, so that whole registers can be loaded from any word's start.
pub const PADDING: usize = 64;

/// A term's first byte and the byte after its last.
pub type Span = [u32; 2];

/// Words in a buffer that starts with a space and ends with [`PADDING`].
#[derive(Default)]
pub struct Words {
    pub bytes: Vec<u8>,
    pub spans: Vec<Span>,
}

impl Words {
    pub fn clear(&mut self) {
        self.spans.clear();
        self.bytes.clear();
        self.bytes.push(b' ');
    }

    /// Appends a word and one space, so that neighbouring words form a phrase.
    #[inline]
    pub fn push(&mut self, word: &[u8]) {
        let start = self.bytes.len() as u32;
        self.bytes.extend_from_slice(word);
        self.bytes.push(b' ');
        self.spans.push([start, start + word.len() as u32]);
    }

    /// [`Self::push`] for a word in a padded buffer: a copy of fixed size needs no call.
    #[inline]
    pub fn push_from(&mut self, padded: &[u8], [start, end]: Span) {
        let (at, length) = (self.bytes.len(), (end - start) as usize);
        if length >= 32 {
            return self.push(&padded[start as usize..end as usize]);
        }
        self.bytes.extend_from_slice(&padded[start as usize..][..32]);
        self.bytes[at + length] = b' ';
        self.bytes.truncate(at + length + 1);
        self.spans.push([at as u32, (at + length) as u32]);
    }

    pub fn pad(&mut self) {
        self.bytes.extend_from_slice(&[b' '; PADDING]);
    }

    pub fn text(&self, [start, end]: Span) -> &str {
        str::from_utf8(&self.bytes[start as usize..end as usize])
            .expect("spans lie on character boundaries")
    }
}

/// What a character beyond ASCII becomes.
#[derive(Clone, Default)]
struct Rewrite {
    character: char,
    text: String,
    /// It depends on its neighbours, as a combining accent or a Greek capital sigma does.
    needs_context: bool,
}

pub struct Tokenizer {
    unicode: Unicode,
    folds_accents: bool,
    /// The latest character for each remainder of its code.
    rewrites: Vec<Rewrite>,
    edges: Vec<u32>,
}

impl Tokenizer {
    pub fn new(unicode: Unicode, folds_accents: bool) -> Self {
        Self { unicode, folds_accents, rewrites: vec![Rewrite::default(); 1024], edges: Vec::new() }
    }

    /// Fills `words`, without those of one character if `skips_single`.
    pub fn split(&mut self, text: &str, skips_single: bool, words: &mut Words) {
        dispatch!(simd::level(), simd => {
            if !self.rewrite(simd, text, false, words) {
                self.rewrite(simd, &self.normalise(text), true, words);
            }
            words.pad();
            self.find(simd, skips_single, words);
        });
    }

    /// Whether a character parts words wherever it stands.
    pub fn separates(&mut self, character: char) -> bool {
        if character.is_ascii() {
            return !character.is_ascii_alphanumeric() && character != '_';
        }
        let rewrite = self.remembered_rewrite(character);
        rewrite.text == " " && !rewrite.needs_context
    }

    #[inline(always)]
    fn remembered_rewrite(&mut self, character: char) -> &Rewrite {
        let slot = character as usize % self.rewrites.len();
        if self.rewrites[slot].character != character {
            self.rewrites[slot] = self.rewrite_of(character);
        }
        &self.rewrites[slot]
    }

    fn normalise(&self, text: &str) -> String {
        let is_visible =
            |c: &char| !matches!(c, '\u{ad}' | '\u{200b}'..='\u{200d}' | '\u{2060}' | '\u{feff}');
        let normal: String = match self.unicode {
            Unicode::Nfc => text.nfc().collect(),
            Unicode::Nfkc => text.chars().filter(is_visible).nfkc().collect(),
        };
        normal.to_lowercase()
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
        let (bytes, mut at) = (text.as_bytes(), 0);
        while at < bytes.len() {
            let rest = &bytes[at..];
            let chunk = rest
                .first_chunk()
                .copied()
                .unwrap_or_else(|| std::array::from_fn(|i| rest.get(i).copied().unwrap_or(b' ')));
            let chunk = u8x32::load_array(simd, chunk);
            let lower = chunk | 0x20;
            let is_kept = (chunk - b'0').simd_lt(10) | chunk.simd_eq(b'_');
            let other = is_kept.select(chunk, u8x32::splat(simd, b' '));
            words
                .bytes
                .extend_from_slice(&(lower - b'a').simd_lt(26).select(lower, other).to_array());
            let beyond_ascii = chunk.simd_ge(0x80).to_bitmask();
            if beyond_ascii == 0 {
                at += 32;
                continue;
            }
            let ascii = beyond_ascii.trailing_zeros() as usize;
            words.bytes.truncate(words.bytes.len() - 32 + ascii);
            at += ascii;
            for character in text[at..].chars().take_while(|character| !character.is_ascii()) {
                let rewrite = self.remembered_rewrite(character);
                if rewrite.needs_context && !is_normal {
                    return false;
                }
                words.bytes.extend(rewrite.text.bytes());
                at += character.len_utf8();
            }
        }
        true
    }

    #[cold]
    fn rewrite_of(&self, character: char) -> Rewrite {
        let mut text = self.normalise(character.encode_utf8(&mut [0; 4]));
        if self.folds_accents {
            text = fold_accents(&text);
        }
        // In scripts beyond Latin, marks are part of the spelling.
        let is_kept =
            |c: char| c.is_alphanumeric() || c == '_' || (c > '\u{36f}' && is_combining_mark(c));
        let combines = canonical_combining_class(character) != 0
            || is_nfc_quick([character].into_iter()) == IsNormalized::Maybe;
        Rewrite {
            character,
            text: text.chars().map(|c| if is_kept(c) { c } else { ' ' }).collect(),
            needs_context: combines || character == 'Σ',
        }
    }

    #[inline(always)]
    fn find<S: Simd>(&mut self, simd: S, skips_single: bool, words: &mut Words) {
        if self.edges.len() < words.bytes.len() + 64 {
            self.edges.resize(words.bytes.len() + 64, 0);
        }
        let (mut count, mut inside) = (0, 0);
        for (chunk, offset) in words.bytes.as_chunks::<64>().0.iter().zip((0..).step_by(64)) {
            let in_word = u8x64::load_array_ref(simd, chunk).simd_ne(b' ').to_bitmask();
            let mut edges = in_word ^ (in_word << 1 | inside);
            inside = in_word >> 63;
            let found = edges.count_ones() as usize;
            // Eight at a time, needed or not, spares the branch predictor.
            for eight in self.edges[count..][..found.next_multiple_of(8)].as_chunks_mut::<8>().0 {
                for edge in eight {
                    *edge = offset + edges.trailing_zeros();
                    edges &= edges.wrapping_sub(1);
                }
            }
            count += found;
        }
        words.spans.extend_from_slice(self.edges[..count].as_chunks().0);
        if skips_single {
            let mut kept = 0;
            for at in 0..words.spans.len() {
                let [start, end] = words.spans[at];
                words.spans[kept] = [start, end];
                kept +=
                    usize::from(end - start > words.bytes[start as usize].leading_ones().max(1));
            }
            words.spans.truncate(kept);
        }
    }
}
