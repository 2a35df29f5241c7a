//! A split's documents one by one, as they are scored.

use lexcat_corpus::Hierarchy;
use lexcat_model::{AcceptanceBar, LabelScore, SplitDecisions, TOP, Triage, Truth};

use crate::scores::DecisionCounts;

/// Without the labels that it is not scored on.
pub struct ScoredDocument<'a> {
    /// Its place in the truth.
    pub number: u32,
    pub id: &'a str,
    pub group: Option<u32>,
    pub true_labels: &'a [u32],
    pub predicted: &'a [u32],
    /// Best first.
    pub scores: &'a [LabelScore],
    truth: &'a Truth,
    split: &'a SplitDecisions,
}

/// What a review queue makes of a document.
pub struct Reviewed {
    pub accepted: DecisionCounts,
    pub needs_review: bool,
}

pub fn for_each_document(
    truth: &Truth,
    split: &SplitDecisions,
    mut visit: impl FnMut(&ScoredDocument),
) {
    let hierarchy = Hierarchy::new(truth.labels.len(), &truth.unrefined_parents);
    let mut scores = Vec::<LabelScore>::new();
    let mut predicted = Vec::new();
    for (&number, all_scores) in split.documents.iter().zip(&split.scores) {
        let true_labels = &truth.true_labels[number as usize];
        let is_scored = |label| hierarchy.undecided(true_labels).all(|other| other != label);
        scores.clear();
        scores.extend(all_scores.iter().filter(|score| is_scored(score.label)));
        predicted.clear();
        predicted.extend(scores.iter().filter(|score| score.predicted).map(|score| score.label));
        visit(&ScoredDocument {
            number,
            id: &truth.ids[number as usize],
            group: truth.group(number),
            true_labels,
            predicted: &predicted,
            scores: &scores,
            truth,
            split,
        });
    }
}

impl ScoredDocument<'_> {
    pub fn is_true(&self, score: &LabelScore) -> bool {
        self.true_labels.contains(&score.label)
    }

    /// Below the best, only the true labels' scores were kept, and those alone would mislead.
    pub fn unbiased_scores(&self) -> Vec<LabelScore> {
        let ranked = self.scores.iter().enumerate();
        ranked.filter(|(rank, score)| *rank < TOP || score.predicted).map(|(_, it)| *it).collect()
    }

    pub fn counts(&self) -> DecisionCounts {
        self.counts_of(self.predicted.iter().copied())
    }

    fn counts_of(&self, given: impl ExactSizeIterator<Item = u32>) -> DecisionCounts {
        let all = given.len() as u64;
        let right = given.filter(|label| self.true_labels.contains(label)).count() as u64;
        DecisionCounts { right, wrong: all - right, missed: self.true_labels.len() as u64 - right }
    }

    /// `None` without probabilities.
    pub fn bar(&self, precision: f64) -> Option<AcceptanceBar<'_>> {
        let group = self.group.map(|group| self.truth.groups[group as usize].as_str());
        let by_passages = self.split.by_passages.binary_search(&self.number).is_ok();
        Some(self.split.review.as_ref()?.bar(precision, group, by_passages))
    }

    pub fn reviewed(&self, bar: &AcceptanceBar) -> Reviewed {
        let triage = Triage::new(&self.unbiased_scores(), bar);
        Reviewed {
            accepted: self.counts_of(triage.accepted.iter().map(|score| score.label)),
            needs_review: triage.needs_review(),
        }
    }
}
