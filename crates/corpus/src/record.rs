//! What readers make of their input: a record, or a reason why there is none.

use std::fmt;
use std::sync::Arc;

use bincode::{Decode, Encode};
use serde::{Deserialize, Serialize};

use crate::TextChoice;
use crate::date::WrittenDate;

#[derive(Clone, Debug, Default, Encode, Decode)]
pub struct Record {
    pub id: String,
    pub text: String,
    pub field: TextField,
    pub sections: Vec<Section>,
    /// `None` is unlabelled; an empty list is a negative example.
    pub labels: Option<Vec<String>>,
    /// Child and parent.
    pub(crate) parents: Vec<(String, String)>,
    pub(crate) date: Option<WrittenDate>,
    /// When this version of a ruling was made, as ISO 8601.
    pub(crate) modified: Option<String>,
    pub(crate) origin: Origin,
}

/// Kinds of record that join an earlier one in a way of their own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Encode, Decode)]
pub(crate) enum Origin {
    #[default]
    Document,
    /// A file in a label's folder. Its copies in other folders add their labels.
    LabelFolder,
    /// A table's row.
    Row,
    /// A row of a review queue, with part of the digest of the text that was judged. It relabels
    /// that text whatever a spreadsheet did to the row.
    Correction(Option<u64>),
    /// A row of a review queue that nobody checked or changed.
    Unchecked(Option<u64>),
    /// A correction whose one label is a cell such as `N/A`, which the corpus's labels must explain.
    Placeholder(Option<u64>),
    /// A decision whose id was made from its case number. Another decision may get the same.
    MadeUpId,
}

impl Origin {
    pub fn is_correction(self) -> bool {
        matches!(self, Self::Correction(_) | Self::Unchecked(_) | Self::Placeholder(_))
    }

    pub fn judged_digest(self) -> Option<u64> {
        match self {
            Self::Correction(digest) | Self::Unchecked(digest) | Self::Placeholder(digest) => {
                digest
            }
            _ => None,
        }
    }
}

/// Which part of its source a text is.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Encode,
    Decode,
    Serialize,
    Deserialize,
)]
#[serde(rename_all = "kebab-case")]
pub enum TextField {
    #[default]
    FullText,
    Summary,
    Both,
}

impl TextField {
    pub fn name(self) -> &'static str {
        match self {
            Self::FullText => "full text",
            Self::Summary => "summary or conclusions",
            Self::Both => "summary and full text",
        }
    }
}

/// A section with another role, or none, is "other".
pub const SECTION_ROLES: [&str; 6] =
    ["summary", "info", "procesverloop", "overwegingen", "beslissing", "other"];

/// A part of a text that its source marked, in bytes.
#[derive(Clone, Debug, PartialEq, Encode, Decode, Serialize)]
pub struct Section {
    pub role: String,
    pub start: u32,
    pub end: u32,
}

impl Record {
    pub(crate) fn is_ecli(id: &str) -> bool {
        id.starts_with("ECLI:")
    }

    /// Sets the text. Any sections so far lie in `full`.
    pub(crate) fn choose_text(&mut self, full: String, summary: String, choice: TextChoice) {
        let (has_full, has_summary) = (!full.trim().is_empty(), !summary.trim().is_empty());
        let summary_only = match choice {
            TextChoice::Auto => !has_full && !self.id.starts_with("ECLI:NL:"),
            TextChoice::Full => false,
            TextChoice::Summary => true,
            TextChoice::Both => !has_full,
        };
        if summary_only {
            self.sections.clear();
            (self.text, self.field) = (summary, TextField::Summary);
        } else if choice == TextChoice::Both && has_summary {
            let shift = summary.len() as u32 + 1;
            for section in &mut self.sections {
                (section.start, section.end) = (section.start + shift, section.end + shift);
            }
            self.sections.insert(0, Section { role: "summary".into(), start: 0, end: shift - 1 });
            (self.text, self.field) = (summary + "\n" + &full, TextField::Both);
        } else {
            self.text = full;
        }
    }

    /// Adds `Parent; Child` as both labels.
    pub(crate) fn add_label_path(&mut self, path: &str) {
        let mut parent: Option<&str> = None;
        for label in path.split(';').map(str::trim).filter(|label| !label.is_empty()) {
            self.labels.get_or_insert_default().push(label.to_owned());
            self.parents
                .extend(parent.replace(label).map(|parent| (label.to_owned(), parent.to_owned())));
        }
    }

    /// Exports of rulings list a law area and its parent like any two labels.
    pub(crate) fn add_law_area_parents(&mut self) {
        if let Some(labels) = self
            .labels
            .as_ref()
            .filter(|labels| labels.len() > 1 && self.id.starts_with("ECLI:NL:"))
        {
            let pairs =
                labels.iter().flat_map(|child| labels.iter().map(move |parent| (child, parent)));
            let related =
                pairs.filter(|(child, parent)| crate::hierarchy::is_law_area_of(child, parent));
            self.parents.extend(related.map(|(child, parent)| (child.clone(), parent.clone())));
        }
    }

    /// Refuses a record without text.
    pub(crate) fn with_text(self) -> Result<Self, Refusal> {
        if self.text.trim().is_empty() {
            return Err(Refusal::new(
                SetAsideReason::NoText,
                format!("{} has no text", self.id).trim_start(),
            ));
        }
        Ok(self)
    }
}

#[derive(Clone, Debug, Encode, Decode)]
pub struct Place {
    pub file: Arc<str>,
    pub line: u64,
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}", self.file, self.line)
    }
}

/// Why a record is not a document of its own in the corpus.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Encode, Decode, Serialize, Deserialize,
)]
#[serde(rename_all = "kebab-case")]
pub enum SetAsideReason {
    NoText,
    Empty,
    OtherFile,
    Corrupt,
    Encoding,
    OverLimit,
    Repeated,
    OlderVersion,
    Unchecked,
}

impl SetAsideReason {
    pub fn name(self) -> &'static str {
        match self {
            Self::NoText => "no text",
            Self::Empty => "empty file",
            Self::OtherFile => "other kind of file",
            Self::Corrupt => "corrupt",
            Self::Encoding => "wrong encoding",
            Self::OverLimit => "over a limit",
            Self::Repeated => "repeated",
            Self::OlderVersion => "older version",
            Self::Unchecked => "not checked",
        }
    }

    pub(crate) fn is_unreadable(self) -> bool {
        matches!(self, Self::Corrupt | Self::Encoding | Self::OverLimit)
    }
}

#[derive(Clone, Debug, Encode, Decode)]
pub struct Refusal {
    pub reason: SetAsideReason,
    pub detail: String,
    /// Lines between the start of the record and the fault.
    pub(crate) lines_in: u64,
}

impl Refusal {
    pub(crate) fn new(reason: SetAsideReason, detail: impl fmt::Display) -> Self {
        Self { reason, detail: detail.to_string(), lines_in: 0 }
    }

    pub(crate) fn corrupt(detail: impl fmt::Display) -> Self {
        Self::new(SetAsideReason::Corrupt, detail)
    }

    pub(crate) fn too_large() -> Self {
        Self::new(SetAsideReason::OverLimit, crate::limits::too_large())
    }

    /// Places the fault just after these bytes of the record.
    pub(crate) fn after(self, bytes: &[u8]) -> Self {
        Self { lines_in: memchr::memchr_iter(b'\n', bytes).count() as u64, ..self }
    }
}

/// One input record, accounted for.
#[derive(Debug, Encode, Decode)]
pub struct Outcome {
    pub place: Place,
    pub record: Result<Record, Refusal>,
}

impl Outcome {
    pub(crate) fn new(file: &Arc<str>, line: u64, record: Result<Record, Refusal>) -> Self {
        let line = line + record.as_ref().err().map_or(0, |refusal| refusal.lines_in);
        Self { place: Place { file: file.clone(), line }, record }
    }
}
