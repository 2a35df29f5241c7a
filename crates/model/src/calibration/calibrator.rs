//! From a document's SVM scores to its probabilities.

use lexcat_svm::Entry;

use super::cutoffs::{Calibration, Chance};
use super::evidence::{Circumstances, Evidence};
use super::inputs::{Candidate, Inputs};
use super::names::NameIndex;
use super::statistics::LabelStatistics;

pub struct Calibrator {
    pub names: NameIndex,
    pub statistics: LabelStatistics,
    pub calibration: Calibration,
}

impl Calibrator {
    /// Of the labels that may be predicted. `evidence` has the row's scores.
    pub fn chances(
        &self,
        row: &[Entry],
        circumstances: Circumstances,
        evidence: &mut Evidence,
    ) -> Vec<Chance> {
        let candidates = evidence.gather(&self.names, &self.statistics, row, circumstances);
        let chance = |label| Chance { label, probability: self.probability(label, evidence) };
        candidates.into_iter().map(chance).collect()
    }

    /// Of any label, once [`Self::chances`] has gathered the evidence.
    pub fn probability(&self, label: u32, evidence: &Evidence) -> f32 {
        if !self.statistics.has_examples(label) {
            return 0.0;
        }
        let inputs = Inputs::of(&Candidate::new(label, evidence, &self.names, &self.statistics));
        self.calibration.logistic.probability(inputs, label)
    }
}
