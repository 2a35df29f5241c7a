//! A hierarchy as the list of law areas that the Rechtspraak service gives.

use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::Event;

use super::link::Link;
use crate::error::HierarchyFault;
use crate::text::count_line_breaks;

pub(super) fn parse(file: &str, xml: &str) -> Result<Vec<Link>, HierarchyFault> {
    let file = file.to_owned();
    match links(xml) {
        Err(source) => Err(HierarchyFault::FaultyXml { file, source }),
        Ok(links) if links.is_empty() => Err(HierarchyFault::NoLawAreas { file }),
        Ok(links) => Ok(links),
    }
}

fn links(xml: &str) -> Result<Vec<Link>, Box<dyn std::error::Error + Send + Sync>> {
    let mut reader = Reader::from_str(xml);
    let mut open_areas = Vec::<String>::new();
    let mut links = Vec::new();
    loop {
        match reader.read_event()? {
            Event::Start(tag) if tag.name().as_ref() == "Naam" => {
                let name = unescape(&reader.read_text(tag.name())?)?.into_owned();
                if let Some(parent) = open_areas.last() {
                    let position = xml.len().min(reader.buffer_position() as usize);
                    let line = count_line_breaks(&xml.as_bytes()[..position]) as usize + 1;
                    links.push(Link { child: name.clone(), parent: parent.clone(), line });
                }
                open_areas.push(name);
            }
            Event::End(tag) if tag.name().as_ref() == "Rechtsgebied" => {
                open_areas.pop();
            }
            Event::Eof => return Ok(links),
            _ => {}
        }
    }
}
