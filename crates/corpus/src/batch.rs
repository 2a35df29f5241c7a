//! What reading an input gives: for each place in it a record, or the reason why there is none.

use std::fmt;
use std::sync::Arc;

use crate::record::Record;
use crate::refusal::Refusal;

/// Consecutive records of one input.
#[derive(Debug)]
pub struct Batch {
    /// The input's position among those that were given.
    pub input: usize,
    pub outcomes: Vec<Outcome>,
}

impl Batch {
    /// Those that were not refused.
    pub fn records(&self) -> impl Iterator<Item = &Record> {
        self.outcomes.iter().filter_map(|outcome| outcome.record.as_ref().ok())
    }
}

/// One input record, accounted for.
#[derive(Debug)]
pub struct Outcome {
    pub place: Place,
    pub record: Result<Record, Refusal>,
}

impl Outcome {
    /// `line` is where the record starts. A refusal is placed at its fault.
    pub(crate) fn new(file: &Arc<str>, line: u64, record: Result<Record, Refusal>) -> Self {
        let line = match &record {
            Ok(_) => line,
            Err(refusal) => line + refusal.lines_in,
        };
        Self { place: Place { file: file.clone(), line }, record }
    }
}

/// Where a record stands in the input.
#[derive(Clone, Debug)]
pub struct Place {
    pub file: Arc<str>,
    pub line: u64,
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}", self.file, self.line)
    }
}

/// A refused record, as a message names it.
#[derive(Clone, Debug)]
pub struct RecordFault {
    pub place: Place,
    pub detail: String,
}

impl RecordFault {
    pub(crate) fn new(place: &Place, refusal: &Refusal) -> Self {
        Self { place: place.clone(), detail: refusal.detail.clone() }
    }
}

impl fmt::Display for RecordFault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}: {}", self.place, self.detail)
    }
}
