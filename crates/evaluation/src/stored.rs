//! A tally as it lies in a study's result.

use bincode::{Decode, Encode};
use lexcat_artifact::{Artifact, Block, Result};

use crate::scores::DecisionCounts;
use crate::tally::decisions::DecisionTally;
use crate::tally::mistakes::{Confusion, Disagreement, Mistakes};
use crate::tally::probabilities::{ProbabilityBin, ProbabilityTally};
use crate::tally::ranking::{RankingScores, RankingTally};
use crate::tally::split::{DocumentLabels, Tally};

impl Tally {
    pub fn to_block(&self) -> Block {
        Block::encode(&StoredTally::of(self))
    }

    pub fn read(artifact: &Artifact, section: &str) -> Result<Self> {
        artifact.get(section, 0).map(StoredTally::restore)
    }
}

#[derive(Encode, Decode)]
struct StoredTally {
    split_digest: String,
    test_documents: u64,
    training_documents: u64,
    training_sizes: Vec<u32>,
    features: u64,
    terms_per_document: f64,
    distinct_terms_per_document: f64,
    unconverged: u64,
    chosen: String,
    labels: Vec<StoredDecisionCounts>,
    no_label: StoredDecisionCounts,
    exact: u64,
    ranking: [StoredRanking; 3],
    is_calibrated: bool,
    bins: [StoredBin; 10],
    accepted: StoredDecisionCounts,
    unreviewed: u64,
    confusions: Vec<StoredConfusion>,
    disagreements: Vec<StoredDisagreement>,
    documents: Vec<StoredDocumentLabels>,
}

impl StoredTally {
    fn of(tally: &Tally) -> Self {
        let Tally { decisions, probabilities, mistakes, .. } = tally;
        Self {
            split_digest: tally.split_digest.clone(),
            test_documents: decisions.documents,
            training_documents: tally.training_documents,
            training_sizes: tally.training_sizes.clone(),
            features: tally.features,
            terms_per_document: tally.terms_per_document,
            distinct_terms_per_document: tally.distinct_terms_per_document,
            unconverged: tally.unconverged,
            chosen: tally.chosen.clone(),
            labels: decisions.labels.iter().copied().map(StoredDecisionCounts::of).collect(),
            no_label: StoredDecisionCounts::of(decisions.no_label),
            exact: decisions.exact,
            ranking: tally.ranking.sums.map(StoredRanking::of),
            is_calibrated: tally.is_calibrated,
            bins: probabilities.bins.map(StoredBin::of),
            accepted: StoredDecisionCounts::of(probabilities.accepted),
            unreviewed: probabilities.unreviewed,
            confusions: mistakes.confusions.iter().map(StoredConfusion::of).collect(),
            disagreements: mistakes.disagreements.iter().map(StoredDisagreement::of).collect(),
            documents: tally.documents.iter().map(StoredDocumentLabels::of).collect(),
        }
    }

    fn restore(self) -> Tally {
        let decisions = DecisionTally {
            documents: self.test_documents,
            labels: self.labels.into_iter().map(StoredDecisionCounts::restore).collect(),
            no_label: self.no_label.restore(),
            exact: self.exact,
        };
        let probabilities = ProbabilityTally {
            bins: self.bins.map(StoredBin::restore),
            accepted: self.accepted.restore(),
            unreviewed: self.unreviewed,
        };
        let mistakes = Mistakes {
            confusions: self.confusions.into_iter().map(StoredConfusion::restore).collect(),
            disagreements: self
                .disagreements
                .into_iter()
                .map(StoredDisagreement::restore)
                .collect(),
        };
        Tally {
            split_digest: self.split_digest,
            training_documents: self.training_documents,
            training_sizes: self.training_sizes,
            features: self.features,
            terms_per_document: self.terms_per_document,
            distinct_terms_per_document: self.distinct_terms_per_document,
            unconverged: self.unconverged,
            chosen: self.chosen,
            is_calibrated: self.is_calibrated,
            decisions,
            ranking: RankingTally { sums: self.ranking.map(StoredRanking::restore) },
            probabilities,
            mistakes,
            documents: self.documents.into_iter().map(StoredDocumentLabels::restore).collect(),
        }
    }
}

#[derive(Encode, Decode)]
struct StoredDecisionCounts {
    right: u64,
    wrong: u64,
    missed: u64,
}

impl StoredDecisionCounts {
    fn of(DecisionCounts { right, wrong, missed }: DecisionCounts) -> Self {
        Self { right, wrong, missed }
    }

    fn restore(self) -> DecisionCounts {
        DecisionCounts { right: self.right, wrong: self.wrong, missed: self.missed }
    }
}

#[derive(Encode, Decode)]
struct StoredRanking {
    precision: f64,
    recall: f64,
    ndcg: f64,
}

impl StoredRanking {
    fn of(RankingScores { precision, recall, ndcg }: RankingScores) -> Self {
        Self { precision, recall, ndcg }
    }

    fn restore(self) -> RankingScores {
        RankingScores { precision: self.precision, recall: self.recall, ndcg: self.ndcg }
    }
}

#[derive(Encode, Decode)]
struct StoredBin {
    count: u64,
    right: u64,
    sum: f64,
}

impl StoredBin {
    fn of(ProbabilityBin { count, right, sum }: ProbabilityBin) -> Self {
        Self { count, right, sum }
    }

    fn restore(self) -> ProbabilityBin {
        ProbabilityBin { count: self.count, right: self.right, sum: self.sum }
    }
}

#[derive(Encode, Decode)]
struct StoredConfusion {
    missed: u32,
    wrong: u32,
    times: u64,
}

impl StoredConfusion {
    fn of((&Confusion { missed, wrong }, &times): (&Confusion, &u64)) -> Self {
        Self { missed, wrong, times }
    }

    fn restore(self) -> (Confusion, u64) {
        (Confusion { missed: self.missed, wrong: self.wrong }, self.times)
    }
}

#[derive(Encode, Decode)]
struct StoredDisagreement {
    id: String,
    label: u32,
    score: f32,
    is_labelled: bool,
    sureness: f32,
}

impl StoredDisagreement {
    fn of(disagreement: &Disagreement) -> Self {
        let Disagreement { id, label, score, is_labelled, sureness } = disagreement.clone();
        Self { id, label, score, is_labelled, sureness }
    }

    fn restore(self) -> Disagreement {
        let Self { id, label, score, is_labelled, sureness } = self;
        Disagreement { id, label, score, is_labelled, sureness }
    }
}

#[derive(Encode, Decode)]
struct StoredDocumentLabels {
    true_labels: Vec<u32>,
    predicted: Vec<u32>,
}

impl StoredDocumentLabels {
    fn of(labels: &DocumentLabels) -> Self {
        Self { true_labels: labels.true_labels.clone(), predicted: labels.predicted.clone() }
    }

    fn restore(self) -> DocumentLabels {
        DocumentLabels { true_labels: self.true_labels, predicted: self.predicted }
    }
}
