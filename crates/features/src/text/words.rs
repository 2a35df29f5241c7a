//! Words in one buffer, and the spans that point into it.

use std::ops::Range;

/// Spaces after the last word, so that whole registers can be loaded from any word's start.
pub(crate) const PADDING: usize = 64;
/// Nearly every word is shorter, and a copy of this fixed size needs no call.
const SHORT_WORD_BYTES: usize = 32;

/// A term's first byte and the byte after its last.
#[derive(Clone, Copy)]
pub(crate) struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    #[inline(always)]
    pub fn len(self) -> usize {
        (self.end - self.start) as usize
    }

    #[inline(always)]
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// Words in a buffer that starts with a space and ends with [`PADDING`].
#[derive(Default)]
pub(crate) struct Words {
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
        self.spans.push(Span { start, end: start + word.len() as u32 });
    }

    /// [`Self::push`] for a word in a padded buffer.
    #[inline]
    pub fn push_from(&mut self, padded: &[u8], word: Span) {
        if word.len() >= SHORT_WORD_BYTES {
            return self.push(&padded[word.range()]);
        }
        let start = self.bytes.len();
        let end = start + word.len();
        self.bytes.extend_from_slice(&padded[word.start as usize..][..SHORT_WORD_BYTES]);
        self.bytes[end] = b' ';
        self.bytes.truncate(end + 1);
        self.spans.push(Span { start: start as u32, end: end as u32 });
    }

    pub fn pad(&mut self) {
        self.bytes.extend_from_slice(&[b' '; PADDING]);
    }

    /// Makes way for more words.
    pub fn unpad(&mut self) {
        self.bytes.truncate(self.bytes.len() - PADDING);
    }

    pub fn text(&self, span: Span) -> &str {
        str::from_utf8(&self.bytes[span.range()]).expect("spans lie on character boundaries")
    }
}
