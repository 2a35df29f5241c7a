//! Trying choices out on held-out documents.

use lexcat_features::Space;
use lexcat_svm::Entry;

use super::folds::inner_splits;
use crate::calibration::evidence::Evidence;
use crate::calibration::inputs::{Candidate, Inputs};
use crate::calibration::logistic::{Example, Logistic};
use crate::calibration::names::NameTerms;
use crate::calibration::statistics::LabelStatistics;
use crate::error::Result;
use crate::settings::TrainSettings;
use crate::split::Split;
use crate::svms::fit::{PlanWeights, batches, fit};
use crate::svms::linear::{LabelWeights, Linear};
use crate::svms::plan::{Choice, Plan};
use crate::task::Task;

/// The loss of a true label that is not even a candidate.
const UNSEEN_LOSS: f64 = 6.0;

/// The candidates of each held-out document.
type Examples = Vec<Vec<Example>>;

/// Held-out candidates under one choice, and how well they can be calibrated.
pub struct Trial {
    pub choice: Choice,
    pub examples: Examples,
    /// How many of the held-out documents carry each label.
    pub true_sizes: Vec<u32>,
    pub logistic: Logistic,
    pub loss: f64,
}

/// Tries choices on some documents and labels.
pub struct TrialGround<'a> {
    pub task: &'a Task<'a>,
    pub settings: &'a TrainSettings,
    pub names: &'a NameTerms,
    pub documents: Vec<u32>,
    /// Sorted.
    pub labels: Vec<u32>,
}

impl TrialGround<'_> {
    /// Validates each choice on the inner folds.
    pub fn try_out(&self, choices: &[Choice]) -> Result<Vec<Trial>> {
        let task = self.task;
        let splits = inner_splits(task, &self.documents);
        let plans: Vec<Plan> =
            choices.iter().map(|choice| Plan { settings: self.settings, choice }).collect();
        let by_split =
            task.memory.map(&splits, task.bytes(), |split| self.examples(split, &plans))?;

        let mut by_choice: Vec<Examples> = choices.iter().map(|_| Vec::new()).collect();
        for of_split in by_split {
            for (all, more) in by_choice.iter_mut().zip(of_split) {
                all.extend(more);
            }
        }
        let tested: Vec<u32> = splits.iter().flat_map(|split| &split.test).copied().collect();
        let true_sizes = task.label_sizes(&tested);
        let trials = choices.iter().zip(by_choice);
        Ok(trials.map(|(choice, examples)| self.judge(choice, examples, &true_sizes)).collect())
    }

    fn judge(&self, choice: &Choice, examples: Examples, true_sizes: &[u32]) -> Trial {
        let (logistic, loss) = Logistic::fit(examples.iter().flatten(), self.task.labels.len());
        let true_labels: usize =
            self.labels.iter().map(|&label| true_sizes[label as usize] as usize).sum();
        let seen = examples.iter().flatten().filter(|example| example.is_true).count();
        Trial {
            choice: choice.clone(),
            examples,
            true_sizes: true_sizes.to_vec(),
            logistic,
            loss: loss + UNSEEN_LOSS * (true_labels - seen) as f64,
        }
    }

    /// For each plan, the candidates of every document that a split tests.
    fn examples(&self, split: &Split, plans: &[Plan]) -> Result<Vec<Examples>> {
        let task = self.task;
        let mut by_plan: Vec<Examples> = plans.iter().map(|_| Vec::new()).collect();
        for places in batches(task, &split.train, plans) {
            let batch: Vec<Plan> = places.iter().map(|&at| plans[at]).collect();
            let fit = fit(task, &split.train, &batch, &self.labels)?;
            let statistics = LabelStatistics::new(task, &split.train, self.names, &fit.space);
            let linears: Vec<Linear> =
                fit.plans.into_iter().map(|weights| self.linear(weights, &fit.space)).collect();
            let of_document = |evidence: &mut Evidence, document, row: &[Entry]| -> Vec<_> {
                let candidates =
                    |linear| self.candidates(linear, &statistics, document, row, evidence);
                linears.iter().map(candidates).collect()
            };
            for document in
                fit.space.map_vectors(task.counts, &split.test, Evidence::default, of_document)?
            {
                for (&at, examples) in places.iter().zip(document) {
                    by_plan[at].push(examples);
                }
            }
        }
        Ok(by_plan)
    }

    /// The labels that are not tried are never predicted.
    fn linear(&self, weights: PlanWeights, space: &Space) -> Linear {
        let mut all = vec![LabelWeights::never(); self.task.labels.len()];
        for (&label, weights) in self.labels.iter().zip(weights.labels) {
            all[label as usize] = weights;
        }
        Linear::new(space.columns(), &all)
    }

    fn candidates(
        &self,
        linear: &Linear,
        statistics: &LabelStatistics,
        document: u32,
        row: &[Entry],
        evidence: &mut Evidence,
    ) -> Vec<Example> {
        let is_judged = |label: &u32| {
            let is_undecided = self.task.undecided(document).any(|other| other == *label);
            self.labels.binary_search(label).is_ok() && !is_undecided
        };
        let candidates = evidence.gather(linear, statistics, row, 0);
        let example = |label: u32| Example {
            inputs: Inputs::of(&Candidate::new(label, evidence, statistics)),
            label,
            is_true: self.task.labels_of(document).contains(&label),
        };
        candidates.into_iter().filter(is_judged).map(example).collect()
    }
}
