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
