//! The recipe's `[evaluate]` table.

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use crate::Measure;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct EvaluateSettings {
    pub labels: LabelSet,
    pub pool_splits: bool,
    pub measure: Measure,
    pub alpha: f64,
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
        ensure!(self.alpha > 0.0 && self.alpha < 1.0, "evaluate.alpha must be between 0 and 1");
        ensure!(
            self.precision > 0.0 && self.precision <= 1.0,
            "evaluate.precision must be above 0 and at most 1"
        );
        ensure!(
            (100..=1_000_000).contains(&self.bootstrap_samples),
            "evaluate.bootstrap_samples must be from 100 to 1000000"
        );
        Ok(())
    }
}

/// Which labels the averages are over.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum LabelSet {
    /// Those that a test document carries or is given.
    Present,
    /// Those that both a training and a test document carry.
    Shared,
    All,
}

impl LabelSet {
    pub fn explanation(self) -> &'static str {
        match self {
            Self::Present => {
                "Averages are over the labels that a test document carries or is given. One that training lacked counts as missed, one that is only given scores 0, and one that is neither is left out."
            }
            Self::Shared => {
                "Averages are over the labels that both a training and a test document carry. All others are left out."
            }
            Self::All => {
                "Averages are over all labels. One that training lacked counts as missed, and one that no test document carries scores 0."
            }
        }
    }
}
