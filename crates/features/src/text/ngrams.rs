//! Where each family's terms lie among a passage's words.

use std::ops::Range;

use super::words::{Span, Words};
use crate::family::Family;
use crate::settings::VectorizeSettings;

/// Whether a family's terms reach past a word, so that words must be exactly one space apart.
pub(super) fn needs_single_spaces(family: Family) -> bool {
    matches!(family, Family::Phrases | Family::Characters)
}

/// A family's terms in a passage that follows `words_before` others. `ngrams` is a buffer for those that are not words.
pub(super) fn term_spans<'a>(
    settings: &VectorizeSettings,
    family: Family,
    words: &'a Words,
    words_before: usize,
    ngrams: &'a mut Vec<Span>,
) -> &'a [Span] {
    ngrams.clear();
    let left = settings.opening(family).map_or(usize::MAX, |all| all.saturating_sub(words_before));
    let opening = &words.spans[..words.spans.len().min(left)];
    match family {
        Family::Words => return &words.spans,
        Family::Lead => return &words.spans[..words.spans.len().min(settings.lead_words)],
        Family::Phrases => add_phrases(opening, settings.longest_phrase(), ngrams),
        Family::Characters => add_character_ngrams(&words.bytes, opening, settings, ngrams),
    }
    ngrams
}

fn add_phrases(words: &[Span], longest: usize, ngrams: &mut Vec<Span>) {
    for length in 2..=longest {
        let join = |phrase: &[Span]| Span { start: phrase[0].start, end: phrase[length - 1].end };
        ngrams.extend(words.windows(length).map(join));
    }
}

fn add_character_ngrams(
    bytes: &[u8],
    words: &[Span],
    settings: &VectorizeSettings,
    ngrams: &mut Vec<Span>,
) {
    let lengths = settings.character_lengths();
    // The spaces around a word count, so that beginnings and endings are terms of their own.
    let with_spaces = |first: &Span, last: &Span| first.start - 1..last.end + 1;
    if !settings.characters_cross_words {
        for word in words {
            add_ngrams_within(bytes, with_spaces(word, word), lengths, ngrams);
        }
    } else if let Some((first, last)) = words.first().zip(words.last()) {
        add_ngrams_within(bytes, with_spaces(first, last), lengths, ngrams);
    }
}

#[inline]
fn add_ngrams_within(bytes: &[u8], within: Range<u32>, lengths: &[usize], ngrams: &mut Vec<Span>) {
    let is_ascii = bytes[within.start as usize..within.end as usize].is_ascii();
    let boundaries =
        || (within.start..=within.end).filter(|&at| starts_character(bytes[at as usize]));
    for &length in lengths {
        if is_ascii {
            let length = length as u32;
            let ends = within.start + length..within.end + 1;
            ngrams.extend(ends.map(|end| Span { start: end - length, end }));
        } else {
            let ends = boundaries().skip(length);
            ngrams.extend(boundaries().zip(ends).map(|(start, end)| Span { start, end }));
        }
    }
}

/// In UTF-8, every later byte of a character is `10xxxxxx`.
#[inline(always)]
fn starts_character(byte: u8) -> bool {
    byte & 0b1100_0000 != 0b1000_0000
}
