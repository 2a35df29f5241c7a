//! What one document says of the labels.

use lexcat_svm::Entry;

use super::names::NameMatch;
use super::statistics::LabelStatistics;
use crate::svms::linear::{Linear, SvmScores};

/// A label below this rank is a candidate only if its score is positive or its name stands there.
pub const CANDIDATES: usize = 16;

/// One thread's buffers, which hold the latest document.
#[derive(Default)]
pub struct Evidence {
    pub scores: SvmScores,
    /// The best labels, best first.
    pub ranked: Vec<u32>,
    /// By label.
    pub names: Vec<NameMatch>,
    /// How many different terms of the document the model knows.
    pub known_terms: usize,
}

impl Evidence {
    pub fn svm_score(&self, label: u32) -> f32 {
        self.scores.by_label[label as usize]
    }

    /// Scores a row, and ranks its `top` best labels.
    pub fn score(&mut self, linear: &Linear, row: &[Entry], top: usize) {
        linear.score(row, &mut self.scores);
        let scores = &self.scores.by_label;
        let floor = floor_of_best(scores, top);
        self.ranked.clear();
        self.ranked.extend(
            (0..).zip(scores).filter(|(_, score)| **score >= floor).map(|(label, _)| label),
        );
        let best_first =
            |a: &u32, b: &u32| scores[*b as usize].total_cmp(&scores[*a as usize]).then(a.cmp(b));
        if self.ranked.len() > top {
            self.ranked.select_nth_unstable_by(top, best_first);
            self.ranked.truncate(top);
        }
        self.ranked.sort_unstable_by(best_first);
    }

    /// Scores a row and gathers all else that the calibrator asks. Returns the labels that may be
    /// predicted, which do not depend on `top`: that only ranks more labels, to show their scores.
    pub fn gather(
        &mut self,
        linear: &Linear,
        statistics: &LabelStatistics,
        row: &[Entry],
        top: usize,
    ) -> Vec<u32> {
        self.score(linear, row, top.max(CANDIDATES));
        statistics.names.find_in(row, &mut self.names);
        self.known_terms = row.len();

        let best = &self.ranked[..self.ranked.len().min(CANDIDATES)];
        let mut candidates = best.to_vec();
        for (label, (&score, name)) in (0..).zip(self.scores.by_label.iter().zip(&self.names)) {
            if (score > 0.0 || name.is_exact()) && !best.contains(&label) {
                candidates.push(label);
            }
        }
        candidates.retain(|&label| statistics.has_examples(label));
        candidates
    }
}

/// The worst of the best in `top` stretches. It rules out nearly all labels without sorting.
fn floor_of_best(scores: &[f32], top: usize) -> f32 {
    let stretches = scores.chunks_exact((scores.len() / top.max(1)).max(1));
    let bests = stretches.map(|stretch| stretch.iter().copied().fold(f32::MIN, f32::max));
    bests.fold(f32::MAX, f32::min)
}
