//! An HTML page with unbalanced tags as one text, with the places of its tables' rows.

use html5gum::emitters::callback::{CallbackEmitter, CallbackEvent};
use html5gum::{Span, Tokenizer};

use super::html_tag::Tag;
use super::text_builder::TextBuilder;
use crate::limits;
use crate::refusal::Refusal;

/// Positions are bytes in its text, and a depth counts the tables around a place.
pub(super) struct Page {
    pub text: String,
    pub headings: Vec<Heading>,
    pub table_ends: Vec<TableEnd>,
}

/// The first cell of a table row, or the label of a field, which may name a field.
pub(super) struct Heading {
    pub start: usize,
    pub end: usize,
    pub depth: usize,
}

pub(super) struct TableEnd {
    pub position: usize,
    pub depth: usize,
    /// It is the end of a field's `div`, which no stray tag makes.
    pub ends_field: bool,
}

impl Page {
    pub fn parse(html: &str) -> Result<Self, Refusal> {
        let mut reader = PageReader::default();
        let mut tag = Tag::default();
        // The tokenizer stops at the first value that this returns.
        let mut emitter = CallbackEmitter::new(|event: CallbackEvent<'_>, _: Span<()>| {
            match event {
                CallbackEvent::OpenStartTag { name } => tag.begin(name),
                CallbackEvent::AttributeName { name } => tag.name_attribute(name),
                CallbackEvent::AttributeValue { value } => tag.give_value(value),
                CallbackEvent::CloseStartTag { self_closing } => reader.open(&tag, self_closing),
                CallbackEvent::EndTag { name } => reader.close(name),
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

    /// The ends of a heading's table or field, and of those around it, before `limit`.
    pub fn ends_after(&self, heading: &Heading, limit: usize) -> impl Iterator<Item = &TableEnd> {
        let passed = self.table_ends.partition_point(|end| end.position < heading.end);
        let in_reach = self.table_ends[passed..].iter().take_while(move |end| end.position < limit);
        let depth = heading.depth;
        in_reach.filter(move |end| end.depth <= depth)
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
    /// The element that is left out, and how many of its name are open.
    hidden: Option<(Vec<u8>, usize)>,
    open_divs: usize,
    /// How many of those lie around the label of the field in hand.
    divs_around_label: Option<usize>,
}

impl PageReader {
    fn open(&mut self, tag: &Tag, is_self_closing: bool) {
        match &mut self.hidden {
            Some((name, count)) => *count += usize::from(*name == tag.name && !is_self_closing),
            None if tag.is_left_out() && !is_self_closing => {
                self.hidden = Some((tag.name.clone(), 1))
            }
            None if tag.is_field_label && tag.name == b"div" => self.open_field(),
            None if tag.is_link_within_page => self.text.gap(),
            None => self.tag(&tag.name, true),
        }
    }

    fn close(&mut self, name: &[u8]) {
        match &mut self.hidden {
            Some((hidden, 1)) if hidden == name => self.hidden = None,
            Some((hidden, count)) => *count -= usize::from(hidden == name),
            None => self.tag(name, false),
        }
    }

    /// Sites made with Drupal put a field's label and its value side by side in one `div`.
    fn open_field(&mut self) {
        self.divs_around_label = Some(self.open_divs);
        self.open_divs += 1;
        let at = self.text.end_line();
        self.headings.push(Heading { start: at, end: at, depth: self.depth });
    }

    fn div_tag(&mut self, opens: bool) {
        let at = self.text.end_line();
        self.open_divs = if opens { self.open_divs + 1 } else { self.open_divs.saturating_sub(1) };
        let Some(around) = self.divs_around_label.filter(|_| !opens) else { return };
        if self.open_divs < around {
            self.table_ends.push(TableEnd { position: at, depth: self.depth, ends_field: true });
            self.divs_around_label = None;
        } else if let Some(label) = self.headings.last_mut().filter(|it| it.end == it.start) {
            label.end = at;
        }
    }

    fn tag(&mut self, name: &[u8], opens: bool) {
        match name {
            b"div" => self.div_tag(opens),
            b"table" | b"tr" | b"td" | b"th" => self.table_tag(name, opens),
            b"br" | b"p" | b"li" | b"ul" | b"ol" | b"dl" | b"dt" | b"dd" | b"hr" | b"h1"
            | b"h2" | b"h3" | b"h4" | b"h5" | b"h6" | b"blockquote" | b"pre" | b"center"
            | b"caption" | b"section" | b"article" | b"main" | b"header" | b"footer" | b"aside"
            | b"figure" | b"figcaption" | b"address" | b"details" | b"summary" | b"legend" => {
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
                self.table_ends.push(TableEnd {
                    position: at,
                    depth: self.depth,
                    ends_field: false,
                });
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
        if let (None, Ok(text)) = (&self.hidden, simdutf8::basic::from_utf8(bytes)) {
            // Lines are what separates descriptors.
            self.text.push_unbroken(text);
        }
    }
}
