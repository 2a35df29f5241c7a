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
    /// The probability from which a label is accepted without review.
    pub cutoff: Option<f32>,
}

impl Layout {
    pub fn new(model: &Model, settings: PredictionSettings) -> Result<Self> {
        Ok(Self {
            top: settings.top.map(|top| top.min(model.labels.len())),
            explain: settings.explain,
            cutoff: settings.precision.map(|precision| cutoff(model, precision)).transpose()?,
        })
    }

    /// How many of the best labels need a score. A review looks among them for near misses.
    pub fn scored_labels(&self) -> usize {
        let for_review = if self.cutoff.is_some() { lexcat_model::TOP } else { 0 };
        self.top.unwrap_or(0).max(for_review)
    }
}

fn cutoff(model: &Model, precision: f64) -> Result<f32> {
    let Some(curve) = model.precision_curve() else {
        return Err(Error::NoProbabilities { model: model.name.clone() });
    };
    let cutoff = curve.cutoff(precision);
    if cutoff > 1.0 {
        log::warn!(
            "this model never reached a precision of {precision} in training, so every label goes to review"
        );
    }
    Ok(cutoff)
}
