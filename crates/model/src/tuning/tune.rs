//! From a recipe and its training documents to a plan and a calibration.

use lexcat_features::Space;

use super::search::{first_choice, sample_of, search};
use super::trial::{Trial, TrialGround};
use crate::calibration::curve::PrecisionCurve;
use crate::calibration::cutoffs::Calibration;
use crate::calibration::names::NameTerms;
use crate::calibration::statistics::LabelStatistics;
use crate::classifier::{Calibrator, DecisionRule};
use crate::error::Result;
use crate::settings::TrainSettings;
use crate::svms::plan::{Choice, Plan};
use crate::task::Task;

/// With fewer true labels in all, a comparison is noise and the first choice stands.
const FEWEST_TRUE_LABELS: u32 = 200;

/// A recipe, tuned on some documents. All that is left is to fit its SVMs on them.
pub struct Tuned<'a> {
    settings: &'a TrainSettings,
    pub choice: Choice,
    calibration: Option<(NameTerms, Calibration)>,
}

impl<'a> Tuned<'a> {
    pub fn new(task: &Task, documents: &[u32], settings: &'a TrainSettings) -> Result<Self> {
        let first = first_choice(task, documents, settings);
        if !settings.calibrate && !settings.searches() {
            return Ok(Self { settings, choice: first, calibration: None });
        }
        let names = NameTerms::new(task)?;
        let sizes = task.label_sizes(documents);
        let labels =
            task.all_labels().into_iter().filter(|&label| sizes[label as usize] > 0).collect();
        let whole =
            TrialGround { task, settings, names: &names, documents: documents.to_vec(), labels };

        let mut choice = first;
        let mut trial_on_whole = None;
        if settings.searches() && sizes.iter().sum::<u32>() >= FEWEST_TRUE_LABELS {
            let sample = sample_of(&whole);
            let best = search(&sample, &choice)?;
            choice = best.choice.clone();
            let is_whole = sample.documents == whole.documents && sample.labels == whole.labels;
            trial_on_whole = is_whole.then_some(best);
        }
        if !settings.calibrate {
            return Ok(Self { settings, choice, calibration: None });
        }
        let Trial { logistic, examples, true_sizes, .. } = match trial_on_whole {
            Some(trial) => trial,
            None => whole.try_out(std::slice::from_ref(&choice))?.remove(0),
        };
        let labels_each = task.labels_each(documents);
        let calibration =
            Calibration::new(logistic, &examples, &true_sizes, &labels_each, settings);
        Ok(Self { settings, choice, calibration: Some((names, calibration)) })
    }

    pub fn plan(&self) -> Plan<'_> {
        Plan { settings: self.settings, choice: &self.choice }
    }

    pub fn curve(&self) -> Option<&PrecisionCurve> {
        self.calibration.as_ref().map(|(_, calibration)| &calibration.curve)
    }

    /// For SVMs that were fitted on the same documents, in `space`.
    pub fn rule(&self, task: &Task, documents: &[u32], space: &Space) -> DecisionRule {
        let calibrator = self.calibration.as_ref().map(|(names, calibration)| Calibrator {
            statistics: LabelStatistics::new(task, documents, names, space),
            calibration: calibration.clone(),
        });
        let adds_parents = self.settings.add_parents && !task.parents.is_empty();
        let parents_to_add = if adds_parents { task.hierarchy.parents.clone() } else { Vec::new() };
        DecisionRule { calibrator, parents_to_add }
    }
}
