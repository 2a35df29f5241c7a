//! Assignments that would do nothing. A recipe's file may hold such settings, for later use.

use lexcat_model::{Aim, Scheme};

use crate::assignment::{assigned_name, assigned_table};
use crate::error::{Error, Result};
use crate::recipe::Recipe;

impl Recipe {
    /// Whether the setting that an assignment names plays a part beside the recipe's others.
    pub fn reads(&self, assignment: &str) -> bool {
        self.why_unread(assignment).is_none()
    }

    fn why_unread(&self, assignment: &str) -> Option<&'static str> {
        let scheme = self.validate.scheme;
        match assigned_name(assignment) {
            "train.precision" if self.train.aim != Aim::Precision => Some(
                "it is for train.aim=precision; a review queue takes --precision, or PRECISION with make",
            ),
            "validate.test_share" if !matches!(scheme, Scheme::Repeated | Scheme::ByDate) => {
                Some("it is for validate.scheme=repeated or by-date; k-fold takes validate.splits")
            }
            "validate.splits" if scheme == Scheme::ByDate => {
                Some("validate.scheme=by-date makes one split, of the size validate.test_share")
            }
            "validate.splits" | "validate.near_copies" if scheme == Scheme::Given => {
                Some("validate.scheme=given keeps the splits that came with the documents")
            }
            "validate.fit_on_dev" if scheme != Scheme::Given => {
                Some("it is for validate.scheme=given")
            }
            _ => None,
        }
    }
}

/// Fails at an assignment that none of the recipes [reads](Recipe::reads).
pub fn ensure_all_read(assignments: &[String], recipes: &[&Recipe]) -> Result<()> {
    for assignment in assignments {
        if !recipes.iter().any(|recipe| recipe.reads(assignment))
            && let Some(reason) = recipes.first().and_then(|recipe| recipe.why_unread(assignment))
        {
            return Err(Error::Idle { assignment: assignment.clone(), reason });
        }
    }
    Ok(())
}

/// Whether an assignment can change what a finished model predicts.
pub fn is_for_prediction(assignment: &str) -> bool {
    why_not_for_prediction(assignment).is_none()
}

/// Fails at an assignment that is not [for prediction](is_for_prediction).
pub fn ensure_all_for_prediction(assignments: &[String]) -> Result<()> {
    for assignment in assignments {
        if let Some(reason) = why_not_for_prediction(assignment) {
            return Err(Error::Idle { assignment: assignment.clone(), reason });
        }
    }
    Ok(())
}

fn why_not_for_prediction(assignment: &str) -> Option<&'static str> {
    match assigned_table(assignment) {
        "vectorize" | "train" => Some("the model fixes that setting; train again to change it"),
        "validate" | "evaluate" => {
            Some("predict makes no report; a review queue takes --precision")
        }
        _ => None,
    }
}
