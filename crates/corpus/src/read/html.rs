//! Pages saved from dgsi.pt: a table of field names and values, with unbalanced tags.

use html5gum::emitters::callback::{CallbackEmitter, CallbackEvent};
use html5gum::{Span, Tokenizer};
use serde_json::Value;

use super::Rules;
use super::fields::{Gathered, Role};
use super::text::TextBuilder;
use crate::record::Refusal;
use crate::{Record, SetAsideReason, limits};

const LONGEST_FIELD_NAME: usize = 80;

pub fn is_page(text: &str) -> bool {
    let head = &text[..text.floor_char_boundary(1024)];
    let has_page_tag = || {
        ["<html", "<!doctype html", "<table", "<body"]
            .iter()
            .any(|tag| head.to_ascii_lowercase().contains(tag))
    };
    !head.contains("<open-rechtspraak") && has_page_tag()
}

/// The first cell of a table row, which may name a field.
struct Heading {
    start: usize,
    end: usize,
    depth: usize,
}

/// A page as one text, with the places where fields may begin and end.
#[derive(Default)]
struct Page {
    text: TextBuilder,
    headings: Vec<Heading>,
    /// Where each table ends, and its depth.
    table_ends: Vec<(usize, usize)>,
    depth: usize,
    deepest: usize,
    row_is_new: bool,
    heading_is_open: bool,
    hidden: bool,
}

impl Page {
    fn tag(&mut self, name: &[u8], opens: bool) {
        match name {
            b"script" | b"style" | b"title" => self.hidden = opens,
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
        if let Some(heading) = self.headings.last_mut().filter(|_| self.heading_is_open) {
            heading.end = at;
        }
        self.heading_is_open = false;
        match (name, opens) {
            (b"table", true) => {
                self.depth += 1;
                self.deepest = self.deepest.max(self.depth);
            }
            (b"table", false) => {
                self.table_ends.push((at, self.depth));
                self.depth = self.depth.saturating_sub(1);
            }
            (b"tr", _) => self.row_is_new = true,
            (_, true) if std::mem::take(&mut self.row_is_new) => {
                self.headings.push(Heading { start: at, end: at, depth: self.depth });
                self.heading_is_open = true;
            }
            _ => {}
        }
    }

    fn words(&mut self, bytes: &[u8]) {
        let Some(text) = simdutf8::basic::from_utf8(bytes).ok().filter(|_| !self.hidden) else {
            return;
        };
        // Only markup breaks lines, and lines are what separates descriptors.
        if memchr::memchr3(b'\n', b'\t', 0xa0, bytes).is_none() {
            return self.text.push(text);
        }
        self.text.push(&text.replace(['\n', '\t', '\u{a0}'], " "));
    }
}

pub fn parse(html: &str, rules: &Rules) -> Result<Record, Refusal> {
    let mut page = Page::default();
    let mut emitter = CallbackEmitter::new(|event: CallbackEvent<'_>, _: Span<()>| -> Option<()> {
        match event {
            CallbackEvent::OpenStartTag { name } => page.tag(name, true),
            CallbackEvent::EndTag { name } => page.tag(name, false),
            CallbackEvent::String { value } => page.words(value),
            _ => {}
        }
        (page.deepest > limits::NESTING).then_some(())
    });
    emitter.naively_switch_states(true);
    if Tokenizer::new_with_emitter(html, emitter).next().is_some() {
        return Err(Refusal::new(SetAsideReason::OverLimit, limits::too_deep()));
    }
    let text = page.text.finish();
    let part =
        |start: usize, end: usize| text.get(start..end.min(text.len())).unwrap_or_default().trim();

    let mut fields = Vec::<(&Heading, _)>::new();
    let mut seen = Vec::new();
    for heading in
        page.headings.iter().filter(|heading| heading.end - heading.start < LONGEST_FIELD_NAME)
    {
        let name = part(heading.start, heading.end);
        let field = rules.fields.find(name);
        let is_new = field.is_some_and(|field| !seen.contains(&field));
        let starts_field = match (fields.first(), fields.last()) {
            (Some((first, _)), _) if heading.depth <= first.depth => is_new || name.ends_with(':'),
            // A table inside the decision is part of it. One left open earlier hides no field.
            (_, Some((_, last))) => is_new && name.ends_with(':') && !is_role(*last, Role::Text),
            _ => is_new,
        };
        if starts_field {
            fields.push((heading, field));
            seen.extend(field.filter(|_| is_new));
        }
    }
    let names = fields.iter().map(|(heading, _)| part(heading.start, heading.end));
    rules.census.note(names.map(|name| name.trim_end_matches(':')));
    if fields.is_empty() {
        return Err(Refusal::corrupt(
            "it is not a page of dgsi.pt: no table row names a known field; name them with --text-field and --label-field",
        ));
    }

    let mut gathered = Gathered::default();
    for (at, &(heading, field)) in fields.iter().enumerate() {
        let Some(field) = field else { continue };
        let next = fields.get(at + 1).map_or(text.len(), |(next, _)| next.start);
        let later =
            &page.table_ends[page.table_ends.partition_point(|&(end, _)| end < heading.end)..];
        // A stray </table> must not cut a decision short, so its text runs on to the next field.
        let table_end = later
            .iter()
            .take_while(|&&(end, _)| end < next)
            .find(|&&(_, depth)| depth <= heading.depth);
        let end = table_end.filter(|_| field.role != Role::Text).map_or(next, |&(end, _)| end);
        gathered.offer(field, Value::from(part(heading.end, end)));
    }
    if let (Some(link), Some(field)) = (database_link(html), rules.fields.find("url")) {
        gathered.offer(field, Value::from(link));
    } else if let Some(field) = rules.fields.find("court") {
        gathered.offer(field, Value::from(part(0, fields[0].0.start).lines().next_back()));
    }
    gathered.into_record(1, rules.settings)
}

fn is_role(field: Option<super::fields::Field>, role: Role) -> bool {
    field.is_some_and(|field| field.role == role)
}

/// The first link into a database, such as `/jstj.nsf`, which names the court.
fn database_link(html: &str) -> Option<&str> {
    let end = memchr::memmem::find(html.as_bytes(), b".nsf")?;
    Some(&html[html[..end].rfind('/')?..end + 4])
}
