//! The formats that predictions are written in.
//!
//! Each has a module beside this one and a variant here. No other file tells them apart.

use std::path::Path;

use lexcat_output::TextKind;

use super::answer::Answer;
use super::json_lines::{self, PREDICTIONS};
use super::layout::Layout;
use super::queue::{QUEUE, QueueTable};
use crate::error::{Error, Result};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PredictionFormat {
    JsonLines,
    /// A review queue: CSV that can be corrected in a spreadsheet and ingested again.
    Queue {
        separator: u8,
    },
}

impl PredictionFormat {
    pub const CSV: Self = Self::Queue { separator: b',' };

    /// The format that a file's name asks for, if any.
    pub fn of_file(path: &Path) -> Result<Option<Self>> {
        Self::ensure_no_workbook(path)?;
        Ok(has_ending(path, "csv").then_some(Self::CSV))
    }

    /// CSV under the name of a workbook would not open.
    pub fn ensure_no_workbook(path: &Path) -> Result<()> {
        if has_ending(path, "xlsx") { Err(Error::Workbook) } else { Ok(()) }
    }

    /// What to claim an output as.
    pub fn output_kind(self) -> &'static TextKind {
        match self {
            Self::JsonLines => &PREDICTIONS,
            Self::Queue { .. } => &QUEUE,
        }
    }

    /// What comes before the first answer.
    pub(crate) fn header(self, layout: &Layout) -> Vec<u8> {
        match self {
            Self::JsonLines => Vec::new(),
            Self::Queue { separator } => QueueTable { layout, separator }.header(),
        }
    }

    pub(crate) fn push(self, out: &mut Vec<u8>, answer: &Answer, layout: &Layout) {
        match self {
            Self::JsonLines => json_lines::push(out, answer, layout),
            Self::Queue { separator } => QueueTable { layout, separator }.push(out, answer),
        }
    }
}

fn has_ending(path: &Path, ending: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(ending))
}
