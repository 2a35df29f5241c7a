//! What one document says of the labels.

use lexcat_svm::Entry;

use super::name_matches::NameMatches;
use super::names::NameIndex;
use super::rates::YearWeights;
use super::statistics::LabelStatistics;
use crate::svms::linear::{HOPELESS_SCORE, Linear, SvmScores};
use crate::svms::probes::BEST_KEPT;
use crate::task::Task;

/// A label below this rank is a candidate only if its score is positive or its name stands there.
pub const CANDIDATES: usize = BEST_KEPT;

/// What is known of a document besides its vector.
#[derive(Clone, Copy, Default)]
pub struct Circumstances<'a> {
    pub group: Option<&'a str>,
    pub year: Option<u16>,
    pub words: u32,
}

impl<'a> Circumstances<'a> {
    pub fn of(task: &'a Task, document: u32) -> Self {
        let info = task.document(document);
        Self {
            group: task.counts.catalogue.group_name(info),
            year: info.date.map(|date| date.year()),
            words: task.counts.words_of(document),
        }
    }
}

/// One thread's buffers, which hold the latest document.
#[derive(Default)]
pub struct Evidence {
    pub scores: SvmScores,
    /// The best labels, best first.
    pub ranked: Vec<u32>,
    pub names: NameMatches,
    /// How many different terms of the document the model knows.
    pub known_terms: usize,
    /// Its source, among those that the model knows.
    pub group: Option<u32>,
    pub year: YearWeights,
    pub shortness: f32,
    /// The labels without examples that may be suggested.
    pub unseen: Vec<u32>,
}

impl Evidence {
    pub fn svm_score(&self, label: u32) -> f32 {
        self.scores.by_label.get(label as usize).copied().unwrap_or(HOPELESS_SCORE)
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
        self.keep_best(top);
    }

    /// Takes the scores that the solver kept for a probe, in place of [`Self::score`].
    pub fn take_scores(&mut self, kept: &[(u32, f32)], labels: usize) {
        self.scores.by_label.clear();
        self.scores.by_label.resize(labels, HOPELESS_SCORE);
        self.ranked.clear();
        for &(label, score) in kept {
            self.scores.by_label[label as usize] = score;
            self.ranked.push(label);
        }
        self.keep_best(CANDIDATES);
    }

    fn keep_best(&mut self, top: usize) {
        let scores = &self.scores.by_label;
        let best_first =
            |a: &u32, b: &u32| scores[*b as usize].total_cmp(&scores[*a as usize]).then(a.cmp(b));
        if self.ranked.len() > top {
            self.ranked.select_nth_unstable_by(top, best_first);
            self.ranked.truncate(top);
        }
        self.ranked.sort_unstable_by(best_first);
    }

    /// Gathers all else that the calibrator asks of a row whose [`CANDIDATES`] are ranked. Returns
    /// the labels that may be predicted.
    pub fn gather(
        &mut self,
        names: &NameIndex,
        statistics: &LabelStatistics,
        row: &[Entry],
        circumstances: Circumstances,
    ) -> Vec<u32> {
        self.names.find(names, row);
        self.known_terms = row.len();
        self.group = statistics.groups.find(circumstances.group);
        statistics.years.weigh(circumstances.year, &mut self.year);
        self.shortness = statistics.lengths.shortness(circumstances.words);

        let best = &self.ranked[..self.ranked.len().min(CANDIDATES)];
        let mut others = self.names.exact.clone();
        if best.last().is_some_and(|&label| self.svm_score(label) > 0.0) {
            let positive = (0..).zip(&self.scores.by_label).filter(|(_, score)| **score > 0.0);
            others.extend(positive.map(|(label, _)| label));
            others.sort_unstable();
            others.dedup();
        }
        let mut candidates = best.to_vec();
        candidates.extend(others.into_iter().filter(|label| !best.contains(label)));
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
