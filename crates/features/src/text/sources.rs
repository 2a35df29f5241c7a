//! Where in a text a term came from.

use std::ops::Range;

use super::kept::Abridged;
use super::words::Span;

/// No source is longer. That keeps it readable, and the work for each term constant.
const LONGEST_SOURCE_BYTES: usize = 80;

/// Finds the bytes of a document behind the terms of one passage.
pub(crate) struct SourceFinder<'a> {
    /// The whole document, with any dropped sections.
    text: &'a str,
    abridged: Option<&'a Abridged>,
    words: &'a [Span],
    /// By word: the bytes of `text` that it came from.
    sources: &'a [Range<usize>],
    /// The first word of the latest term. Terms come nearly in order, so the next is close by.
    cursor: usize,
}

impl<'a> SourceFinder<'a> {
    pub(super) fn new(
        text: &'a str,
        abridged: Option<&'a Abridged>,
        words: &'a [Span],
        sources: &'a [Range<usize>],
    ) -> Self {
        Self { text, abridged, words, sources, cursor: 0 }
    }

    /// The words that a term touches, or its own part of them if they are too long.
    pub fn source_of(&mut self, term: Span) -> Range<usize> {
        let first = self.first_word(term);
        let later_words = self.words[first + 1..].iter();
        let last = first + later_words.take_while(|word| word.start < term.end).count();
        let mut source =
            self.sources[first].start..self.sources[last].end.max(self.sources[first].end);
        if source.len() > LONGEST_SOURCE_BYTES {
            let start = self.text.floor_char_boundary(self.place_in_text(term.start, first));
            let end = self.place_in_text(term.end, last).clamp(start, start + LONGEST_SOURCE_BYTES);
            source = start..self.text.floor_char_boundary(end);
        }
        // A phrase may have a word on each side of a dropped section.
        let stretch = self.abridged.and_then(|abridged| abridged.kept.stretch_at(source.start));
        if let Some(stretch) = stretch {
            source.end = source.end.min(stretch.end);
        }
        source
    }

    /// The first word that ends after the term starts, or else the last word.
    fn first_word(&mut self, term: Span) -> usize {
        while self.cursor > 0 && self.words[self.cursor - 1].end > term.start {
            self.cursor -= 1;
        }
        while self.cursor + 1 < self.words.len() && self.words[self.cursor].end <= term.start {
            self.cursor += 1;
        }
        self.cursor
    }

    /// Normalising can change a word's length, so a place within it is found by proportion.
    fn place_in_text(&self, byte: u32, word: usize) -> usize {
        let source = &self.sources[word];
        let Span { start, end } = self.words[word];
        let within = u64::from(byte.clamp(start, end) - start);
        source.start + (within * source.len() as u64 / u64::from(end - start).max(1)) as usize
    }
}
