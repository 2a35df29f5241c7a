//! Which characters a font's codes stand for, and how wide they are.

use std::cell::RefCell;
use std::rc::Rc;

use foldhash::HashMap;
use lopdf::{Dictionary, Document, Encoding, Object};
use unicode_normalization::UnicodeNormalization;

use crate::limits;

/// Widths are in thousandths of the font's size.
const UNITS: f32 = 0.001;
/// The fourteen standard fonts need not state their widths.
const USUAL_WIDTH: f32 = 500.0;
const LIGATURES: std::ops::RangeInclusive<char> = '\u{fb00}'..='\u{fb06}';

pub(super) struct Glyph {
    pub text: String,
    /// As a share of the font's size.
    pub width: f32,
}

pub(super) struct Font<'a> {
    encoding: Option<Encoding<'a>>,
    pub code_bytes: usize,
    /// Sorted runs of codes, each with its first code, its last code and their width.
    widths: Vec<(u32, u32, f32)>,
    other_width: f32,
    scale: f32,
    glyphs: RefCell<HashMap<u32, Rc<Glyph>>>,
}

impl<'a> Font<'a> {
    pub fn new(font: &'a Dictionary, document: &'a Document) -> Self {
        let get = |holder: &'a Dictionary, key: &[u8]| holder.get_deref(key, document).ok();
        let array = |holder, key: &[u8]| get(holder, key)?.as_array().ok();
        let number = |holder, key: &[u8]| get(holder, key)?.as_float().ok();
        let descendant = array(font, b"DescendantFonts").and_then(|all| all.first());
        let descendant = descendant.and_then(|it| resolved(it, document).as_dict().ok());

        let mut widths = Vec::new();
        let other_width = if let Some(descendant) = descendant {
            add_runs(array(descendant, b"W").map_or(&[], |it| it), document, &mut widths);
            number(descendant, b"DW").unwrap_or(1.0 / UNITS)
        } else {
            let first = number(font, b"FirstChar").unwrap_or(0.0) as u32;
            add_each(first, array(font, b"Widths").map_or(&[], |it| it), document, &mut widths);
            USUAL_WIDTH
        };
        widths.sort_by_key(|&(first, ..)| first);
        let encoding = font.get_font_encoding_with_limit(document, limits::DOCUMENT_BYTES).ok();
        let fits =
            |it: &Encoding| descendant.is_none() || !matches!(it, Encoding::OneByteEncoding(_));
        let own_scale = array(font, b"FontMatrix").and_then(|it| it.first()?.as_float().ok());
        Self {
            encoding: encoding.filter(fits),
            code_bytes: if descendant.is_some() { 2 } else { 1 },
            widths,
            other_width,
            scale: own_scale.unwrap_or(UNITS),
            glyphs: RefCell::default(),
        }
    }

    pub fn glyph(&self, bytes: &[u8]) -> Rc<Glyph> {
        let code = bytes.iter().fold(0, |code, &byte| code << 8 | u32::from(byte));
        let new = || Rc::new(Glyph { text: self.text_of(bytes), width: self.width_of(code) });
        self.glyphs.borrow_mut().entry(code).or_insert_with(new).clone()
    }

    fn text_of(&self, bytes: &[u8]) -> String {
        let decoded = self.encoding.as_ref().and_then(|it| it.bytes_to_string(bytes).ok());
        let text = decoded.unwrap_or_else(|| char::REPLACEMENT_CHARACTER.into());
        let text = text.replace(char::is_whitespace, " ").replace(char::is_control, "");
        if text.contains(|it| LIGATURES.contains(&it)) { text.nfkc().collect() } else { text }
    }

    fn width_of(&self, code: u32) -> f32 {
        let begun = self.widths.partition_point(|&(first, ..)| first <= code);
        let run = self.widths[..begun].last().filter(|&&(_, last, _)| code <= last);
        self.scale * run.map_or(self.other_width, |&(.., width)| width)
    }
}

pub(super) fn resolved<'a>(object: &'a Object, document: &'a Document) -> &'a Object {
    document.dereference(object).map_or(object, |(_, target)| target)
}

fn add_each(first: u32, listed: &[Object], document: &Document, widths: &mut Vec<(u32, u32, f32)>) {
    for (code, width) in (first..=u16::MAX.into()).zip(listed) {
        widths.push((code, code, resolved(width, document).as_float().unwrap_or(USUAL_WIDTH)));
    }
}

/// Each is `first [width ...]` or `first last width`.
fn add_runs(runs: &[Object], document: &Document, widths: &mut Vec<(u32, u32, f32)>) {
    let mut items = runs.iter().map(|item| resolved(item, document));
    let code = |item: &Object| item.as_float().unwrap_or(0.0) as u32;
    while let (Some(first), Some(second)) = (items.next(), items.next()) {
        if widths.len() > u16::MAX.into() {
            return;
        } else if let Ok(listed) = second.as_array() {
            add_each(code(first), listed, document, widths);
        } else if let Some(Ok(width)) = items.next().map(Object::as_float) {
            widths.push((code(first), code(second), width));
        }
    }
}
