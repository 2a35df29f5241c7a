//! How good a document's k best-scoring labels are.

use std::sync::LazyLock;

use lexcat_model::{LabelScore, TOP};

use crate::scores::ratio;

/// The values of k.
pub const RANKS: [usize; 3] = [1, 3, TOP];

/// What a true label adds to the discounted cumulative gain, by its rank.
static GAINS: LazyLock<[f64; TOP]> =
    LazyLock::new(|| std::array::from_fn(|rank| 1.0 / libm::log2(rank as f64 + 2.0)));

#[derive(Clone, Copy, Default)]
pub struct RankingScores {
    pub precision: f64,
    pub recall: f64,
    pub ndcg: f64,
}

impl RankingScores {
    fn of(true_labels: &[u32], scores: &[LabelScore], k: usize) -> Self {
        let gains = &GAINS[..k];
        let mut right = 0.0;
        let mut gain = 0.0;
        for (score, gain_at_rank) in scores.iter().zip(gains) {
            if true_labels.contains(&score.label) {
                right += 1.0;
                gain += gain_at_rank;
            }
        }
        let ideal_gain: f64 = gains.iter().take(true_labels.len()).sum();
        Self {
            precision: right / k as f64,
            recall: right / true_labels.len() as f64,
            ndcg: gain / ideal_gain,
        }
    }

    fn add(&mut self, other: Self) {
        self.precision += other.precision;
        self.recall += other.recall;
        self.ndcg += other.ndcg;
    }
}

#[derive(Clone, Default)]
pub struct RankingTally {
    /// For each of [`RANKS`], over the documents with labels.
    pub sums: [RankingScores; RANKS.len()],
}

impl RankingTally {
    /// Counts one document. Its `scores` are best first.
    pub fn count(&mut self, true_labels: &[u32], scores: &[LabelScore]) {
        if true_labels.is_empty() {
            return;
        }
        for (sum, k) in self.sums.iter_mut().zip(RANKS) {
            sum.add(RankingScores::of(true_labels, scores, k));
        }
    }

    pub fn add(&mut self, other: &Self) {
        for (sum, more) in self.sums.iter_mut().zip(other.sums) {
            sum.add(more);
        }
    }

    /// For each of [`RANKS`].
    pub fn means(&self, documents: u64) -> [RankingScores; RANKS.len()] {
        self.sums.map(|sum| RankingScores {
            precision: ratio(sum.precision, documents),
            recall: ratio(sum.recall, documents),
            ndcg: ratio(sum.ndcg, documents),
        })
    }
}
