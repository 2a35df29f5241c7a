//! How far probabilities can be trusted, and how much review they save.

use lexcat_model::AcceptanceBar;

use super::documents::ScoredDocument;
use crate::scores::{DecisionCounts, ratio};

pub const BINS: usize = 10;

/// The probabilities in one tenth of the range.
#[derive(Clone, Copy, Default)]
pub struct ProbabilityBin {
    pub count: u64,
    /// How many were of a true label.
    pub right: u64,
    pub sum: f64,
}

impl ProbabilityBin {
    pub fn mean_probability(&self) -> f64 {
        self.sum / self.count as f64
    }

    pub fn share_right(&self) -> f64 {
        self.right as f64 / self.count as f64
    }
}

#[derive(Clone, Default)]
pub struct ProbabilityTally {
    pub bins: [ProbabilityBin; BINS],
    /// The labels accepted at the required precision.
    pub accepted: DecisionCounts,
    /// The documents that needed no review.
    pub unreviewed: u64,
}

impl ProbabilityTally {
    pub fn count(&mut self, document: &ScoredDocument, bar: &AcceptanceBar) {
        for score in &document.unbiased_scores() {
            let bin = (score.score * BINS as f32) as usize;
            let bin = &mut self.bins[bin.min(BINS - 1)];
            bin.count += 1;
            bin.right += u64::from(document.is_true(score));
            bin.sum += f64::from(score.score);
        }
        let reviewed = document.reviewed(bar);
        self.accepted += reviewed.accepted;
        self.unreviewed += u64::from(!reviewed.needs_review);
    }

    pub fn add(&mut self, other: &Self) {
        for (bin, more) in self.bins.iter_mut().zip(other.bins) {
            bin.count += more.count;
            bin.right += more.right;
            bin.sum += more.sum;
        }
        self.accepted += other.accepted;
        self.unreviewed += other.unreviewed;
    }

    /// The expected calibration error among probabilities above 0.1.
    pub fn calibration_error(&self) -> f64 {
        let bins = &self.bins[1..];
        let error = bins.iter().map(|bin| (bin.sum - bin.right as f64).abs()).sum();
        ratio(error, bins.iter().map(|bin| bin.count).sum())
    }
}
