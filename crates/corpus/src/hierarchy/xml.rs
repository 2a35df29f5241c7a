//! A hierarchy as the list of law areas that the Rechtspraak service gives.

use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::Event;

use super::link::Link;
use crate::error::HierarchyFault;
use crate::text::count_line_breaks;

pub(crate) struct ListedArea {
    pub id: String,
    pub name: String,
    /// By its name.
    pub parent: Option<String>,
    pub line: usize,
}

pub(super) fn parse(file: &str, xml: &str) -> Result<Vec<Link>, HierarchyFault> {
    let link =
        |area: ListedArea| Some(Link { child: area.name, parent: area.parent?, line: area.line });
    let links: Vec<Link> = listed_areas(file, xml)?.into_iter().filter_map(link).collect();
    if links.is_empty() {
        return Err(HierarchyFault::NoLawAreas { file: file.into() });
    }
    Ok(links)
}

pub(crate) fn listed_areas(file: &str, xml: &str) -> Result<Vec<ListedArea>, HierarchyFault> {
    areas(xml).map_err(|source| HierarchyFault::FaultyXml { file: file.into(), source })
}

/// An area's identifier stands before its name.
fn areas(xml: &str) -> Result<Vec<ListedArea>, Box<dyn std::error::Error + Send + Sync>> {
    let mut reader = Reader::from_str(xml);
    let mut open_areas = Vec::<String>::new();
    let mut id = String::new();
    let mut areas = Vec::new();
    let mut line = 1;
    let mut counted = 0;
    loop {
        match reader.read_event()? {
            Event::Start(tag) if tag.name().as_ref() == "Identifier" => {
                id = unescape(&reader.read_text(tag.name())?)?.trim().to_owned();
            }
            Event::Start(tag) if tag.name().as_ref() == "Naam" => {
                let name = unescape(&reader.read_text(tag.name())?)?.into_owned();
                let position = xml.len().min(reader.buffer_position() as usize);
                line += count_line_breaks(&xml.as_bytes()[counted..position]) as usize;
                counted = position;
                let parent = open_areas.last().cloned();
                open_areas.push(name.clone());
                areas.push(ListedArea { id: std::mem::take(&mut id), name, parent, line });
            }
            Event::End(tag) if tag.name().as_ref() == "Rechtsgebied" => {
                open_areas.pop();
            }
            Event::Eof => return Ok(areas),
            _ => {}
        }
    }
}
