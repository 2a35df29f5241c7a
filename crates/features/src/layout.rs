//! Which documents each block of counts holds, and how long they are.

use std::ops::Range;

#[derive(Default)]
pub(crate) struct Layout {
    /// Every family's blocks end at the same documents.
    pub block_ends: Vec<u32>,
    /// By document: outside sections of weight 0, but before any word is dropped.
    pub lengths_in_words: Vec<u32>,
}

/// The range of one item, among items that lie end to end.
#[inline]
pub(crate) fn range_at(ends: &[u32], item: usize) -> Range<u32> {
    let start = if item == 0 { 0 } else { ends[item - 1] };
    start..ends[item]
}
