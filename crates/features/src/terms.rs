//! A list of terms in one buffer.

use std::ops::Range;

use crate::layout::range_at;
use crate::text::words::Span;

/// Far enough below the 32-bit offsets and the 28-bit numbers of stored rows for one more block.
const MOST_BYTES: usize = 3 << 30;
const MOST_TERMS: usize = 200_000_000;

/// Terms in the order of their numbers.
#[derive(Clone, Debug, Default)]
pub struct Terms {
    pub(crate) bytes: Vec<u8>,
    pub(crate) ends: Vec<u32>,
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

    pub(crate) fn span(&self, number: usize) -> Span {
        let Range { start, end } = range_at(&self.ends, number);
        Span { start, end }
    }

    pub fn bytes(&self, number: usize) -> &[u8] {
        &self.bytes[self.span(number).range()]
    }

    pub fn get(&self, number: usize) -> &str {
        str::from_utf8(self.bytes(number)).unwrap_or_default()
    }

    /// Whether the terms of another block are sure to fit.
    pub(crate) fn has_room(&self) -> bool {
        self.bytes.len() < MOST_BYTES && self.len() < MOST_TERMS
    }
}
