//! What reading an input gives: for each place in it a record, or the reason why there is none.

use std::sync::Arc;

use crate::place::Place;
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
