//! Judgments and acts in Akoma Ntoso. The keywords of their classification are their labels.

use quick_xml::events::BytesStart;

use super::prose::{Element, Prose};
use super::xml::{self, Visitor, attribute};
use crate::record::Record;
use crate::refusal::Refusal;
use crate::settings::IngestSettings;
use crate::written_date::WrittenDate;

pub(in crate::read) const ROOT: &str = "akomaNtoso";

struct Reading<'a> {
    settings: &'a IngestSettings,
    record: Record,
    prose: Prose,
    /// An attachment has metadata too, which are not the document's.
    has_passed_metadata: bool,
}

/// The record has no id unless the document gives one.
pub(in crate::read) fn parse(markup: &str, settings: &IngestSettings) -> Result<Record, Refusal> {
    let prose = Prose::new(element, None);
    let mut reading =
        Reading { settings, record: Record::default(), prose, has_passed_metadata: false };
    xml::walk(markup, &mut reading)?;
    Ok(Record { text: reading.prose.finish(), ..reading.record })
}

impl Reading<'_> {
    /// The first id and date are those of the work.
    fn keep_metadata(&mut self, name: &str, tag: &BytesStart) {
        let record = &mut self.record;
        match name {
            "FRBRthis" if record.id.is_empty() => {
                record.id = attribute(tag, "value").unwrap_or_default()
            }
            "FRBRdate" if record.date.is_none() => {
                let date = attribute(tag, "date").unwrap_or_default();
                record.date = WrittenDate::parse(&date, self.settings.date_order);
            }
            "keyword" => {
                let shown = attribute(tag, "showAs").filter(|shown| !shown.trim().is_empty());
                record
                    .labels
                    .get_or_insert_default()
                    .extend(shown.or_else(|| attribute(tag, "value")));
            }
            _ => {}
        }
    }
}

impl Visitor for Reading<'_> {
    fn open(&mut self, name: &str, tag: &BytesStart) -> Result<(), Refusal> {
        if !self.has_passed_metadata {
            self.keep_metadata(name, tag);
        }
        self.prose.open(name, tag)
    }

    fn close(&mut self, name: &str) {
        self.has_passed_metadata |= name == "meta";
        self.prose.close(name);
    }

    fn text(&mut self, text: &str) {
        self.prose.text(text);
    }
}

/// Most elements of the standard mark a phrase, so the others are listed.
fn element(name: &str) -> Element {
    match name {
        "p" | "block" | "heading" | "subheading" | "crossHeading" | "listIntroduction"
        | "listWrapUp" | "item" | "li" | "td" | "th" | "caption" | "tocItem" | "br" | "eol" => {
            Element::Block
        }
        "num" | "noteRef" | "img" => Element::Gap,
        "authorialNote" | "note" => Element::Note,
        "identification" | "classification" | "analysis" | "references" | "proprietary"
        | "presentation" | "del" => Element::Hidden,
        _ => Element::Inline,
    }
}
