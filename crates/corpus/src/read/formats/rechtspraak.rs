//! Rulings as the Rechtspraak open-data service returns them.

use std::borrow::Cow;

use quick_xml::events::BytesStart;

use super::text_builder::TextBuilder;
use super::xml::{self, Visitor};
use crate::record::Record;
use crate::refusal::Refusal;
use crate::settings::IngestSettings;
use crate::text::{SECTION_ROLES, Section};
use crate::written_date::WrittenDate;

const ROOT_DEPTH: usize = 1;
const PART_DEPTH: usize = 2;

/// The children of the root that matter.
#[derive(Clone, Copy, PartialEq)]
enum Part {
    Other,
    Metadata,
    Summary,
    Body,
}

struct OpenSection {
    role: String,
    start: u32,
    depth: usize,
}

/// A ruling as far as it has been read.
struct Ruling<'a> {
    settings: &'a IngestSettings,
    record: Record,
    depth: usize,
    part: Part,
    body: TextBuilder,
    summary: TextBuilder,
    /// The text of the metadata element in hand.
    value: String,
    /// Sections within it are part of it.
    section: Option<OpenSection>,
}

pub(in crate::read) fn parse(xml: &str, settings: &IngestSettings) -> Result<Record, Refusal> {
    let mut ruling = Ruling {
        settings,
        record: Record::default(),
        depth: 0,
        part: Part::Other,
        body: TextBuilder::with_capacity(xml.len()),
        summary: TextBuilder::default(),
        value: String::new(),
        section: None,
    };
    xml::walk(xml, &mut ruling)?;
    ruling.finish()
}

impl Visitor for Ruling<'_> {
    fn open(&mut self, name: &str, tag: &BytesStart) -> Result<(), Refusal> {
        self.depth += 1;
        self.value.clear();
        match (self.depth, name) {
            (ROOT_DEPTH, _) => self.check_root(name)?,
            (PART_DEPTH, "RDF") => self.part = Part::Metadata,
            (PART_DEPTH, "inhoudsindicatie") => self.part = Part::Summary,
            (PART_DEPTH, "uitspraak" | "conclusie") => self.part = Part::Body,
            _ => {}
        }
        self.boundary(name);
        if self.part == Part::Body
            && self.section.is_none()
            && let Some(role) = section_role(name, tag)
        {
            let start = self.body.position() as u32;
            self.section = Some(OpenSection { role: role.into_owned(), start, depth: self.depth });
        }
        Ok(())
    }

    fn close(&mut self, name: &str) {
        self.boundary(name);
        let closed = self.section.take_if(|section| section.depth == self.depth);
        if let Some(OpenSection { role, start, .. }) = closed {
            self.record.sections.push(Section { role, start, end: self.body.position() as u32 });
        }
        if self.part == Part::Metadata {
            self.keep_metadata(name);
        }
        self.depth -= 1;
        if self.depth == ROOT_DEPTH {
            self.part = Part::Other;
        }
    }

    fn text(&mut self, text: &str) {
        match self.builder() {
            Some(builder) => builder.push(text),
            None => self.value.push_str(text),
        }
    }

    fn empty(&mut self, name: &str, _: &BytesStart) -> Result<(), Refusal> {
        self.boundary(name);
        Ok(())
    }

    fn instruction(&mut self, target: &str) {
        if target == "linebreak" {
            self.boundary(target);
        }
    }
}

impl Ruling<'_> {
    fn builder(&mut self) -> Option<&mut TextBuilder> {
        match self.part {
            Part::Body => Some(&mut self.body),
            Part::Summary => Some(&mut self.summary),
            Part::Metadata | Part::Other => None,
        }
    }

    /// Most elements begin or end a line. Some lie within a word, and some between words.
    fn boundary(&mut self, element: &str) {
        let Some(builder) = self.builder() else { return };
        match element {
            "emphasis" | "subscript" | "superscript" | "link" | "foreignphrase" => {}
            "footnote-ref" | "inlinemediaobject" | "imageobject" | "imagedata" | "quote" => {
                builder.gap()
            }
            _ => {
                builder.end_line();
            }
        }
    }

    fn check_root(&self, name: &str) -> Result<(), Refusal> {
        if !self.record.id.is_empty() {
            return Err(Refusal::corrupt(
                "it holds several rulings end to end; give each as a file of its own, or zip them",
            ));
        }
        if name != "open-rechtspraak" {
            return Err(Refusal::corrupt(format!(
                "it is not a ruling: its root is <{name}>, not <open-rechtspraak> or <akomaNtoso>"
            )));
        }
        Ok(())
    }

    /// The first id and date count, the latest change, and every law area.
    fn keep_metadata(&mut self, element: &str) {
        let record = &mut self.record;
        let value = self.value.trim();
        match element {
            "identifier" if record.id.is_empty() => record.id = value.to_owned(),
            "date" if record.date.is_none() => {
                record.date = WrittenDate::parse(value, self.settings.date_order)
            }
            "modified" if record.modified.as_deref() < Some(value) => {
                record.modified = Some(value.to_owned())
            }
            "subject" => record.add_label_path(value),
            _ => {}
        }
    }

    fn finish(mut self) -> Result<Record, Refusal> {
        if self.record.id.is_empty() {
            return Err(Refusal::corrupt(
                "it is not a ruling: no dcterms:identifier gives its ECLI",
            ));
        }
        let mut body = self.body.finish();
        body.shrink_to_fit();
        // The body has lost its last line break.
        for section in &mut self.record.sections {
            section.end = section.end.min(body.len() as u32);
        }
        self.record.sections.retain(|section| section.start < section.end);
        self.record.choose_text(body, self.summary.finish(), self.settings.text);
        Ok(self.record)
    }
}

/// `None` for an element that is no section.
fn section_role<'a>(name: &str, tag: &'a BytesStart) -> Option<Cow<'a, str>> {
    match name {
        "uitspraak.info" | "conclusie.info" => Some("info".into()),
        "section" => match tag.try_get_attribute("role") {
            Ok(Some(role)) if SECTION_ROLES.contains(&&*role.value) => Some(role.value),
            _ => Some("other".into()),
        },
        _ => None,
    }
}
