//! An HTML page with unbalanced tags as one text, with the places of its tables' rows.

use html5gum::emitters::callback::{CallbackEmitter, CallbackEvent};
use html5gum::{Span, Tokenizer};

use super::text_builder::TextBuilder;
use crate::limits;
use crate::refusal::Refusal;

/// The last byte of a no-break space in UTF-8.
const NO_BREAK_SPACE_END: u8 = 0xa0;

/// Positions are bytes in its text, and a depth counts the tables around a place.
pub(super) struct Page {
    pub text: String,
    pub headings: Vec<Heading>,
    pub table_ends: Vec<TableEnd>,
}

/// The first cell of a table row, which may name a field.
pub(super) struct Heading {
    pub start: usize,
    pub end: usize,
    pub depth: usize,
}

pub(super) struct TableEnd {
    pub position: usize,
    pub depth: usize,
}

impl Page {
    pub fn parse(html: &str) -> Result<Self, Refusal> {
        let mut reader = PageReader::default();
        // The tokenizer stops at the first value that this returns.
        let mut emitter = CallbackEmitter::new(|event: CallbackEvent<'_>, _: Span<()>| {
            match event {
                CallbackEvent::OpenStartTag { name } => reader.tag(name, true),
                CallbackEvent::EndTag { name } => reader.tag(name, false),
                CallbackEvent::String { value } => reader.words(value),
                _ => {}
            }
            (reader.deepest > limits::NESTING).then_some(())
        });
        emitter.naively_switch_states(true);
        let stop = Tokenizer::new_with_emitter(html, emitter).next();
        if stop.is_some() {
            return Err(Refusal::too_deep());
        }
        let PageReader { text, headings, table_ends, .. } = reader;
        Ok(Self { text: text.finish(), headings, table_ends })
    }

    /// The text between two positions, trimmed.
    pub fn between(&self, start: usize, end: usize) -> &str {
        self.text.get(start..end.min(self.text.len())).unwrap_or_default().trim()
    }

    /// Where a heading's table ends, if it does so before `limit`.
    pub fn table_end(&self, heading: &Heading, limit: usize) -> Option<usize> {
        let passed = self.table_ends.partition_point(|end| end.position < heading.end);
        let mut in_reach = self.table_ends[passed..].iter().take_while(|end| end.position < limit);
        in_reach.find(|end| end.depth <= heading.depth).map(|end| end.position)
    }
}

#[derive(Default)]
struct PageReader {
    text: TextBuilder,
    headings: Vec<Heading>,
    table_ends: Vec<TableEnd>,
    depth: usize,
    deepest: usize,
    is_row_new: bool,
    is_heading_open: bool,
    is_hidden: bool,
}

impl PageReader {
    fn tag(&mut self, name: &[u8], opens: bool) {
        match name {
            b"script" | b"style" | b"title" => self.is_hidden = opens,
            b"table" | b"tr" | b"td" | b"th" => self.table_tag(name, opens),
            b"br" | b"p" | b"div" | b"li" | b"ul" | b"ol" | b"dl" | b"dt" | b"dd" | b"hr"
            | b"h1" | b"h2" | b"h3" | b"h4" | b"h5" | b"h6" | b"blockquote" | b"pre"
            | b"center" | b"caption" | b"section" | b"article" => {
                self.text.end_line();
            }
            b"img" => self.text.gap(),
            _ => {}
        }
    }

    fn table_tag(&mut self, name: &[u8], opens: bool) {
        let at = self.text.end_line();
        if self.is_heading_open
            && let Some(heading) = self.headings.last_mut()
        {
            heading.end = at;
        }
        self.is_heading_open = false;
        match name {
            b"table" if opens => {
                self.depth += 1;
                self.deepest = self.deepest.max(self.depth);
            }
            b"table" => {
                self.table_ends.push(TableEnd { position: at, depth: self.depth });
                self.depth = self.depth.saturating_sub(1);
            }
            b"tr" => self.is_row_new = true,
            _ if opens && self.is_row_new => {
                self.headings.push(Heading { start: at, end: at, depth: self.depth });
                self.is_heading_open = true;
                self.is_row_new = false;
            }
            _ => {}
        }
    }

    fn words(&mut self, bytes: &[u8]) {
        if self.is_hidden {
            return;
        }
        let Ok(text) = simdutf8::basic::from_utf8(bytes) else { return };
        // Only markup breaks lines, and lines are what separates descriptors.
        if memchr::memchr3(b'\n', b'\t', NO_BREAK_SPACE_END, bytes).is_some() {
            self.text.push(&text.replace(['\n', '\t', '\u{a0}'], " "));
        } else {
            self.text.push(text);
        }
    }
}
