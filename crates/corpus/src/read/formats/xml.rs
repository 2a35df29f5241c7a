//! Walking through XML, within the limit on nesting.

use quick_xml::Reader;
use quick_xml::escape::resolve_predefined_entity;
use quick_xml::events::{BytesRef, BytesStart, Event};

use crate::limits;
use crate::refusal::Refusal;

/// How much of an unknown entity's name a message quotes.
const SHOWN_CHARACTERS: usize = 40;

/// Names come without their prefixes.
pub(super) trait Visitor {
    fn open(&mut self, name: &str, tag: &BytesStart) -> Result<(), Refusal>;
    fn close(&mut self, name: &str);
    fn text(&mut self, text: &str);

    fn empty(&mut self, name: &str, tag: &BytesStart) -> Result<(), Refusal> {
        self.open(name, tag)?;
        self.close(name);
        Ok(())
    }

    fn instruction(&mut self, _target: &str) {}
}

/// A refusal gets the line of its fault.
pub(super) fn walk(xml: &str, visitor: &mut impl Visitor) -> Result<(), Refusal> {
    let mut reader = Reader::from_str(xml);
    let mut depth = 0;
    loop {
        let step = match reader.read_event() {
            Ok(Event::Eof) if depth == 0 => return Ok(()),
            Ok(event) => visit(event, &mut depth, visitor),
            Err(error) => Err(Refusal::corrupt(format!("the XML is faulty: {error}"))),
        };
        if let Err(refusal) = step {
            let position = xml.len().min(reader.buffer_position() as usize);
            return Err(refusal.after(&xml.as_bytes()[..position]));
        }
    }
}

fn visit(event: Event, depth: &mut usize, visitor: &mut impl Visitor) -> Result<(), Refusal> {
    match event {
        Event::Start(_) if *depth == limits::NESTING => return Err(Refusal::too_deep()),
        Event::Start(tag) => {
            *depth += 1;
            visitor.open(tag.local_name().as_ref(), &tag)?;
        }
        Event::End(tag) => {
            *depth -= 1;
            visitor.close(tag.local_name().as_ref());
        }
        Event::Empty(tag) => visitor.empty(tag.local_name().as_ref(), &tag)?,
        Event::Text(text) => visitor.text(&text.xml10_content()),
        Event::CData(text) => visitor.text(&text.xml10_content()),
        Event::GeneralRef(entity) => visitor.text(resolve(&entity, &mut [0; 4])?),
        Event::PI(instruction) => visitor.instruction(instruction.target()),
        Event::Eof => return Err(Refusal::corrupt("the XML is cut off: an element is left open")),
        _ => {}
    }
    Ok(())
}

pub(super) fn attribute(tag: &BytesStart, name: &str) -> Option<String> {
    let raw = tag.try_get_attribute(name).ok()??.value;
    Some(quick_xml::escape::unescape(&raw).ok()?.into_owned())
}

/// Only XML's own entities are known: declared ones could expand without end or name files.
fn resolve<'a>(entity: &BytesRef, buffer: &'a mut [u8; 4]) -> Result<&'a str, Refusal> {
    if let Ok(Some(character)) = entity.resolve_char_ref() {
        return Ok(character.encode_utf8(buffer));
    }
    resolve_predefined_entity(entity).ok_or_else(|| {
        let name: String = entity.chars().take(SHOWN_CHARACTERS).collect();
        Refusal::corrupt(format!(
            "the entity &{name}; is not one of XML's own; write the character itself"
        ))
    })
}
