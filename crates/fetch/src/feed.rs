//! The service's answers: Atom pages, value lists and rulings.

use jiff::civil::Date as Day;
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
    /// It is withdrawn because its ruling got another ECLI.
    pub is_replaced: bool,
}

pub(crate) struct Page {
    /// Over all pages.
    pub total: usize,
    pub rulings: Vec<ListedRuling>,
}

/// A law area or a court.
#[derive(Clone, Default)]
pub(crate) struct ListedValue {
    pub uri: String,
    /// Its name, and then any abbreviation.
    pub names: Vec<String>,
    /// The day on which a court began.
    pub since: Option<Day>,
}

pub(crate) fn page(xml: &[u8]) -> Result<Page> {
    let mut total = None;
    let mut rulings: Vec<ListedRuling> = Vec::new();
    let visited = visit(xml, &["subtitle", "id", "updated"], |tag, text| {
        match (tag.local_name().as_ref(), rulings.last_mut()) {
            ("subtitle", _) => total = number_after_colon(text),
            ("entry", _) => {
                let deleted = tag.try_get_attribute("deleted").ok().flatten();
                rulings.push(ListedRuling {
                    is_withdrawn: deleted.is_some(),
                    is_replaced: deleted.is_some_and(|what| what.value == "ecli"),
                    ..ListedRuling::default()
                });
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

pub(crate) fn value_list(xml: &[u8]) -> Result<Vec<ListedValue>> {
    let mut values: Vec<ListedValue> = Vec::new();
    let visited =
        visit(xml, &["Identifier", "Naam", "Afkorting", "BeginDate"], |tag, text| {
            match (tag.local_name().as_ref(), values.last_mut()) {
                ("Identifier", _) => {
                    values.push(ListedValue { uri: text.into(), ..Default::default() })
                }
                ("Naam" | "Afkorting", Some(value)) => value.names.push(text.into()),
                ("BeginDate", Some(value)) => value.since = day_of(text),
                _ => {}
            }
        });
    visited.map_err(|source| Error::NotAValueList { source })?;
    Ok(values)
}

/// The day that a date or a time begins with.
pub(crate) fn day_of(time: &str) -> Option<Day> {
    time.get(.."YYYY-MM-DD".len())?.parse().ok()
}

/// The ECLI that a document names as its own replacement.
pub(crate) fn successor_in(xml: &[u8]) -> Option<String> {
    const ELEMENT: &str = "isReplacedBy";
    memchr::memmem::find(xml, ELEMENT.as_bytes())?;
    let mut successor = None;
    let visited = visit(xml, &[ELEMENT], |tag, text| {
        if tag.local_name().as_ref() == ELEMENT && !text.is_empty() {
            successor = Some(text.to_owned());
        }
    });
    visited.ok().and(successor)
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
