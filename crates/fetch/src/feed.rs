//! The service's answers: Atom pages, value lists and rulings.

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use crate::error::{Error, Result};

/// A ruling as a search lists it.
#[derive(Default)]
pub(crate) struct ListedRuling {
    pub ecli: String,
    /// Its time of modification, such as `2024-01-31T12:00:00Z`.
    pub updated: String,
    pub is_withdrawn: bool,
}

pub(crate) struct Page {
    /// Over all pages.
    pub total: usize,
    pub rulings: Vec<ListedRuling>,
}

/// A name or abbreviation of a law area or a court.
pub(crate) struct NamedUri {
    pub name: String,
    pub uri: String,
}

pub(crate) fn page(xml: &[u8]) -> Result<Page> {
    let mut total = None;
    let mut rulings: Vec<ListedRuling> = Vec::new();
    let visited = visit(xml, &["subtitle", "id", "updated"], |tag, text| {
        match (tag.local_name().as_ref(), rulings.last_mut()) {
            ("subtitle", _) => total = number_after_colon(text),
            ("entry", _) => {
                let is_withdrawn = matches!(tag.try_get_attribute("deleted"), Ok(Some(_)));
                rulings.push(ListedRuling { is_withdrawn, ..ListedRuling::default() });
            }
            ("id", Some(ruling)) => ruling.ecli = text.to_owned(),
            ("updated", Some(ruling)) => ruling.updated = text.to_owned(),
            _ => {}
        }
    });
    visited.map_err(|_| Error::NotAPage)?;
    Ok(Page { total: total.ok_or(Error::NotAPage)?, rulings })
}

fn number_after_colon(text: &str) -> Option<usize> {
    text.rsplit(':').next()?.trim().parse().ok()
}

pub(crate) fn value_list(xml: &[u8]) -> Result<Vec<NamedUri>> {
    let mut uri = String::new();
    let mut values = Vec::new();
    let visited = visit(xml, &["Identifier", "Naam", "Afkorting"], |tag, text| {
        match tag.local_name().as_ref() {
            "Identifier" => uri = text.to_owned(),
            "Naam" | "Afkorting" => values.push(NamedUri { name: text.into(), uri: uri.clone() }),
            _ => {}
        }
    });
    visited.map_err(|source| Error::NotAValueList { source })?;
    Ok(values)
}

/// A maintenance page can come with status 200.
pub(crate) fn is_ruling(xml: &[u8]) -> bool {
    memchr::memmem::rfind(xml, b"</open-rechtspraak>").is_some()
}

/// Visits every start tag, with the element's text if it is one of `leaves`.
fn visit(
    xml: &[u8],
    leaves: &[&str],
    mut visitor: impl FnMut(&BytesStart, &str),
) -> std::result::Result<(), Box<dyn std::error::Error + Send + Sync>> {
    let mut reader = Reader::from_str(str::from_utf8(xml)?);
    loop {
        match reader.read_event()? {
            Event::Start(tag) if leaves.contains(&tag.local_name().as_ref()) => {
                let text = reader.read_text(tag.name())?;
                visitor(&tag, quick_xml::escape::unescape(&text)?.trim());
            }
            Event::Start(tag) => visitor(&tag, ""),
            Event::Eof => return Ok(()),
            _ => {}
        }
    }
}
