//! A tagged text, compact enough to hold an archive's worth on disk.

use std::ops::Range;

use bincode::{Decode, Encode};

use crate::Pos;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Word<'a> {
    pub form: &'a str,
    pub lemma: &'a str,
    pub pos: Pos,
    /// The tagger's own tag.
    pub tag: &'a str,
    pub chunk: &'a str,
    /// On the first word of a contraction, how the whole is written: "das" for "de" and "as".
    pub contraction: &'a str,
    /// A later word of a contraction.
    pub is_joined: bool,
    pub starts_sentence: bool,
    /// Its bytes in the document; empty where the tagger rewrote the text.
    pub span: Range<u32>,
}

/// Words lie in three columns, which compress well and decode by copying.
#[derive(Clone, Debug, Default, PartialEq, Encode, Decode)]
pub struct Tagged {
    /// Each word's form, lemma, tag, chunk and contraction, end to end.
    strings: String,
    /// For each word the lengths of those five, then its class and flags.
    shapes: Vec<u8>,
    /// For each word the distance from the last word's end, and its length.
    places: Vec<u8>,
    end: u32,
}

const SHAPE_BYTES: usize = 6;
const PLACE_BYTES: usize = 5;
const JOINED: u8 = 0x40;
const STARTS_SENTENCE: u8 = 0x80;
/// In place of a lemma's length: the lemma is the form.
const AS_FORM: u8 = u8::MAX;
/// No word of any language is longer. What is, such as a ruled line, is cut here.
const LONGEST: usize = 254;

impl Tagged {
    pub fn len(&self) -> usize {
        self.shapes.len() / SHAPE_BYTES
    }

    pub fn is_empty(&self) -> bool {
        self.shapes.is_empty()
    }

    #[inline]
    pub fn push(&mut self, word: &Word) {
        let mut add = |text: &str| {
            let text = if text.len() > LONGEST {
                &text[..text.floor_char_boundary(LONGEST)]
            } else {
                text
            };
            if !text.is_empty() {
                self.strings.push_str(text);
            }
            text.len() as u8
        };
        let flags = (JOINED * u8::from(word.is_joined))
            | (STARTS_SENTENCE * u8::from(word.starts_sentence));
        let shape = [
            add(word.form),
            if word.lemma == word.form { AS_FORM } else { add(word.lemma) },
            add(word.tag),
            add(word.chunk),
            add(word.contraction),
            word.pos as u8 | flags,
        ];
        self.shapes.extend_from_slice(&shape);
        self.push_place(&word.span);
    }

    #[inline]
    fn push_place(&mut self, span: &Range<u32>) {
        let length = span.len().min(LONGEST) as u8;
        let [a, b, c, d] = span.start.wrapping_sub(self.end).to_le_bytes();
        self.places.extend_from_slice(&[a, b, c, d, length]);
        self.end = span.start + u32::from(length);
    }

    /// Replaces every word's span.
    pub(crate) fn place(&mut self, spans: &[Range<u32>]) {
        (self.places, self.end) = (Vec::with_capacity(spans.len() * PLACE_BYTES), 0);
        spans.iter().for_each(|span| self.push_place(span));
    }

    pub fn words(&self) -> impl Iterator<Item = Word<'_>> {
        let (mut rest, mut end) = (self.strings.as_str(), 0u32);
        let shapes = self.shapes.as_chunks::<SHAPE_BYTES>().0;
        shapes.iter().zip(self.places.as_chunks::<PLACE_BYTES>().0).map(
            move |(shape, &[a, b, c, d, length])| {
                let mut take = |length: u8| {
                    let text;
                    (text, rest) = rest.split_at_checked(length.into()).unwrap_or_default();
                    text
                };
                let start = end.wrapping_add(u32::from_le_bytes([a, b, c, d]));
                end = start.wrapping_add(length.into());
                let form = take(shape[0]);
                Word {
                    form,
                    lemma: if shape[1] == AS_FORM { form } else { take(shape[1]) },
                    tag: take(shape[2]),
                    chunk: take(shape[3]),
                    contraction: take(shape[4]),
                    pos: Pos::ALL.get(usize::from(shape[5] & 0x3f)).copied().unwrap_or_default(),
                    is_joined: shape[5] & JOINED != 0,
                    starts_sentence: shape[5] & STARTS_SENTENCE != 0,
                    span: start..end,
                }
            },
        )
    }
}
