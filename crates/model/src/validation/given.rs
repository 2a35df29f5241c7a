//! The splits that came with the documents, kept exactly.

use lexcat_corpus::GivenPart;

use super::settings::given_folds;
use crate::error::{Error, Result};
use crate::split::{Side, Split};
use crate::task::Task;

/// The part that each split tests.
pub fn tested_parts(task: &Task) -> Result<Vec<GivenPart>> {
    let part_of = |&document: &u32| task.document(document).part;
    let has_test = task.documents.iter().any(|it| part_of(it) == Some(GivenPart::Test));
    let folds = given_folds(&task.counts.catalogue);
    let tested = match (has_test, folds.is_empty()) {
        (true, true) => vec![GivenPart::Test],
        (false, false) => folds,
        (true, false) => return Err(Error::MixedGivenSplits),
        (false, true) => return Err(Error::NoGivenSplits),
    };
    let without = task.documents.iter().filter(|it| part_of(it).is_none()).count();
    if without > 0 {
        log::warn!(
            "leaving out {without} documents without a split; if ingest.split_field names the field, ingest lists the values that it does not know"
        );
    }
    Ok(tested)
}

pub fn split(task: &Task, tested: GivenPart, fits_on_dev: bool) -> Split {
    Split::of(&task.documents, |at| {
        Some(match task.document(task.documents[at]).part? {
            part if part == tested => Side::Test,
            GivenPart::Dev if !fits_on_dev => Side::Dev,
            _ => Side::Train,
        })
    })
}
