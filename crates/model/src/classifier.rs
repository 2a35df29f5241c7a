//! From a document's vector to its labels. Validation and prediction both come through here.

use lexcat_features::{Auto, WordColumns};
use lexcat_svm::Entry;

use crate::calibration::curve::PrecisionCurve;
use crate::calibration::cutoffs::{Calibration, Chance};
use crate::calibration::evidence::Evidence;
use crate::calibration::inputs::{Candidate, Inputs};
use crate::calibration::statistics::LabelStatistics;
use crate::settings::TrainSettings;
use crate::svms::linear::Linear;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LabelScore {
    pub label: u32,
    /// A probability if the model is calibrated, else the SVM's score.
    pub score: f32,
    pub predicted: bool,
}

pub struct Calibrator {
    pub statistics: LabelStatistics,
    pub calibration: Calibration,
}

impl Calibrator {
    fn probability(&self, label: u32, evidence: &Evidence) -> f32 {
        if !self.statistics.has_examples(label) {
            return 0.0;
        }
        let inputs = Inputs::of(&Candidate::new(label, evidence, &self.statistics));
        self.calibration.logistic.probability(inputs, label)
    }
}

/// How SVM scores become labels.
pub struct DecisionRule {
    /// Without one, a label is predicted if its score is positive.
    pub calibrator: Option<Calibrator>,
    /// By label; empty if parents are not added.
    pub parents_to_add: Vec<Vec<u32>>,
}

impl DecisionRule {
    pub fn curve(&self) -> Option<&PrecisionCurve> {
        self.calibrator.as_ref().map(|calibrator| &calibrator.calibration.curve)
    }
}

/// Which scores are wanted besides those of the predicted labels.
#[derive(Clone, Copy)]
pub struct WantedScores<'a> {
    /// Those of this many best labels.
    pub top: usize,
    pub labels: &'a [u32],
}

pub struct Classifier {
    pub linear: Linear,
    pub rule: DecisionRule,
    word_columns: WordColumns,
    /// The recipe asks for at most one label. Unlike the limit that the cut-offs learn, that
    /// holds without calibration and for parents too.
    keeps_one_label: bool,
}

impl Classifier {
    pub fn new(
        linear: Linear,
        rule: DecisionRule,
        word_columns: WordColumns,
        settings: &TrainSettings,
    ) -> Self {
        Self { linear, rule, word_columns, keeps_one_label: settings.max_labels == Auto::Set(1) }
    }

    /// The scores of the predicted and the wanted labels, best first.
    pub fn decide(
        &self,
        row: &[Entry],
        wanted: WantedScores,
        evidence: &mut Evidence,
    ) -> Vec<LabelScore> {
        let mut scores = match &self.rule.calibrator {
            Some(calibrator) => self.by_cutoffs(calibrator, row, wanted.top, evidence),
            None => self.by_sign(row, wanted.top, evidence),
        };
        if !self.rule.parents_to_add.is_empty() {
            self.add_parents(&mut scores, evidence);
        }
        self.add_unpredicted(&mut scores, wanted, evidence);
        scores.sort_by(|a, b| b.score.total_cmp(&a.score).then(a.label.cmp(&b.label)));
        self.limit_predicted(&mut scores, row);
        let is_kept = |(rank, score): &(usize, LabelScore)| {
            *rank < wanted.top || score.predicted || wanted.labels.contains(&score.label)
        };
        scores.into_iter().enumerate().filter(is_kept).map(|(_, score)| score).collect()
    }

    fn score(&self, label: u32, evidence: &Evidence) -> f32 {
        match &self.rule.calibrator {
            Some(calibrator) => calibrator.probability(label, evidence),
            None => evidence.svm_score(label),
        }
    }

    fn by_sign(&self, row: &[Entry], top: usize, evidence: &mut Evidence) -> Vec<LabelScore> {
        evidence.score(&self.linear, row, top);
        let positive = (0..).zip(&evidence.scores.by_label).filter(|(_, score)| **score > 0.0);
        positive.map(|(label, &score)| LabelScore { label, score, predicted: true }).collect()
    }

    fn by_cutoffs(
        &self,
        calibrator: &Calibrator,
        row: &[Entry],
        top: usize,
        evidence: &mut Evidence,
    ) -> Vec<LabelScore> {
        let candidates = evidence.gather(&self.linear, &calibrator.statistics, row, top);
        let chance = |label| Chance { label, probability: calibrator.probability(label, evidence) };
        let chances: Vec<Chance> = candidates.into_iter().map(chance).collect();
        let unpredicted = |chance: &Chance| LabelScore {
            label: chance.label,
            score: chance.probability,
            predicted: false,
        };
        let mut scores: Vec<LabelScore> = chances.iter().map(unpredicted).collect();
        for at in calibrator.calibration.cutoffs.choose(&chances) {
            scores[at].predicted = true;
        }
        scores
    }

    /// A predicted child brings its likeliest parent, unless it has one already.
    fn add_parents(&self, scores: &mut Vec<LabelScore>, evidence: &Evidence) {
        let mut children: Vec<u32> =
            scores.iter().filter(|score| score.predicted).map(|score| score.label).collect();
        while let Some(child) = children.pop() {
            let parents = &self.rule.parents_to_add[child as usize];
            if scores.iter().any(|score| score.predicted && parents.contains(&score.label)) {
                continue;
            }
            let predicted = |&label: &u32| LabelScore {
                label,
                score: self.score(label, evidence),
                predicted: true,
            };
            let likeliest =
                parents.iter().map(predicted).max_by(|a, b| a.score.total_cmp(&b.score));
            if let Some(parent) = likeliest {
                scores.retain(|score| score.label != parent.label);
                scores.push(parent);
                children.push(parent.label);
            }
        }
    }

    /// Adds the best-ranked and the wanted labels that have no score yet.
    fn add_unpredicted(
        &self,
        scores: &mut Vec<LabelScore>,
        wanted: WantedScores,
        evidence: &Evidence,
    ) {
        let is_missing = |label: &u32| scores.iter().all(|score| score.label != *label);
        let mut missing: Vec<u32> =
            evidence.ranked.iter().chain(wanted.labels).copied().filter(is_missing).collect();
        missing.sort_unstable();
        missing.dedup();
        for label in missing {
            scores.push(LabelScore { label, score: self.score(label, evidence), predicted: false });
        }
    }

    /// `scores` are best first. A text with no known word gets no label, since its scores say
    /// only which labels are common.
    fn limit_predicted(&self, scores: &mut [LabelScore], row: &[Entry]) {
        let most = if !self.word_columns.any_in(row) {
            0
        } else if self.keeps_one_label {
            1
        } else {
            return;
        };
        for surplus in scores.iter_mut().filter(|score| score.predicted).skip(most) {
            surplus.predicted = false;
        }
    }
}
