//! Which labels the averages are over.

use serde::{Deserialize, Serialize};

use crate::scores::DecisionCounts;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum LabelSet {
    /// Those that are true of a test document, or predicted for one.
    Present,
    /// Those that both a training and a test document carry.
    Shared,
    All,
}

impl LabelSet {
    /// Whether a label belongs, which `training_size` training documents carry.
    pub(crate) fn includes(self, counts: DecisionCounts, training_size: u32) -> bool {
        match self {
            Self::Present => counts.is_present(),
            Self::Shared => counts.support() > 0 && training_size > 0,
            Self::All => true,
        }
    }

    /// For the reader of a report.
    pub fn explanation(self) -> &'static str {
        match self {
            Self::Present => {
                "Averages are over the labels that a test document carries or is given. A label that no training document has counts as missed. A label that is given, but that no test document carries, scores 0."
            }
            Self::Shared => {
                "Averages are over the labels that both a training and a test document carry. All others are left out."
            }
            Self::All => {
                "Averages are over all labels. A label that no training document has counts as missed. A label that no test document carries scores 0."
            }
        }
    }
}
