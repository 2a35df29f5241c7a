//! The mistakes that are worth a look: the commonest, and the surest.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use foldhash::HashSet;
use lexcat_model::{LabelScore, SplitDecisions, TOP};

/// Several times what a report shows, since a pair may be common only over all splits.
const KEPT_CONFUSIONS: usize = 200;
/// Of each kind: labels that the model would add, and labels that it would remove.
const KEPT_DISAGREEMENTS: usize = 25;
/// A label with fewer training documents is missed for lack of examples, not because it is wrong.
const WELL_TRAINED: u32 = 10;
const EVEN_CHANCE: f32 = 0.5;

/// How far a score lies from undecided, if it suggests that a document is wrongly labelled.
pub fn sureness_of_mistake(
    score: &LabelScore,
    is_labelled: bool,
    split: &SplitDecisions,
) -> Option<f32> {
    let undecided = if split.review.is_some() { EVEN_CHANCE } else { 0.0 };
    let sureness = if score.predicted { score.score - undecided } else { undecided - score.score };
    let is_telling = score.predicted || split.training_sizes[score.label as usize] >= WELL_TRAINED;
    (score.predicted != is_labelled && sureness > 0.0 && is_telling).then_some(sureness)
}

/// A missed label, and one wrongly predicted for the same document.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Confusion {
    pub missed: u32,
    pub wrong: u32,
}

/// A decision that contradicts the document's labels.
#[derive(Clone)]
pub struct Disagreement {
    pub id: String,
    pub label: u32,
    pub score: f32,
    /// Whether the document carries the label, so that the model would remove it.
    pub is_labelled: bool,
    /// How far the score lies from undecided.
    pub sureness: f32,
}

#[derive(Clone, Default)]
pub struct Mistakes {
    pub confusions: BTreeMap<Confusion, u64>,
    pub disagreements: Vec<Disagreement>,
}

impl Mistakes {
    /// Counts one document.
    pub fn count_confusions(&mut self, true_labels: &[u32], predicted: &[u32]) {
        let missed = true_labels.iter().filter(|label| !predicted.contains(label)).take(TOP);
        let wrong = predicted.iter().filter(|label| !true_labels.contains(label)).take(TOP);
        for &missed in missed {
            for &wrong in wrong.clone() {
                *self.confusions.entry(Confusion { missed, wrong }).or_default() += 1;
            }
        }
    }

    pub fn add(&mut self, other: &Self) {
        for (&confusion, times) in &other.confusions {
            *self.confusions.entry(confusion).or_default() += times;
        }
        self.disagreements.extend_from_slice(&other.disagreements);
    }

    /// Each with how often it occurred.
    pub fn commonest_confusions(&self, most: usize) -> Vec<(Confusion, u64)> {
        let mut all: Vec<_> = self.confusions.iter().map(|(&pair, &times)| (pair, times)).collect();
        all.sort_by_key(|&(_, times)| Reverse(times));
        all.truncate(most);
        all
    }

    /// Keeps the commonest confusions, and the surest disagreements, surest first.
    pub fn trim(&mut self) {
        self.confusions = self.commonest_confusions(KEPT_CONFUSIONS).into_iter().collect();

        let mut all = std::mem::take(&mut self.disagreements);
        all.sort_by(|a, b| b.sureness.total_cmp(&a.sureness));
        let mut seen = HashSet::default();
        let mut additions = 0;
        let mut removals = 0;
        for disagreement in all {
            let kept = if disagreement.is_labelled { &mut removals } else { &mut additions };
            if *kept == KEPT_DISAGREEMENTS {
                continue;
            }
            // Several splits may test the same document.
            let is_new = seen.insert((disagreement.id.clone(), disagreement.label));
            if is_new {
                *kept += 1;
                self.disagreements.push(disagreement);
            }
        }
    }
}
