//! One recipe's results over its splits.

use std::borrow::Borrow;
use std::cmp::Reverse;
use std::sync::OnceLock;

use lexcat_artifact::{Digest, Provenance};
use lexcat_model::{
    CopyCounts, HeldOut, SplitDecisions, TestCounts, TestDecisions, Truth, ValidateSettings,
};
use rayon::prelude::*;

use crate::bootstrap::Resampled;
use crate::error::Result;
use crate::measure::Measure;
use crate::scores::DecisionCounts;
use crate::settings::EvaluateSettings;
use crate::statistics;
use crate::tally::insights::Insights;
use crate::tally::split::Tally;
use crate::truth_digests::{TruthDigests, test_set_digest};

/// Who decided.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Decider {
    Lexcat,
    Outside { has_scores: bool },
}

/// What is known of a run whose decisions were at hand. A study keeps only tallies.
#[derive(Clone)]
pub(crate) struct RunDetails {
    pub truth: TruthDigests,
    /// By split.
    pub test_sets: Vec<Digest>,
    pub insights: Insights,
}

/// Some splits that are about to be counted.
pub(crate) struct SplitSource<'a> {
    pub truth: &'a Truth,
    pub splits: usize,
    /// Whether they all test the same documents, as repeats may.
    pub has_one_test_set: bool,
}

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
    /// Known if lexcat made the splits.
    pub copies: Option<CopyCounts>,
    /// The mean over the splits, if the recipe scales its threshold to the corpus.
    pub scaled_threshold: Option<f64>,
    pub(crate) decider: Decider,
    pub(crate) details: Option<RunDetails>,
    resampled: OnceLock<Resampled>,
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
            copies: None,
            scaled_threshold: None,
            decider: Decider::Lexcat,
            details: None,
            resampled: OnceLock::new(),
        }
    }

    /// A recipe's run, from what [`lexcat_model::validate`] returns.
    pub fn of_held_out(
        name: String,
        held_out: &HeldOut,
        settings: &EvaluateSettings,
    ) -> Result<Self> {
        let HeldOut { artifact, summary, truth } = held_out;
        let provenance = artifact.as_input("held-out decisions");
        let validation: ValidateSettings = provenance.settings_of("validate").unwrap_or_default();
        let has_one_test_set = validation.has_one_test_set(summary.splits);
        let source = SplitSource { truth, splits: summary.splits, has_one_test_set };
        let mut run =
            Self::of_splits(name, source, |at| Ok(held_out.split(at)?), provenance, settings)?;
        run.skipped.unlabelled = summary.unlabelled;
        run.copies = summary.copies;
        Ok(run)
    }

    /// A model's run on a test corpus, from what [`lexcat_model::test`] returns.
    pub fn of_test(name: String, test: TestDecisions, settings: &EvaluateSettings) -> Result<Self> {
        let TestDecisions { truth, decisions, counts, provenance } = test;
        let source = SplitSource { truth: &truth, splits: 1, has_one_test_set: true };
        let run = Self::of_splits(name, source, |_| Ok(&decisions), provenance, settings)?;
        Ok(Self { skipped: counts, ..run })
    }

    pub(crate) fn of_splits<S: Borrow<SplitDecisions>>(
        name: String,
        source: SplitSource,
        read_split: impl Fn(usize) -> Result<S> + Sync,
        provenance: Provenance,
        settings: &EvaluateSettings,
    ) -> Result<Self> {
        let truth = source.truth;
        let count = |number| {
            let split = read_split(number)?;
            let split: &SplitDecisions = split.borrow();
            let (tally, insights) = rayon::join(
                || Tally::new(truth, split, settings.precision, source.has_one_test_set),
                || Insights::of_split(truth, split, settings.precision),
            );
            let test_set = test_set_digest(truth, &split.documents);
            Ok(((tally, insights), (test_set, split.documents.clone())))
        };
        let ((tallies, insights), (test_sets, scored)): ((Vec<_>, Vec<_>), (Vec<_>, Vec<_>)) =
            (0..source.splits).into_par_iter().map(count).collect::<Result<_>>()?;
        let details = RunDetails {
            truth: TruthDigests::new(truth, scored.concat()),
            test_sets,
            insights: insights.into_iter().reduce(Insights::and).unwrap_or_default(),
        };
        let run = Self::new(name, truth.labels.clone(), tallies, provenance, settings);
        Ok(Self { details: Some(details), ..run })
    }

    /// How it was validated, unless it is of a test corpus or from outside.
    pub(crate) fn validation(&self) -> Option<ValidateSettings> {
        self.provenance.settings_of("validate")
    }

    /// How often a test document was tested, on average.
    pub(crate) fn tests_each(&self) -> f64 {
        let tests = self.pooled.decisions.documents as f64;
        self.details.as_ref().map_or(1.0, |details| tests / details.truth.documents as f64)
    }

    pub(crate) fn has_scores(&self) -> bool {
        self.decider != Decider::Outside { has_scores: false }
    }

    pub(crate) fn has_review_queue(&self) -> bool {
        self.pooled.is_calibrated && self.decider == Decider::Lexcat
    }

    pub(crate) fn insights(&self) -> Option<&Insights> {
        self.details.as_ref().map(|details| &details.insights)
    }

    /// For a run with one test set.
    pub(crate) fn resampled(&self) -> &Resampled {
        if let Some(resampled) = self.resampled.get() {
            return resampled;
        }
        let resampled = Resampled::of(&self.splits, &self.settings);
        self.resampled.get_or_init(|| resampled)
    }

    /// The mean of each repeat's splits.
    pub fn by_repeat(&self, measure: Measure) -> Vec<f64> {
        let repeats = self.validation().map_or(1, |settings| settings.repeats);
        let splits = (self.splits.len() / repeats).max(1);
        self.by_split(measure).chunks(splits).map(statistics::mean).collect()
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

    /// The same, commonest first, without the concepts of a vocabulary that played no part.
    pub(crate) fn labels_by_support(&self) -> Vec<(&String, DecisionCounts)> {
        let sized = self.label_counts().zip(&self.pooled.training_sizes);
        let in_play = sized.filter(|((_, counts), size)| counts.is_present() || **size > 0);
        let mut labels: Vec<_> = in_play.map(|(label, _)| label).collect();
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
