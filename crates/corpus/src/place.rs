//! Where in the input a record or a fault is.

use std::fmt;
use std::sync::Arc;

use crate::refusal::Refusal;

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
