//! The recipe's `[train]` table.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use lexcat_features::{Auto, Family, Idf, Normalise, Selection, Tf};
use lexcat_svm::Loss;
use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};

const COSTS: RangeInclusive<f64> = 1e-6..=1e6;
const BIASES: RangeInclusive<f64> = 0.0..=1e3;
const FAMILY_WEIGHTS: RangeInclusive<f64> = 0.01..=100.0;
const RELEVANCES: RangeInclusive<f64> = 0.0..=2.0;
/// The solver's `f32` sums can tell no smaller gap.
const LEAST_TOLERANCE: f64 = 1e-7;

pub(crate) fn require(holds: bool, setting: &'static str, rule: impl Into<String>) -> Result<()> {
    if holds { Ok(()) } else { Err(Error::InvalidSetting { setting, rule: rule.into() }) }
}

/// docs/recipes.md says what each setting means.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct TrainSettings {
    pub top_labels: usize,
    pub min_label_documents: usize,
    pub labels: Vec<String>,
    pub documents: DocumentChoice,
    pub skip_unrefined: bool,
    pub share: f64,

    pub terms: Auto<Vec<Family>>,
    pub min_word_documents: u32,
    pub min_ngram_documents: u32,
    pub count_copies: bool,
    pub threshold: u64,
    pub threshold_per_words: u64,
    pub selection: Selection,

    pub tf: Tf,
    pub idf: Idf,
    pub normalise: Normalise,
    pub family_weights: Auto<BTreeMap<Family, f64>>,
    pub relevance: Auto<f64>,
    pub min_max: bool,

    pub loss: Loss,
    pub c: Auto<f64>,
    pub class_weight: Auto<ClassWeight>,
    pub rare_below: Auto<usize>,
    pub bias: f64,
    pub tolerance: Auto<f64>,
    pub max_passes: usize,
    pub seed: u64,
    pub backend: Backend,
    pub prune: Auto<f64>,

    pub search: bool,
    pub calibrate: bool,
    pub by_source: bool,
    pub aim: Aim,
    pub precision: f64,
    pub max_labels: Auto<usize>,
    pub add_parents: bool,
    pub unseen_concepts: bool,
    pub long_texts: LongTexts,
}

impl Default for TrainSettings {
    fn default() -> Self {
        Self {
            top_labels: 0,
            min_label_documents: 1,
            labels: Vec::new(),
            documents: DocumentChoice::All,
            skip_unrefined: false,
            share: 1.0,
            terms: Auto::Auto,
            min_word_documents: 2,
            min_ngram_documents: 2,
            count_copies: false,
            threshold: 1,
            threshold_per_words: 0,
            selection: Selection::Frequency,
            tf: Tf::Log,
            idf: Idf::Smooth,
            normalise: Normalise::Family,
            family_weights: Auto::Auto,
            relevance: Auto::Auto,
            min_max: false,
            loss: Loss::SquaredHinge,
            c: Auto::Auto,
            class_weight: Auto::Auto,
            rare_below: Auto::Auto,
            bias: 1.0,
            tolerance: Auto::Auto,
            max_passes: 10_000,
            seed: 0,
            backend: Backend::Lanes,
            prune: Auto::Auto,
            search: false,
            calibrate: true,
            by_source: true,
            aim: Aim::Both,
            precision: 0.9,
            max_labels: Auto::Auto,
            add_parents: true,
            unseen_concepts: true,
            long_texts: LongTexts::Auto,
        }
    }
}

impl TrainSettings {
    pub fn validate(&self) -> Result<()> {
        require(
            self.share > 0.0 && self.share <= 1.0,
            "train.share",
            "must be above 0 and at most 1",
        )?;
        require(COSTS.contains(&self.c.or(1.0)), "train.c", "must be from 0.000001 to 1000000")?;
        if let Auto::Set(ClassWeight::Positive(weight)) = self.class_weight {
            let rule = "must be \"balanced\" or from 0.000001 to 1000000";
            require(COSTS.contains(&weight), "train.class_weight", rule)?;
        }
        require(BIASES.contains(&self.bias), "train.bias", "must be from 0 (none) to 1000")?;
        let tolerance = self.tolerance.or(1.0);
        require(tolerance >= LEAST_TOLERANCE, "train.tolerance", "must be at least 0.0000001")?;
        let relevance = self.relevance.or(0.0);
        require(RELEVANCES.contains(&relevance), "train.relevance", "must be from 0 (none) to 2")?;
        let weights = self.family_weights.or(BTreeMap::new());
        let are_weights = weights.values().all(|weight| FAMILY_WEIGHTS.contains(weight));
        require(are_weights, "train.family_weights", "must be from 0.01 to 100")?;
        require(self.max_passes > 0, "train.max_passes", "must be at least 1")?;
        require(self.prune.or(0.0) >= 0.0, "train.prune", "may not be negative")?;
        let is_share = self.precision > 0.0 && self.precision <= 1.0;
        require(is_share, "train.precision", "must be above 0 and at most 1")?;
        let can_aim = self.calibrate || self.aim == Aim::Both;
        require(can_aim, "train.aim", "needs train.calibrate = true")?;
        let can_pool =
            self.calibrate || matches!(self.long_texts, LongTexts::Auto | LongTexts::Whole);
        require(can_pool, "train.long_texts", "needs train.calibrate = true")?;
        let rule = "must be \"auto\", 0 (no limit) or 1";
        require(self.max_labels.or(0) <= 1, "train.max_labels", rule)?;
        if let Auto::Set(terms) = &self.terms {
            let has_repeat = (1..terms.len()).any(|at| terms[..at].contains(&terms[at]));
            let rule = "must name one or more families, each once";
            require(!terms.is_empty() && !has_repeat, "train.terms", rule)?;
        }
        Ok(())
    }

    /// Whether inner validation compares values for what the recipe leaves open.
    pub(crate) fn searches(&self) -> bool {
        self.search && self.has_choices()
    }

    /// Whether the recipe leaves anything open.
    pub fn has_choices(&self) -> bool {
        // Without calibration, "auto" terms alone are not worth a search.
        (self.calibrate && self.terms.set().is_none())
            || self.relevance.set().is_none()
            || self.c.set().is_none()
            || self.class_weight.set().is_none()
    }

    /// Whether a prediction has at most one label, if training documents have `labels_each`.
    pub(crate) fn gives_one_label(&self, labels_each: &RangeInclusive<usize>) -> bool {
        match self.max_labels {
            Auto::Auto => self.calibrate && *labels_each.end() == 1,
            Auto::Set(most) => most == 1,
        }
    }

    /// Whether the likeliest label is given even if it is below its cut-off.
    pub(crate) fn always_gives_a_label(&self, labels_each: &RangeInclusive<usize>) -> bool {
        self.calibrate && self.aim != Aim::Precision && *labels_each.start() > 0
    }

    /// Equal for settings that make the same [`Task`](crate::Task).
    pub fn scope(&self) -> impl PartialEq {
        (
            self.top_labels,
            self.min_label_documents,
            &self.labels,
            self.documents,
            self.skip_unrefined,
            self.suggests_unseen(),
        )
    }

    /// Whether a vocabulary's concepts that have no example can be suggested by their names.
    pub(crate) fn suggests_unseen(&self) -> bool {
        self.unseen_concepts && self.calibrate && !self.limits_labels()
    }

    /// Whether the task is about some labels only, so that others are no mistakes.
    pub fn limits_labels(&self) -> bool {
        self.top_labels > 0 || self.min_label_documents > 1 || !self.labels.is_empty()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum DocumentChoice {
    All,
    /// Only those whose source marks sections.
    Sectioned,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", expecting = "expected a number or \"balanced\"")]
pub enum ClassWeight {
    /// Both classes weigh the same in all, as in scikit-learn.
    Balanced,
    /// How much more a positive example costs.
    #[serde(untagged)]
    Positive(f64),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Backend {
    Lanes,
    Liblinear,
}

/// How a calibrated model labels a text that is longer than its training texts.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum LongTexts {
    /// By the best passage if most training documents have no label, and else by the average.
    Auto,
    Average,
    Best,
    Whole,
}

/// What the cut-offs are set for.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Aim {
    /// Micro and macro F1 together, but micro-F1 no lower than the plain SVM's.
    Both,
    MicroF1,
    MacroF1,
    Precision,
}
