//! Rulings as the Rechtspraak open-data service returns them.

use quick_xml::Reader;
use quick_xml::escape::resolve_predefined_entity;
use quick_xml::events::{BytesRef, BytesStart, Event};

use super::text::TextBuilder;
use crate::date::WrittenDate;
use crate::record::Refusal;
use crate::{IngestSettings, Record, SECTION_ROLES, Section, SetAsideReason, limits};

/// The children of the root that matter.
#[derive(Clone, Copy, PartialEq)]
enum Part {
    Other,
    Metadata,
    Summary,
    Body,
}

struct Ruling<'a> {
    settings: &'a IngestSettings,
    record: Record,
    depth: usize,
    part: Part,
    body: TextBuilder,
    summary: TextBuilder,
    /// The text of the metadata element in hand.
    value: String,
    /// The outermost open section, and its depth.
    section: Option<(Section, usize)>,
}

pub fn parse(xml: &str, settings: &IngestSettings) -> Result<Record, Refusal> {
    let mut reader = Reader::from_str(xml);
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
    loop {
        let step = match reader.read_event() {
            Ok(Event::Eof) if ruling.depth == 0 => return ruling.finish(),
            Ok(event) => ruling.take(event),
            Err(error) => Err(Refusal::corrupt(format!("the XML is faulty: {error}"))),
        };
        let read = || &xml.as_bytes()[..xml.len().min(reader.buffer_position() as usize)];
        step.map_err(|refusal| refusal.after(read()))?;
    }
}

impl Ruling<'_> {
    fn take(&mut self, event: Event) -> Result<(), Refusal> {
        match event {
            Event::Start(tag) => self.open(&tag)?,
            Event::End(tag) => self.close(tag.local_name().as_ref()),
            Event::Empty(tag) => self.boundary(tag.local_name().as_ref()),
            Event::Text(text) => self.text(&text.xml10_content()),
            Event::CData(text) => self.text(&text.xml10_content()),
            Event::GeneralRef(entity) => self.text(resolve(&entity, &mut [0; 4])?),
            Event::PI(instruction) if instruction.target() == "linebreak" => {
                self.boundary("linebreak")
            }
            Event::Eof => {
                return Err(Refusal::corrupt("the XML is cut off: an element is left open"));
            }
            _ => {}
        }
        Ok(())
    }

    fn builder(&mut self) -> Option<&mut TextBuilder> {
        match self.part {
            Part::Body => Some(&mut self.body),
            Part::Summary => Some(&mut self.summary),
            Part::Metadata | Part::Other => None,
        }
    }

    fn text(&mut self, text: &str) {
        match self.builder() {
            Some(builder) => builder.push(text),
            None => self.value.push_str(text),
        }
    }

    fn boundary(&mut self, element: &str) {
        let Some(builder) = self.builder() else { return };
        match element {
            "emphasis" | "subscript" | "superscript" | "link" | "foreignphrase" => {}
            "footnote-ref" | "inlinemediaobject" | "imageobject" | "imagedata" | "quote" => {
                builder.gap()
            }
            _ => drop(builder.end_line()),
        }
    }

    fn open(&mut self, tag: &BytesStart) -> Result<(), Refusal> {
        self.depth += 1;
        self.value.clear();
        let name = tag.local_name();
        let name = name.as_ref();
        match (self.depth, name) {
            (1, _) if !self.record.id.is_empty() => {
                return Err(Refusal::corrupt(
                    "it holds several rulings end to end; give each as a file of its own, or zip them",
                ));
            }
            (1, "open-rechtspraak") => {}
            (1, _) => {
                return Err(Refusal::corrupt(format!(
                    "it is not a ruling: its root is <{name}>, not <open-rechtspraak>"
                )));
            }
            (2, "RDF") => self.part = Part::Metadata,
            (2, "inhoudsindicatie") => self.part = Part::Summary,
            (2, "uitspraak" | "conclusie") => self.part = Part::Body,
            (depth, _) if depth > limits::NESTING => {
                return Err(Refusal::new(SetAsideReason::OverLimit, limits::too_deep()));
            }
            _ => {}
        }
        self.boundary(name);
        if self.part == Part::Body && self.section.is_none() {
            let role = match name {
                "section" => tag
                    .try_get_attribute("role")
                    .ok()
                    .flatten()
                    .map(|role| role.value)
                    .filter(|role| SECTION_ROLES.contains(&&**role))
                    .unwrap_or("other".into()),
                "uitspraak.info" | "conclusie.info" => "info".into(),
                _ => return Ok(()),
            };
            let start = self.body.position() as u32;
            self.section =
                Some((Section { role: role.into_owned(), start, end: start }, self.depth));
        }
        Ok(())
    }

    fn close(&mut self, name: &str) {
        self.boundary(name);
        if let Some((section, _)) = self.section.take_if(|(_, depth)| *depth == self.depth) {
            self.record.sections.push(Section { end: self.body.position() as u32, ..section });
        }
        if self.part == Part::Metadata {
            let (record, value) = (&mut self.record, self.value.trim());
            match name {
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
        self.depth -= 1;
        if self.depth == 1 {
            self.part = Part::Other;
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
        self.record.sections.retain_mut(|section| {
            section.end = section.end.min(body.len() as u32);
            section.start < section.end
        });
        self.record.choose_text(body, self.summary.finish(), self.settings.text);
        Ok(self.record)
    }
}

/// Only XML's own entities are known: declared ones could expand without end or name files.
fn resolve<'a>(entity: &BytesRef, buffer: &'a mut [u8; 4]) -> Result<&'a str, Refusal> {
    let character =
        entity.resolve_char_ref().ok().flatten().map(|character| &*character.encode_utf8(buffer));
    character.or_else(|| resolve_predefined_entity(entity)).ok_or_else(|| {
        let name: String = entity.chars().take(40).collect();
        Refusal::corrupt(format!(
            "the entity &{name}; is not one of XML's own; write the character itself"
        ))
    })
}
