//! How much a job can afford. Work is counted as bytes of text times groups of lanes.

use lexcat_features::Family;
use lexcat_svm::LANES;

use crate::task::Task;

/// With more work than this in one fit, the family is left out.
const MOST_WORK_FOR_CHARACTERS: f64 = 1e9;
const MOST_WORK_FOR_PHRASES: f64 = 4e10;
/// The work that the folds of one trial may take.
const MOST_WORK_FOR_FOLDS: f64 = 5e8;

pub fn text_bytes(task: &Task, documents: &[u32]) -> f64 {
    documents.iter().map(|&document| f64::from(task.document(document).text_bytes)).sum()
}

fn work_of_fit(task: &Task, documents: &[u32], labels: usize) -> f64 {
    text_bytes(task, documents) * labels.div_ceil(LANES) as f64
}

/// Of the families that were counted.
pub fn affordable_families(task: &Task, documents: &[u32]) -> Vec<Family> {
    let labels = task.label_sizes(documents).iter().filter(|&&size| size > 0).count();
    let work = work_of_fit(task, documents, labels);
    let is_affordable = |family: &Family| match family {
        Family::Characters => work <= MOST_WORK_FOR_CHARACTERS,
        Family::Phrases => work <= MOST_WORK_FOR_PHRASES,
        Family::Words | Family::Lead => true,
    };
    task.counts.summary.families.keys().copied().filter(is_affordable).collect()
}

/// One fold always runs.
pub fn affordable_folds(task: &Task, documents: &[u32], labels: usize) -> usize {
    ((MOST_WORK_FOR_FOLDS / work_of_fit(task, documents, labels)) as usize).max(1)
}
