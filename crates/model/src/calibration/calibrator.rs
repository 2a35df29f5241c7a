//! From a document's SVM scores to its probabilities.

use lexcat_svm::Entry;

use super::cutoffs::{Calibration, Chance};
use super::evidence::{Circumstances, Evidence};
use super::inputs::{Candidate, Inputs};
use super::names::NameIndex;
use super::statistics::LabelStatistics;
use super::unseen::{UnseenCalibration, best_named};

pub struct Calibrator {
    pub names: NameIndex,
    pub statistics: LabelStatistics,
    pub calibration: Calibration,
    /// Without one, a label that has no example is never suggested.
    pub unseen: Option<UnseenCalibration>,
}

impl Calibrator {
    /// Of the labels that may be predicted. `evidence` has the row's scores.
    pub fn chances(
        &self,
        row: &[Entry],
        circumstances: Circumstances,
        evidence: &mut Evidence,
    ) -> Vec<Chance> {
        let statistics = &self.statistics;
        let mut candidates = evidence.gather(&self.names, statistics, row, circumstances);
        let is_unseen = |label| self.unseen.is_some() && !statistics.has_examples(label);
        evidence.unseen = best_named(evidence, statistics, is_unseen);
        candidates.extend(&evidence.unseen);
        let chance = |label| Chance { label, probability: self.probability(label, evidence) };
        candidates.into_iter().map(chance).collect()
    }

    /// Of any label, once [`Self::chances`] has gathered the evidence.
    pub fn probability(&self, label: u32, evidence: &Evidence) -> f32 {
        if !self.statistics.has_examples(label) {
            let unseen = self.unseen.as_ref().filter(|_| evidence.unseen.contains(&label));
            return unseen.map_or(0.0, |it| it.probability(label, evidence, &self.statistics));
        }
        let inputs = Inputs::of(&Candidate::new(label, evidence, &self.statistics));
        self.calibration.logistic.probability(inputs, label)
    }
}
