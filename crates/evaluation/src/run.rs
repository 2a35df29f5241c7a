//! One recipe's results over its splits.

use std::cmp::Reverse;

use lexcat_artifact::Provenance;
use lexcat_model::{HeldOut, TestCounts, TestDecisions};
use rayon::prelude::*;

use crate::error::Result;
use crate::measure::Measure;
use crate::scores::DecisionCounts;
use crate::settings::EvaluateSettings;
use crate::statistics;
use crate::tally::split::Tally;
use crate::truth_digests::TruthDigests;

#[derive(Clone)]
pub struct Run {
    pub name: String,
    pub labels: Vec<String>,
    pub splits: Vec<Tally>,
    /// All splits as one.
    pub pooled: Tally,
    pub skipped: TestCounts,
    pub provenance: Provenance,
    pub settings: EvaluateSettings,
    /// A study's runs need none: they share one corpus.
    pub(crate) truth: Option<TruthDigests>,
}

impl Run {
    /// `splits` may not be empty.
    pub fn new(
        name: String,
        labels: Vec<String>,
        splits: Vec<Tally>,
        provenance: Provenance,
        settings: &EvaluateSettings,
    ) -> Self {
        Self {
            name,
            labels,
            pooled: Tally::pooled(&splits),
            splits,
            skipped: TestCounts::default(),
            provenance: provenance.with_settings("evaluate", settings),
            settings: settings.clone(),
            truth: None,
        }
    }

    /// A recipe's run, from what [`lexcat_model::validate`] returns.
    pub fn of_held_out(
        name: String,
        held_out: &HeldOut,
        settings: &EvaluateSettings,
    ) -> Result<Self> {
        let HeldOut { artifact, summary, truth } = held_out;
        let tally_split = |number| {
            let split = held_out.split(number)?;
            let tally = Tally::new(truth, &split, settings.precision, summary.splits);
            Ok((tally, split.documents))
        };
        let (splits, scored): (Vec<Tally>, Vec<Vec<u32>>) =
            (0..summary.splits).into_par_iter().map(tally_split).collect::<Result<_>>()?;

        let provenance = artifact.as_input("held-out decisions");
        let mut run = Self::new(name, truth.labels.clone(), splits, provenance, settings);
        run.skipped.unlabelled = summary.unlabelled;
        run.truth = Some(TruthDigests::new(truth, scored.concat()));
        Ok(run)
    }

    /// A model's run on a test corpus, from what [`lexcat_model::test`] returns.
    pub fn of_test(name: String, test: TestDecisions, settings: &EvaluateSettings) -> Self {
        let TestDecisions { truth, decisions, counts, provenance } = test;
        let tally = Tally::new(&truth, &decisions, settings.precision, 1);
        let digests = TruthDigests::new(&truth, decisions.documents);
        let run = Self::new(name, truth.labels, vec![tally], provenance, settings);
        Self { skipped: counts, truth: Some(digests), ..run }
    }

    pub fn by_split(&self, measure: Measure) -> Vec<f64> {
        self.splits.iter().map(|split| split.measure(measure, self.settings.labels)).collect()
    }

    /// The mean over the splits, or the measure of all their decisions together.
    pub fn measure(&self, measure: Measure) -> f64 {
        if self.settings.pool_splits {
            self.pooled.measure(measure, self.settings.labels)
        } else {
            statistics::mean(&self.by_split(measure))
        }
    }

    /// The mean over the splits.
    pub fn mean_of(&self, value: impl Fn(&Tally) -> f64) -> f64 {
        let values: Vec<f64> = self.splits.iter().map(value).collect();
        statistics::mean(&values)
    }

    pub fn features(&self) -> f64 {
        self.mean_of(|split| split.features as f64)
    }

    /// Whether every split kept a feature. If not, the scores say nothing about the recipe.
    pub fn has_features(&self) -> bool {
        self.splits.iter().all(|split| split.features > 0)
    }

    /// Each label with its counts over all splits.
    pub(crate) fn label_counts(&self) -> impl Iterator<Item = (&String, DecisionCounts)> {
        self.labels.iter().zip(self.pooled.decisions.labels.iter().copied())
    }

    /// The same, commonest first.
    pub(crate) fn labels_by_support(&self) -> Vec<(&String, DecisionCounts)> {
        let mut labels: Vec<_> = self.label_counts().collect();
        labels.sort_by_key(|(_, counts)| Reverse(counts.support()));
        labels
    }

    pub(crate) fn labels_absent_from_training(&self) -> usize {
        self.pooled.training_sizes.iter().filter(|&&size| size == 0).count()
    }

    pub(crate) fn labels_absent_from_test(&self) -> usize {
        self.label_counts().filter(|(_, counts)| counts.support() == 0).count()
    }
}
