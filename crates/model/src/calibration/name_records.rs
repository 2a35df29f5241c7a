//! How often a document carries a label when the label's name stands in it.

use super::name_matches::NameMatches;
use super::names::NameIndex;
use crate::error::Result;
use crate::svms::fit::TrainingSet;
use crate::task::Task;

/// As if each name stood in this many more documents, with the label in this share of them.
const DOUBT: f32 = 3.0;
const USUAL_SHARE: f32 = 0.2;

/// In how many documents a label's name stands in some form, and how many of those carry the label.
#[derive(Clone, Copy, Default)]
pub struct NameRecord {
    pub named: u32,
    pub right: u32,
}

impl NameRecord {
    /// The log odds of the label where its name stands, less those of a name without a record.
    pub fn merit(self) -> f32 {
        let odds = |share: f32| share / (1.0 - share);
        let share = (self.right as f32 + DOUBT * USUAL_SHARE) / (self.named as f32 + DOUBT);
        libm::logf(odds(share) / odds(USUAL_SHARE))
    }

    /// Of the label's documents, of which there are `size`.
    pub fn share_named(self, size: u32) -> f32 {
        (self.right as f32 + 0.5) / (size as f32 + 1.0)
    }
}

/// For each row, the labels whose whole names stand in it in some form.
pub fn named_in(set: &TrainingSet, names: &NameIndex) -> Result<Vec<Vec<u32>>> {
    set.map_rows(NameMatches::default, |matches, row| {
        matches.find(names, row);
        matches.loose().collect()
    })
}

/// By label, from some documents, each with the labels that are named in it.
pub fn name_records<'a>(
    task: &Task,
    documents: impl Iterator<Item = (u32, &'a [u32])>,
) -> Vec<NameRecord> {
    let mut records = vec![NameRecord::default(); task.labels.len()];
    for (document, named) in documents {
        for label in named {
            let record = &mut records[*label as usize];
            record.named += 1;
            record.right += u32::from(task.labels_of(document).contains(label));
        }
    }
    records
}
