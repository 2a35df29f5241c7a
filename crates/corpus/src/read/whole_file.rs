//! A file in a folder or a zip that is one document, and that a worker loads itself.

use super::file_name::FileName;
use super::format::{is_slow_to_parse, parse_document, reason_to_pass_over};
use super::rules::Rules;
use crate::batch::Outcome;
use crate::record::{Origin, Record};
use crate::refusal::{Refusal, SetAsideReason};

/// A PDF takes as long as this many rulings in XML, or longer.
const COST_OF_SLOW_FILE: usize = 16;

pub(super) struct WholeFile {
    pub name: FileName,
    /// From a file beside it. They take the place of its folder's name.
    pub subjects: Option<Vec<String>>,
}

impl WholeFile {
    /// For cutting jobs that keep all threads busy.
    pub fn cost(&self) -> usize {
        if is_slow_to_parse(&self.name) { COST_OF_SLOW_FILE } else { 1 }
    }

    pub fn parse(self, rules: &Rules, load: impl FnOnce() -> Result<Vec<u8>, Refusal>) -> Outcome {
        let Self { name, subjects } = self;
        let record = match reason_to_pass_over(&name) {
            Some(detail) => Err(Refusal::new(SetAsideReason::OtherFile, detail)),
            None => load().and_then(|bytes| parse_document(&name, bytes, rules.encoding, rules)),
        };
        let with_subjects = |record| match subjects {
            Some(_) => Record { labels: subjects, origin: Origin::Document, ..record },
            None => record,
        };
        Outcome::new(&name.full, 1, record.map(with_subjects))
    }
}
