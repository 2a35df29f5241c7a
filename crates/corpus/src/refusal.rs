//! Why a record is set aside.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::limits;
use crate::text::count_line_breaks;

/// Why a record is not a document of its own in the corpus.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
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
    /// It ends the run, since a setting must say how its whole file is read.
    Ambiguous,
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
            Self::Ambiguous => "ambiguous",
        }
    }

    pub(crate) fn is_unreadable(self) -> bool {
        matches!(self, Self::Corrupt | Self::Encoding | Self::OverLimit)
    }

    /// Every round of reviews has such records, and nothing of them is lost.
    pub(crate) fn is_routine(self) -> bool {
        matches!(self, Self::Repeated | Self::Unchecked)
    }
}

/// What a reader gives in place of a record that it cannot use.
#[derive(Clone, Debug)]
pub struct Refusal {
    pub reason: SetAsideReason,
    /// For the user. Code goes by the reason.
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

    pub(crate) fn ambiguous(detail: impl fmt::Display) -> Self {
        Self::new(SetAsideReason::Ambiguous, detail)
    }

    pub(crate) fn encrypted() -> Self {
        Self::corrupt("it is encrypted; open it, and save it again without a password")
    }

    pub(crate) fn too_large() -> Self {
        let limit = limits::DOCUMENT_BYTES >> 20;
        let detail = format!("it is over the limit of {limit} MiB for one document; split it");
        Self::new(SetAsideReason::OverLimit, detail)
    }

    pub(crate) fn too_deep() -> Self {
        let limit = limits::NESTING;
        let detail = format!("its elements are nested deeper than the limit of {limit}");
        Self::new(SetAsideReason::OverLimit, detail)
    }

    /// Places the fault just after these bytes of the record.
    pub(crate) fn after(self, bytes: &[u8]) -> Self {
        Self { lines_in: count_line_breaks(bytes), ..self }
    }
}

impl From<limits::Overdrawn> for Refusal {
    fn from(_: limits::Overdrawn) -> Self {
        let limit = limits::EXPANSION;
        let detail = format!("it unpacks to over the limit of {limit} times its size");
        Self::new(SetAsideReason::OverLimit, detail)
    }
}
