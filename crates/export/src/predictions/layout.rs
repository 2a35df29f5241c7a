//! What is said about each document besides its labels.

use lexcat_model::Model;

use crate::error::{Error, Result};

/// What to give besides the predicted labels and their scores.
#[derive(Clone, Copy, Debug, Default)]
pub struct PredictionSettings {
    /// Give the scores of this many best labels, predicted or not.
    pub top: Option<usize>,
    /// Give the words behind each label.
    pub explain: bool,
    /// Accept the labels that reach this precision, and queue the others for review.
    pub precision: Option<f64>,
}

/// The settings as they work out for one model.
pub(crate) struct Layout {
    /// No more than the model has labels.
    pub top: Option<usize>,
    pub explain: bool,
    /// What labels must reach to be accepted without review.
    pub precision: Option<f64>,
}

impl Layout {
    pub fn new(model: &Model, settings: PredictionSettings) -> Result<Self> {
        if let Some(precision) = settings.precision {
            check_review(model, precision)?;
        }
        Ok(Self {
            top: settings.top.map(|top| top.min(model.labels.len())),
            explain: settings.explain,
            precision: settings.precision,
        })
    }

    /// How many of the best labels need a score. A review looks among them for near misses.
    pub fn scored_labels(&self) -> usize {
        let for_review = if self.precision.is_some() { lexcat_model::TOP } else { 0 };
        self.top.unwrap_or(0).max(for_review)
    }
}

fn check_review(model: &Model, precision: f64) -> Result<()> {
    let Some(rule) = model.review_rule() else {
        return Err(Error::NoProbabilities { model: model.name.clone() });
    };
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
