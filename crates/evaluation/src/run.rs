//! One recipe's results over its splits.

use anyhow::Result;
use lexcat_artifact::Provenance;
use lexcat_model::{Decided, HeldOut, TestCounts, Truth};
use rayon::prelude::*;

use crate::comparable::TruthDigests;
use crate::{EvaluateSettings, Measure, Tally, statistics};

#[derive(Clone)]
pub struct Run {
    pub name: String,
    pub labels: Vec<String>,
    pub splits: Vec<Tally>,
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
        let provenance = provenance.with_settings("evaluate", settings);
        Self {
            name,
            labels,
            pooled: Tally::pooled(&splits),
            splits,
            skipped: TestCounts::default(),
            provenance,
            settings: settings.clone(),
            truth: None,
        }
    }

    pub fn of_held_out(
        name: String,
        held_out: &HeldOut,
        settings: &EvaluateSettings,
    ) -> Result<Self> {
        let count = held_out.summary.splits;
        let truth = &held_out.truth;
        let score = |split| {
            let decided = held_out.split(split)?;
            Ok((Tally::new(truth, &decided, settings.precision, count == 1), decided.documents))
        };
        let (splits, scored): (Vec<Tally>, Vec<Vec<u32>>) =
            (0..count).into_par_iter().map(score).collect::<Result<_>>()?;
        let provenance = held_out.artifact.as_input("held-out decisions");
        let mut run = Self::new(name, truth.labels.clone(), splits, provenance, settings);
        run.skipped.unlabelled = held_out.summary.unlabelled;
        run.truth = Some(TruthDigests::new(truth, scored.concat()));
        Ok(run)
    }

    /// A model's run on a test corpus, from what [`lexcat_model::test`] returns.
    pub fn of_test(
        name: String,
        (truth, decided, skipped): (Truth, Decided, TestCounts),
        provenance: Provenance,
        settings: &EvaluateSettings,
    ) -> Self {
        let tally = Tally::new(&truth, &decided, settings.precision, true);
        let digests = TruthDigests::new(&truth, decided.documents);
        let run = Self::new(name, truth.labels, vec![tally], provenance, settings);
        Self { skipped, truth: Some(digests), ..run }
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

    pub fn mean_of(&self, value: impl Fn(&Tally) -> f64) -> f64 {
        statistics::mean(&self.splits.iter().map(value).collect::<Vec<_>>())
    }

    pub fn features(&self) -> f64 {
        self.mean_of(|split| split.features as f64)
    }

    /// Whether every split kept a feature. If not, the scores say nothing about the recipe.
    pub fn has_features(&self) -> bool {
        self.splits.iter().all(|split| split.features > 0)
    }

    /// Labels by falling support.
    pub fn label_order(&self) -> Vec<usize> {
        let mut order: Vec<usize> = (0..self.labels.len()).collect();
        order.sort_by_key(|&label| std::cmp::Reverse(self.pooled.labels[label].support()));
        order
    }

    /// How many labels no training document carries, and how many no test document.
    pub fn absent_labels(&self) -> (usize, usize) {
        let untrained = self.pooled.training_sizes.iter().filter(|&&size| size == 0).count();
        (untrained, self.pooled.labels.iter().filter(|counts| counts.support() == 0).count())
    }
}
