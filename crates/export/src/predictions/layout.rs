//! What is said about each document besides its labels.

use lexcat_model::{Model, Offer, ReviewRule, TOP};

use crate::error::{Error, Result};

/// What to give besides the predicted labels and their scores.
#[derive(Clone, Debug, Default)]
pub struct PredictionSettings {
    /// Give the scores of this many best labels, predicted or not.
    pub top: Option<usize>,
    /// Give the words behind each label.
    pub explain: bool,
    /// Accept the labels that reach this precision, and queue the others for review.
    pub precision: Option<f64>,
    /// Say of each of these labels why it is not given.
    pub why_not: Vec<String>,
}

/// The settings as they work out for one model.
#[derive(Clone, Copy, Default)]
pub(crate) struct Layout {
    /// No more than the model offers labels.
    pub top: Option<usize>,
    pub explain: bool,
    /// What labels must reach to be accepted without review.
    pub precision: Option<f64>,
    pub has_ids: bool,
    pub has_why_not: bool,
    /// Each document has suggestions for a page, and may be drawn for a spot check.
    pub is_for_page: bool,
    /// The labels are an archive's own, and the model advises on them.
    pub has_advice: bool,
}

/// A page suggests at most this many labels besides the given ones: one for each digit key.
pub(crate) const SUGGESTIONS: usize = 9;

impl Layout {
    pub fn new(model: &Model, offer: &Offer, settings: &PredictionSettings) -> Result<Self> {
        if let Some(precision) = settings.precision {
            check_review(model, precision)?;
        }
        Ok(Self {
            top: settings.top.map(|top| offer.labels().take(top).count()),
            explain: settings.explain,
            precision: settings.precision,
            has_ids: offer.concepts.is_some(),
            has_why_not: !settings.why_not.is_empty(),
            ..Self::default()
        })
    }

    /// How many of the best labels a review looks among for near misses.
    pub fn reviewed_labels(&self) -> usize {
        let for_review = if self.precision.is_some() { TOP } else { 0 };
        self.top.unwrap_or(0).max(for_review)
    }

    /// How many of the best labels need a score.
    pub fn scored_labels(&self) -> usize {
        self.reviewed_labels().max(if self.is_for_page { SUGGESTIONS } else { 0 })
    }
}

pub(crate) fn review_rule_of(model: &Model) -> Result<&ReviewRule> {
    model.review_rule().ok_or_else(|| Error::NoProbabilities { model: model.name.clone() })
}

fn check_review(model: &Model, precision: f64) -> Result<()> {
    let rule = review_rule_of(model)?;
    if rule.best_precision() < precision {
        log::warn!(
            "this model never reached a precision of {precision} in training, allowing for chance, so every label goes to review"
        );
    } else if rule.rare_labels() > 0 {
        log::info!(
            "{} of {} labels have too few training documents to be accepted without review",
            rule.rare_labels(),
            model.labels.len()
        );
    }
    Ok(())
}
