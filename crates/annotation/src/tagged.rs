//! A tagged text, compact enough to hold an archive's worth on disk.

use std::ops::Range;

use crate::pos::Pos;

/// One word of a [`Tagged`] text.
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

/// The words of a text, in three columns that compress well and decode by copying. The columns are
/// stored as they are, so their layout is part of the format.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tagged {
    /// Each word's form, lemma, tag, chunk and contraction, end to end.
    pub(crate) strings: String,
    /// For each word the lengths of those five, then its class and flags.
    pub(crate) shapes: Vec<u8>,
    /// For each word the distance from the last word's end in four bytes, and its length in one.
    pub(crate) places: Vec<u8>,
    /// Where the last word ends in the document.
    pub(crate) end: u32,
}

const SHAPE_BYTES: usize = 6;
const PLACE_BYTES: usize = 5;
/// The bits of a shape's last byte.
const CLASS: u8 = 0x3f;
const JOINED: u8 = 0x40;
const STARTS_SENTENCE: u8 = 0x80;
/// In place of a lemma's length: the lemma is the form.
const AS_FORM: u8 = u8::MAX;
/// No word of any language is longer. What is, such as a ruled line, is cut here.
const LONGEST: usize = 254;

impl Tagged {
    /// The number of words.
    pub fn len(&self) -> usize {
        self.shapes.len() / SHAPE_BYTES
    }

    pub fn is_empty(&self) -> bool {
        self.shapes.is_empty()
    }

    /// A tagger that gives chunks gives one for every word.
    pub(crate) fn has_chunks(&self) -> bool {
        self.words().next().is_some_and(|word| !word.chunk.is_empty())
    }

    #[inline]
    pub fn push(&mut self, word: &Word) {
        let form = self.push_string(word.form);
        let lemma = if word.lemma == word.form { AS_FORM } else { self.push_string(word.lemma) };
        let tag = self.push_string(word.tag);
        let chunk = self.push_string(word.chunk);
        let contraction = self.push_string(word.contraction);
        let bits = word.pos as u8
            | (JOINED * u8::from(word.is_joined))
            | (STARTS_SENTENCE * u8::from(word.starts_sentence));
        self.shapes.extend_from_slice(&[form, lemma, tag, chunk, contraction, bits]);
        self.push_place(&word.span);
    }

    /// Returns the length that was kept.
    #[inline]
    fn push_string(&mut self, mut text: &str) -> u8 {
        if text.len() > LONGEST {
            text = &text[..text.floor_char_boundary(LONGEST)];
        }
        // Most are empty, and copying nothing is still a call.
        if !text.is_empty() {
            self.strings.push_str(text);
        }
        text.len() as u8
    }

    #[inline]
    fn push_place(&mut self, span: &Range<u32>) {
        let length = span.len().min(LONGEST) as u8;
        let [a, b, c, d] = span.start.wrapping_sub(self.end).to_le_bytes();
        self.places.extend_from_slice(&[a, b, c, d, length]);
        self.end = span.start + u32::from(length);
    }

    /// Replaces every word's span.
    pub(crate) fn set_spans(&mut self, spans: &[Range<u32>]) {
        self.places = Vec::with_capacity(spans.len() * PLACE_BYTES);
        self.end = 0;
        for span in spans {
            self.push_place(span);
        }
    }

    pub fn words(&self) -> impl Iterator<Item = Word<'_>> {
        let (shapes, _) = self.shapes.as_chunks();
        let (places, _) = self.places.as_chunks();
        let mut cursor = Cursor { strings: &self.strings, end: 0 };
        shapes.iter().zip(places).map(move |(shape, place)| cursor.next_word(shape, place))
    }
}

/// How far the words have been read.
struct Cursor<'a> {
    strings: &'a str,
    end: u32,
}

impl<'a> Cursor<'a> {
    #[inline]
    fn next_word(&mut self, shape: &[u8; SHAPE_BYTES], place: &[u8; PLACE_BYTES]) -> Word<'a> {
        let [form, lemma, tag, chunk, contraction, bits] = *shape;
        let [distance @ .., length] = *place;
        let start = self.end.wrapping_add(u32::from_le_bytes(distance));
        self.end = start.wrapping_add(length.into());
        let form = self.next_string(form);
        Word {
            form,
            lemma: if lemma == AS_FORM { form } else { self.next_string(lemma) },
            tag: self.next_string(tag),
            chunk: self.next_string(chunk),
            contraction: self.next_string(contraction),
            pos: Pos::ALL.get(usize::from(bits & CLASS)).copied().unwrap_or_default(),
            is_joined: bits & JOINED != 0,
            starts_sentence: bits & STARTS_SENTENCE != 0,
            span: start..self.end,
        }
    }

    #[inline]
    fn next_string(&mut self, length: u8) -> &'a str {
        let (text, rest) = self.strings.split_at_checked(length.into()).unwrap_or_default();
        self.strings = rest;
        text
    }
}
