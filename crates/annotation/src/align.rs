//! Finding a tagger's words in the text that they are said to come from.
//!
//! Only letters and digits are compared, without case and accents, because taggers respell
//! punctuation. Short differences are expected: contractions come back as other words.

use std::ops::Range;

use unicode_normalization::char::{decompose_compatible, is_combining_mark};

use crate::Tagged;

/// The letters that must agree to pick up the thread after a difference.
const PROBE: usize = 8;
/// A difference up to this long may be a contraction and is not held against the tagger.
const FORGIVEN: usize = 10;

/// Visits each letter or digit, folded to one byte, with the bytes of its character.
fn letters(text: &str, mut visit: impl FnMut(u8, Range<u32>)) {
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

/// Sets each word's span, or says where the words stop following the text.
pub fn align(tagged: &mut Tagged, text: &str) -> Result<(), String> {
    let (mut written, mut places) =
        (Vec::with_capacity(text.len()), Vec::with_capacity(text.len()));
    letters(text, |letter, span| {
        written.push(letter);
        places.push(span);
    });
    let (mut said, mut ends, mut in_contraction) =
        (Vec::with_capacity(written.len()), Vec::new(), false);
    for word in tagged.words() {
        in_contraction = !word.contraction.is_empty() || (in_contraction && word.is_joined);
        letters(if in_contraction { word.contraction } else { word.form }, |letter, _| {
            said.push(letter)
        });
        ends.push(said.len());
    }

    let mut spans = Vec::with_capacity(ends.len());
    // `lost` counts the tagger's letters since the last word that was found.
    let (mut cursor, mut start, mut lost, mut matched, mut faults) = (0, 0, 0, 0, 0);
    let mut first_fault = None;
    let mut blame = |cursor: usize, skipped: usize, lost: usize| {
        if skipped.max(lost) > FORGIVEN {
            faults += skipped.max(lost);
            first_fault.get_or_insert(cursor);
        }
    };
    for end in ends {
        let word = &said[start..end];
        let found = if word.is_empty() {
            None
        } else if written[cursor..].starts_with(word) && (lost == 0 || word.len() > 3) {
            Some(cursor)
        } else {
            let probe = &said[start..said.len().min(end.max(start + PROBE))];
            let window = &written
                [cursor..written.len().min(cursor + probe.len() + (64 + 8 * lost).min(4096))];
            memchr::memmem::find(window, probe).map(|skipped| cursor + skipped)
        };
        match found {
            Some(at) => {
                blame(cursor, at - cursor, std::mem::take(&mut lost));
                (cursor, matched) = (at + word.len(), matched + word.len());
                spans.push(places[at].start..places[cursor - 1].end);
            }
            None => {
                lost += word.len();
                let here = spans.last().map_or(0, |span: &Range<u32>| span.end);
                spans.push(here..here);
            }
        }
        start = end;
    }
    blame(cursor, written.len() - cursor, lost);

    let size = written.len().max(said.len());
    if faults * 25 > size || matched * 2 < size {
        let at =
            places.get(first_fault.unwrap_or(0)).map_or(text.len(), |span| span.start as usize);
        let excerpt: String = text[at..].chars().take(40).collect();
        return Err(if excerpt.is_empty() {
            "the tagged words go on after its end".into()
        } else {
            format!("they part at {excerpt:?}")
        });
    }
    tagged.place(&spans);
    Ok(())
}
