//! The service's answers: Atom pages and value lists.

use anyhow::{Context, Result};
use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

pub struct Entry {
    pub ecli: String,
    pub updated: String,
    pub is_withdrawn: bool,
}

pub struct Page {
    /// Over all pages.
    pub total: usize,
    pub entries: Vec<Entry>,
}

/// Visits every start tag, with the element's text if it is one of `leaves`.
fn visit(
    xml: &[u8],
    leaves: &[&str],
    mut visitor: impl FnMut(&BytesStart, &str, &str),
) -> Result<()> {
    let mut reader = Reader::from_str(str::from_utf8(xml)?);
    loop {
        match reader.read_event()? {
            Event::Start(tag) if leaves.contains(&tag.local_name().as_ref()) => {
                let text = reader.read_text(tag.name())?;
                visitor(
                    &tag,
                    tag.local_name().as_ref(),
                    quick_xml::escape::unescape(&text)?.trim(),
                );
            }
            Event::Start(tag) => visitor(&tag, tag.local_name().as_ref(), ""),
            Event::Eof => return Ok(()),
            _ => {}
        }
    }
}

pub fn page(xml: &[u8]) -> Result<Page> {
    let (mut total, mut entries) = (None, Vec::<Entry>::new());
    let visited = visit(xml, &["subtitle", "id", "updated"], |tag, name, text| {
        match (name, entries.last_mut()) {
            ("subtitle", _) => {
                total = text.rsplit(':').next().and_then(|count| count.trim().parse().ok())
            }
            ("entry", _) => {
                let is_withdrawn = matches!(tag.try_get_attribute("deleted"), Ok(Some(_)));
                entries.push(Entry { ecli: String::new(), updated: String::new(), is_withdrawn });
            }
            ("id", Some(entry)) => entry.ecli = text.to_owned(),
            ("updated", Some(entry)) => entry.updated = text.to_owned(),
            _ => {}
        }
    });
    let total = visited
        .ok()
        .and(total)
        .context("the service's answer is not a page of search results; try again later")?;
    Ok(Page { total, entries })
}

/// Each name or abbreviation with its URI.
pub fn value_list(xml: &[u8]) -> Result<Vec<(String, String)>> {
    let (mut uri, mut pairs) = (String::new(), Vec::new());
    visit(xml, &["Identifier", "Naam", "Afkorting"], |_, name, text| match name {
        "Identifier" => uri = text.to_owned(),
        "Naam" | "Afkorting" => pairs.push((text.to_owned(), uri.clone())),
        _ => {}
    })
    .context("the service's answer is not a value list; try again later")?;
    Ok(pairs)
}
