//! Finding a tagger's words in the text that they are said to come from.
//!
//! Only letters and digits are compared, without case and accents, because taggers respell
//! punctuation. Short differences are expected: contractions come back as other words.

use std::ops::Range;

use unicode_normalization::char::{decompose_compatible, is_combining_mark};

use crate::tagged::Tagged;

/// The letters that must agree to pick up the thread after a difference.
const PROBE: usize = 8;
/// After a difference, a word up to this long may match by chance, so it too needs a probe.
const SHORT_WORD: usize = 3;
/// How many letters ahead a probe is sought: further the longer the thread has been lost, up to a
/// limit that keeps the time linear.
const LEAST_REACH: usize = 64;
const REACH_FOR_LOST_LETTER: usize = 8;
const MOST_REACH: usize = 4096;
/// A difference up to this long may be a contraction and is not held against the tagger.
const FORGIVEN: usize = 10;
/// One letter in this many may lie in a longer difference.
const LETTERS_FOR_A_FAULT: usize = 25;
const QUOTED_CHARACTERS: usize = 40;

/// Where a tagger's words stop following their text.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum Misalignment {
    #[error("they part at {excerpt:?}")]
    Within { excerpt: String },
    #[error("the tagged words go on after its end")]
    AfterEnd,
}

/// Sets each word's span.
pub(crate) fn align(tagged: &mut Tagged, text: &str) -> Result<(), Misalignment> {
    let written = TextLetters::of(text);
    let said = WordLetters::of(tagged, written.letters.len());

    let mut search = Search { written: &written.letters, ..Search::default() };
    let mut spans: Vec<Range<u32>> = Vec::with_capacity(said.word_ends.len());
    let mut start = 0;
    for &end in &said.word_ends {
        let span = match search.next_word(&said.letters[start..], end - start) {
            Some(found) => written.bytes_of(found),
            None => {
                let here = spans.last().map_or(0, |span| span.end);
                here..here
            }
        };
        spans.push(span);
        start = end;
    }
    search.skip_to(written.letters.len());

    let size = written.letters.len().max(said.letters.len());
    let has_many_faults = search.faults * LETTERS_FOR_A_FAULT > size;
    let is_mostly_unmatched = search.matched * 2 < size;
    if has_many_faults || is_mostly_unmatched {
        return Err(written.misalignment_at(search.first_fault.unwrap_or(0), text));
    }
    tagged.set_spans(&spans);
    Ok(())
}

/// Visits each letter or digit, folded to one byte, with the bytes of its character.
fn for_each_letter(text: &str, mut visit: impl FnMut(u8, Range<u32>)) {
    for (at, character) in text.char_indices() {
        let span = at as u32..(at + character.len_utf8()) as u32;
        if character.is_ascii_alphanumeric() {
            visit(character.to_ascii_lowercase() as u8, span);
        } else if !character.is_ascii() && character.is_alphanumeric() {
            decompose_compatible(character, |part| {
                if part.is_alphanumeric() && !is_combining_mark(part) {
                    visit(part.to_lowercase().next().unwrap_or(part) as u8, span.clone());
                }
            });
        }
    }
}

struct TextLetters {
    letters: Vec<u8>,
    /// The bytes of the text that each letter comes from.
    spans: Vec<Range<u32>>,
}

impl TextLetters {
    fn of(text: &str) -> Self {
        let mut letters = Vec::with_capacity(text.len());
        let mut spans = Vec::with_capacity(text.len());
        for_each_letter(text, |letter, span| {
            letters.push(letter);
            spans.push(span);
        });
        Self { letters, spans }
    }

    fn bytes_of(&self, letters: Range<usize>) -> Range<u32> {
        self.spans[letters.start].start..self.spans[letters.end - 1].end
    }

    fn misalignment_at(&self, letter: usize, text: &str) -> Misalignment {
        let Some(span) = self.spans.get(letter) else { return Misalignment::AfterEnd };
        let rest = &text[span.start as usize..];
        Misalignment::Within { excerpt: rest.chars().take(QUOTED_CHARACTERS).collect() }
    }
}

/// The letters of a tagger's words, end to end. A contraction's first word has those of the whole.
struct WordLetters {
    letters: Vec<u8>,
    word_ends: Vec<usize>,
}

impl WordLetters {
    fn of(tagged: &Tagged, expected_letters: usize) -> Self {
        let mut letters = Vec::with_capacity(expected_letters);
        let mut word_ends = Vec::with_capacity(tagged.len());
        let mut in_contraction = false;
        for word in tagged.words() {
            in_contraction = !word.contraction.is_empty() || (in_contraction && word.is_joined);
            let spelling = if in_contraction { word.contraction } else { word.form };
            for_each_letter(spelling, |letter, _| letters.push(letter));
            word_ends.push(letters.len());
        }
        Self { letters, word_ends }
    }
}

/// Follows the words through the text. All numbers count letters.
#[derive(Default)]
struct Search<'a> {
    written: &'a [u8],
    /// The end of the last word that was found.
    cursor: usize,
    /// The tagger's letters since that word.
    lost: usize,
    matched: usize,
    /// The letters in differences that were not forgiven, and where the first of those starts.
    faults: usize,
    first_fault: Option<usize>,
}

impl Search<'_> {
    /// The place of the next word, which is the first `length` letters of what is left of `said`.
    fn next_word(&mut self, said: &[u8], length: usize) -> Option<Range<usize>> {
        let Some(start) = self.find(said, length) else {
            self.lost += length;
            return None;
        };
        self.skip_to(start);
        self.cursor += length;
        self.matched += length;
        Some(start..self.cursor)
    }

    fn find(&self, said: &[u8], length: usize) -> Option<usize> {
        if length == 0 {
            return None;
        }
        let rest = &self.written[self.cursor..];
        let is_trusted = self.lost == 0 || length > SHORT_WORD;
        if is_trusted && rest.starts_with(&said[..length]) {
            return Some(self.cursor);
        }
        let probe = &said[..length.max(PROBE).min(said.len())];
        let reach = (LEAST_REACH + REACH_FOR_LOST_LETTER * self.lost).min(MOST_REACH);
        let window = &rest[..(probe.len() + reach).min(rest.len())];
        memchr::memmem::find(window, probe).map(|skipped| self.cursor + skipped)
    }

    /// Ends a difference, if there was one.
    fn skip_to(&mut self, place: usize) {
        let difference = (place - self.cursor).max(self.lost);
        if difference > FORGIVEN {
            self.faults += difference;
            self.first_fault.get_or_insert(self.cursor);
        }
        self.cursor = place;
        self.lost = 0;
    }
}
