//! A document's text, the part of its source that it is, and its sections.

use serde::{Deserialize, Serialize};

/// A text as a corpus lends it.
#[derive(Debug, PartialEq)]
pub struct Text<'a> {
    pub text: &'a str,
    pub sections: Vec<Section>,
}

/// Which part of its source a text is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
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
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Section {
    /// One of [`SECTION_ROLES`].
    pub role: String,
    pub start: u32,
    pub end: u32,
}

pub(crate) fn is_blank(text: &str) -> bool {
    text.trim().is_empty()
}

pub(crate) fn count_line_breaks(bytes: &[u8]) -> u64 {
    memchr::memchr_iter(b'\n', bytes).count() as u64
}

pub(crate) fn unix_lines(text: String) -> String {
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text }
}
