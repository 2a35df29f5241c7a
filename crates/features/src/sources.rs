//! Where in a text a term came from.

use std::ops::Range;

use crate::tokenizer::Span;

/// No source is longer. That keeps it readable, and the work for each term constant.
const LONGEST_SOURCE_BYTES: usize = 80;

/// The bytes of `text` behind a term. Each of `words`, which the term lies among, came from the
/// bytes at its place in `sources`.
pub fn source_of(term: Span, words: &[Span], sources: &[Range<usize>], text: &str) -> Range<usize> {
    let first = words.partition_point(|word| word[1] <= term[0]).min(words.len() - 1);
    let last = words.partition_point(|word| word[0] < term[1]).saturating_sub(1).max(first);
    let whole_words = sources[first].start..sources[last].end.max(sources[first].end);
    if whole_words.len() <= LONGEST_SOURCE_BYTES {
        return whole_words;
    }
    let start = text.floor_char_boundary(place_in_text(term[0], words[first], &sources[first]));
    let end = place_in_text(term[1], words[last], &sources[last]);
    start..text.floor_char_boundary(end.clamp(start, start + LONGEST_SOURCE_BYTES))
}

/// Normalising can change a word's length, so a place within it is found by proportion.
fn place_in_text(byte: u32, [start, end]: Span, source: &Range<usize>) -> usize {
    let within = u64::from(byte.clamp(start, end) - start);
    source.start + (within * source.len() as u64 / u64::from(end - start).max(1)) as usize
}
