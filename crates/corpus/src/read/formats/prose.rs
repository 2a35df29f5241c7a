//! The running text of an XML document, by a table of what its elements are.

use quick_xml::events::BytesStart;

use super::text_builder::TextBuilder;
use super::xml::Visitor;
use crate::refusal::Refusal;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Element {
    /// It begins and ends a line.
    Block,
    /// It may lie inside a word.
    Inline,
    /// An empty one that stands for a character.
    Character(&'static str),
    /// It keeps the words on either side apart.
    Gap,
    /// Its text goes to the end, so that it does not cut a sentence.
    Note,
    /// With all that is in it.
    Hidden,
}

pub(super) struct Prose {
    element: fn(&str) -> Element,
    /// If only one kind of element holds text.
    holder: Option<&'static str>,
    is_in_holder: bool,
    body: TextBuilder,
    notes: TextBuilder,
    open_notes: usize,
    /// The open elements from the outermost hidden one on.
    hidden_depth: usize,
}

impl Prose {
    pub fn new(element: fn(&str) -> Element, holder: Option<&'static str>) -> Self {
        Self {
            element,
            holder,
            is_in_holder: false,
            body: TextBuilder::default(),
            notes: TextBuilder::default(),
            open_notes: 0,
            hidden_depth: 0,
        }
    }

    fn builder(&mut self) -> &mut TextBuilder {
        if self.open_notes > 0 { &mut self.notes } else { &mut self.body }
    }

    pub fn finish(mut self) -> String {
        self.body.end_line();
        self.body.push(&self.notes.finish());
        self.body.finish()
    }
}

impl Visitor for Prose {
    fn open(&mut self, name: &str, _: &BytesStart) -> Result<(), Refusal> {
        self.is_in_holder = Some(name) == self.holder;
        match (self.element)(name) {
            _ if self.hidden_depth > 0 => self.hidden_depth += 1,
            Element::Hidden => self.hidden_depth = 1,
            Element::Block => _ = self.builder().end_line(),
            Element::Character(character) => self.builder().push(character),
            Element::Gap => self.builder().gap(),
            Element::Note => {
                self.builder().gap();
                self.open_notes += 1;
                self.notes.end_line();
            }
            Element::Inline => {}
        }
        Ok(())
    }

    fn close(&mut self, name: &str) {
        self.is_in_holder = false;
        match (self.element)(name) {
            _ if self.hidden_depth > 0 => self.hidden_depth -= 1,
            Element::Block => _ = self.builder().end_line(),
            Element::Gap => self.builder().gap(),
            Element::Note => self.open_notes -= 1,
            _ => {}
        }
    }

    fn text(&mut self, text: &str) {
        if self.hidden_depth == 0 && (self.holder.is_none() || self.is_in_holder) {
            self.builder().push_unbroken(text);
        }
    }
}
