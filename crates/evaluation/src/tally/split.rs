//! All that reports need to know of one split's decisions.

use lexcat_model::{LabelScore, SplitDecisions, Truth};

use super::decisions::DecisionTally;
use super::documents::{ScoredDocument, for_each_document};
use super::mistakes::{Disagreement, Mistakes, sureness_of_mistake};
use super::probabilities::ProbabilityTally;
use super::ranking::{RANKS, RankingScores, RankingTally};
use crate::label_set::LabelSet;
use crate::measure::Measure;
use crate::scores::ratio;

#[derive(Clone)]
pub(crate) struct DocumentLabels {
    pub true_labels: Vec<u32>,
    pub predicted: Vec<u32>,
}

/// One split, or several pooled.
#[derive(Clone)]
pub struct Tally {
    /// Equal for splits that can be paired.
    pub split_digest: String,
    pub training_documents: u64,
    /// How many training documents carry each label.
    pub training_sizes: Vec<u32>,
    pub features: u64,
    /// The mean over the training documents.
    pub terms_per_document: f64,
    pub distinct_terms_per_document: f64,
    /// How many SVMs did not converge.
    pub unconverged: u64,
    /// What tuning chose.
    pub chosen: String,
    /// Whether the scores are probabilities.
    pub is_calibrated: bool,
    pub decisions: DecisionTally,
    pub(crate) ranking: RankingTally,
    pub(crate) probabilities: ProbabilityTally,
    pub(crate) mistakes: Mistakes,
    /// By id. Kept for a run with one test set, which only a bootstrap can compare.
    pub(crate) documents: Vec<DocumentLabels>,
}

impl Tally {
    /// `precision` is the one required for the review queue. A run with one test set `keeps_documents`.
    pub fn new(
        truth: &Truth,
        split: &SplitDecisions,
        precision: f64,
        keeps_documents: bool,
    ) -> Self {
        let mut tally = Self::without_documents(truth.labels.len(), split);
        let mut documents = Vec::new();
        for_each_document(truth, split, |document| {
            let true_labels = document.true_labels;
            tally.decisions.count(true_labels, document.predicted);
            tally.ranking.count(true_labels, document.scores);
            tally.mistakes.count_confusions(true_labels, document.predicted);
            tally.note_disagreements(document, split);
            if let Some(bar) = document.bar(precision) {
                tally.probabilities.count(document, &bar);
            }
            if keeps_documents {
                let predicted = document.predicted.into();
                documents.push((
                    document.number,
                    DocumentLabels { true_labels: true_labels.into(), predicted },
                ));
            }
        });
        documents.sort_by_key(|&(number, _)| &truth.ids[number as usize]);
        tally.documents = documents.into_iter().map(|(_, labels)| labels).collect();
        tally.mistakes.trim();
        tally
    }

    fn without_documents(labels: usize, split: &SplitDecisions) -> Self {
        let [terms_per_document, distinct_terms_per_document] = split.terms_per_document;
        Self {
            split_digest: split.digest.to_string(),
            training_documents: split.training_documents as u64,
            training_sizes: split.training_sizes.clone(),
            features: split.features as u64,
            terms_per_document,
            distinct_terms_per_document,
            unconverged: split.unconverged as u64,
            chosen: split.chosen.clone(),
            is_calibrated: split.review.is_some(),
            decisions: DecisionTally::new(labels),
            ranking: RankingTally::default(),
            probabilities: ProbabilityTally::default(),
            mistakes: Mistakes::default(),
            documents: Vec::new(),
        }
    }

    fn note_disagreements(&mut self, document: &ScoredDocument, split: &SplitDecisions) {
        for scored in document.scores {
            let is_labelled = document.is_true(scored);
            if let Some(sureness) = sureness_of_mistake(scored, is_labelled, split) {
                let LabelScore { label, score, .. } = *scored;
                let id = document.id.to_owned();
                self.mistakes.disagreements.push(Disagreement {
                    id,
                    label,
                    score,
                    is_labelled,
                    sureness,
                });
            }
        }
    }

    /// All splits as one. What cannot be added up is the first split's.
    pub(crate) fn pooled(splits: &[Self]) -> Self {
        let mut all = Self { documents: Vec::new(), ..splits[0].clone() };
        for split in &splits[1..] {
            for (size, other) in all.training_sizes.iter_mut().zip(&split.training_sizes) {
                *size = (*size).max(*other);
            }
            all.unconverged += split.unconverged;
            all.decisions.add(&split.decisions);
            all.ranking.add(&split.ranking);
            all.probabilities.add(&split.probabilities);
            all.mistakes.add(&split.mistakes);
        }
        all.mistakes.trim();
        all
    }

    pub fn measure(&self, measure: Measure, set: LabelSet) -> f64 {
        measure.of(&self.decisions, &self.training_sizes, set)
    }

    /// For each of [`RANKS`].
    pub(crate) fn ranking_scores(&self) -> [RankingScores; RANKS.len()] {
        self.ranking.means(self.decisions.documents_with_labels())
    }

    pub(crate) fn unreviewed_share(&self) -> f64 {
        ratio(self.probabilities.unreviewed as f64, self.decisions.documents)
    }
}
