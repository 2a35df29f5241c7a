//! One document or correction as a reader found it, before it is joined with any other.

use crate::digest::{id_digits, text_digest};
use crate::hierarchy::law_areas::is_law_area_of;
use crate::part::GivenPart;
use crate::refusal::{Refusal, SetAsideReason};
use crate::settings::TextChoice;
use crate::spot_check::SpotChecks;
use crate::text::{Section, TextField, is_blank};
use crate::written_date::WrittenDate;

/// What one row, line or file says. Several records may be one document of a corpus.
#[derive(Clone, Debug, Default)]
pub struct Record {
    pub id: String,
    pub text: String,
    pub field: TextField,
    pub sections: Vec<Section>,
    /// `None` is unlabelled; an empty list is a negative example.
    pub labels: Option<Vec<String>>,
    pub(crate) parents: Vec<ParentLink>,
    pub(crate) date: Option<WrittenDate>,
    /// When this version of a ruling was made, as ISO 8601.
    pub(crate) modified: Option<String>,
    pub(crate) origin: Origin,
    /// Its source, if a field names one.
    pub(crate) group: Option<String>,
    pub(crate) part: Option<GivenPart>,
    /// Of a queue's row that was drawn for one.
    pub(crate) spot_check: Option<Box<SpotChecks>>,
}

/// One label lies below another.
#[derive(Clone, Debug)]
pub(crate) struct ParentLink {
    pub child: String,
    pub parent: String,
}

/// Kinds of record that join an earlier one in a way of their own.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Origin {
    #[default]
    Document,
    /// A file in a label's folder. Its copies in other folders add their labels.
    LabelFolder,
    /// A table's row.
    Row,
    /// A row of a review queue. It relabels the text that was judged, whatever a spreadsheet did
    /// to the row.
    Correction { verdict: Verdict, judged_digest: Option<u64> },
    /// A decision whose id was made from its case number. Another decision may get the same.
    MadeUpId,
}

/// What a reviewer did with a row.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Verdict {
    /// It was checked or changed.
    Checked,
    Unchecked,
    /// Its one label is a cell such as `N/A`, or a label has a question mark. The corpus's labels
    /// must explain that.
    Placeholder,
    /// The review page saved it as checked before, and the reviewer has undone that.
    Withdrawn,
}

impl Verdict {
    pub fn is_learned(self) -> bool {
        matches!(self, Self::Checked | Self::Placeholder)
    }
}

impl Origin {
    pub fn is_correction(self) -> bool {
        matches!(self, Self::Correction { .. })
    }

    pub fn judged_digest(self) -> Option<u64> {
        match self {
            Self::Correction { judged_digest, .. } => judged_digest,
            _ => None,
        }
    }

    pub fn verdict(self) -> Option<Verdict> {
        match self {
            Self::Correction { verdict, .. } => Some(verdict),
            _ => None,
        }
    }
}

impl Record {
    /// An ECLI names a ruling in all its versions.
    pub(crate) fn has_ecli(&self) -> bool {
        self.id.starts_with("ECLI:")
    }

    /// Its source: what a field says, or else the court in its ECLI.
    pub fn group(&self) -> Option<&str> {
        self.group.as_deref().or_else(|| self.court_in_ecli())
    }

    /// An ECLI reads `ECLI:country:court:year:number`.
    fn court_in_ecli(&self) -> Option<&str> {
        let court = self.id.strip_prefix("ECLI:")?.split(':').nth(1)?;
        (!court.is_empty()).then_some(court)
    }

    /// The year is clear even where day and month are not.
    pub fn year(&self) -> Option<u16> {
        let date = match self.date.as_ref()? {
            WrittenDate::Clear(date) => *date,
            WrittenDate::Numeric(date) | WrittenDate::Dgsi(date) => {
                date.day_first.or(date.month_first)?
            }
            WrittenDate::Unreadable(_) => return None,
        };
        Some(date.year())
    }

    fn is_dutch_ruling(&self) -> bool {
        self.id.starts_with("ECLI:NL:")
    }

    /// Sets the text. Any sections so far lie in `full`.
    pub(crate) fn choose_text(&mut self, full: String, summary: String, choice: TextChoice) {
        self.field = match choice {
            TextChoice::Summary => TextField::Summary,
            TextChoice::Auto if is_blank(&full) && !self.is_dutch_ruling() => TextField::Summary,
            TextChoice::Both if is_blank(&full) => TextField::Summary,
            TextChoice::Both if !is_blank(&summary) => TextField::Both,
            TextChoice::Auto | TextChoice::Full | TextChoice::Both => TextField::FullText,
        };
        match self.field {
            TextField::FullText => self.text = full,
            TextField::Summary => {
                self.sections.clear();
                self.text = summary;
            }
            TextField::Both => {
                self.insert_summary_section(summary.len() as u32);
                self.text = summary + "\n" + &full;
            }
        }
    }

    fn insert_summary_section(&mut self, length: u32) {
        let with_line_break = length + 1;
        for section in &mut self.sections {
            section.start += with_line_break;
            section.end += with_line_break;
        }
        self.sections.insert(0, Section { role: "summary".into(), start: 0, end: length });
    }

    /// Adds `Parent; Child` as both labels.
    pub(crate) fn add_label_path(&mut self, path: &str) {
        let mut above: Option<&str> = None;
        for label in path.split(';').map(str::trim).filter(|label| !label.is_empty()) {
            self.labels.get_or_insert_default().push(label.to_owned());
            if let Some(parent) = above {
                self.parents.push(ParentLink { child: label.into(), parent: parent.into() });
            }
            above = Some(label);
        }
    }

    /// Exports of rulings list a law area and its parent like any two labels.
    pub(crate) fn add_law_area_parents(&mut self) {
        let Some(labels) = &self.labels else { return };
        if labels.len() < 2 || !self.is_dutch_ruling() {
            return;
        }
        for child in labels {
            for parent in labels.iter().filter(|parent| is_law_area_of(child, parent)) {
                self.parents.push(ParentLink { child: child.clone(), parent: parent.clone() });
            }
        }
    }

    /// Refuses a record without text.
    pub(crate) fn with_text(self) -> Result<Self, Refusal> {
        if is_blank(&self.text) {
            let detail = format!("{} has no text", self.id);
            return Err(Refusal::new(SetAsideReason::NoText, detail.trim_start()));
        }
        Ok(self)
    }

    /// Gives a record without an id one that depends on neither its file's name nor other files.
    /// `number` counts the records of its file.
    pub(crate) fn numbered(mut self, number: u64) -> Self {
        if self.id.is_empty() {
            self.id = format!("{number}-{}", id_digits(text_digest(&self.text)));
        }
        self
    }
}
