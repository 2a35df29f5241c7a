//! The recipe's `[validate]` table.

use std::collections::BTreeSet;

use lexcat_corpus::{Catalogue, GivenPart};
use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::settings::require;

const MOST_SPLITS: usize = 100_000;
const MOST_REPEATS: usize = 1000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ValidateSettings {
    pub scheme: Scheme,
    pub splits: usize,
    pub test_share: f64,
    pub seed: u64,
    pub repeats: usize,
    pub near_copies: bool,
    pub fit_on_dev: bool,
}

impl Default for ValidateSettings {
    fn default() -> Self {
        Self {
            scheme: Scheme::KFold,
            splits: 5,
            test_share: 0.3,
            seed: 0,
            repeats: 1,
            near_copies: true,
            fit_on_dev: false,
        }
    }
}

impl ValidateSettings {
    /// How many splits the scheme makes of a corpus, in all repeats together.
    pub fn count(&self, catalogue: &Catalogue) -> usize {
        let labelled = catalogue.documents.iter().filter(|document| document.labels.is_some());
        let in_each_repeat = match self.scheme {
            Scheme::KFold | Scheme::Repeated => self.splits,
            Scheme::ByDate => 1,
            Scheme::ByGroup => {
                let groups: BTreeSet<u32> =
                    labelled.filter_map(|document| document.group).collect();
                self.splits.min(groups.len())
            }
            Scheme::Given => given_folds(catalogue).len(),
        };
        self.repeats * in_each_repeat.max(1)
    }

    /// Whether all `splits` test the same documents, so that only a bootstrap can compare them.
    pub fn has_one_test_set(&self, splits: usize) -> bool {
        splits == 1
            || (splits == self.repeats && matches!(self.scheme, Scheme::ByDate | Scheme::Given))
    }

    pub fn validate(&self) -> Result<()> {
        let least = if matches!(self.scheme, Scheme::KFold | Scheme::ByGroup) { 2 } else { 1 };
        let rule = format!("must be from {least} to {MOST_SPLITS} for this scheme");
        require((least..=MOST_SPLITS).contains(&self.splits), "validate.splits", rule)?;
        let rule = format!("must be from 1 to {MOST_REPEATS}");
        require((1..=MOST_REPEATS).contains(&self.repeats), "validate.repeats", rule)?;
        let is_share = self.test_share > 0.0 && self.test_share < 1.0;
        require(is_share, "validate.test_share", "must be between 0 and 1")
    }
}

/// The fold numbers that labelled documents have, rising.
pub(super) fn given_folds(catalogue: &Catalogue) -> Vec<GivenPart> {
    let labelled = catalogue.documents.iter().filter(|document| document.labels.is_some());
    let parts: BTreeSet<GivenPart> = labelled.filter_map(|document| document.part).collect();
    parts.into_iter().filter(|part| matches!(part, GivenPart::Fold(_))).collect()
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Scheme {
    KFold,
    Repeated,
    /// One split, which tests on the latest documents.
    ByDate,
    /// Folds of whole sources.
    ByGroup,
    /// The splits that came with the documents.
    Given,
}
