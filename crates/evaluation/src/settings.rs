//! The recipe's `[evaluate]` table.

use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::label_set::LabelSet;
use crate::measure::Measure;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct EvaluateSettings {
    pub labels: LabelSet,
    /// Scores all decisions together, in place of the mean over the splits.
    pub pool_splits: bool,
    /// What runs are compared on.
    pub measure: Measure,
    /// The significance level.
    pub alpha: f64,
    /// What labels must reach to be accepted without review.
    pub precision: f64,
    pub bootstrap_samples: usize,
    pub seed: u64,
}

impl Default for EvaluateSettings {
    fn default() -> Self {
        Self {
            labels: LabelSet::Present,
            pool_splits: false,
            measure: Measure::WeightedF1,
            alpha: 0.05,
            precision: 0.9,
            bootstrap_samples: 2000,
            seed: 0,
        }
    }
}

impl EvaluateSettings {
    pub fn validate(&self) -> Result<()> {
        require(self.alpha > 0.0 && self.alpha < 1.0, "evaluate.alpha", "must be between 0 and 1")?;
        require(
            self.precision > 0.0 && self.precision <= 1.0,
            "evaluate.precision",
            "must be above 0 and at most 1",
        )?;
        require(
            (100..=1_000_000).contains(&self.bootstrap_samples),
            "evaluate.bootstrap_samples",
            "must be from 100 to 1000000",
        )
    }
}

fn require(holds: bool, setting: &'static str, rule: &'static str) -> Result<()> {
    if holds { Ok(()) } else { Err(Error::InvalidSetting { setting, rule }) }
}
