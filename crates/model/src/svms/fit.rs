//! Fitting the SVMs of several plans on some of a task's documents.

use lexcat_features::Space;
use lexcat_svm::Matrix;

use super::lanes::solve_all;
use super::linear::LabelWeights;
use super::plan::Plan;
use super::variant::Variant;
use crate::error::Result;
use crate::grouping::{distinct, group_by};
use crate::task::Task;

/// What one batch of plans learned.
pub struct Fit {
    pub space: Space,
    /// In the order of the batch.
    pub plans: Vec<PlanWeights>,
}

pub struct PlanWeights {
    /// In the order of the labels that were asked for.
    pub labels: Vec<LabelWeights>,
    /// How many columns each label could use.
    pub features: usize,
}

impl PlanWeights {
    pub fn unconverged(&self) -> usize {
        self.labels.iter().filter(|label| !label.converged).count()
    }
}

/// The places of the plans that have the same vectors, and so can be fitted together.
pub fn batches(task: &Task, documents: &[u32], plans: &[Plan]) -> Vec<Vec<usize>> {
    let matrix_of =
        |&at: &usize| (plans[at].space_settings(task, documents), plans[at].settings.seed);
    group_by(0..plans.len(), matrix_of)
}

/// Fits `labels` under each plan of one of the [`batches`].
pub fn fit(task: &Task, documents: &[u32], batch: &[Plan], labels: &[u32]) -> Result<Fit> {
    let space = Space::fit(task.counts, documents, &batch[0].space_settings(task, documents))?;
    let variants: Vec<Variant> =
        batch.iter().map(|&plan| Variant::new(plan, task, documents, &space)).collect();
    // At a threshold of one, for instance, all selections are the same.
    let different = distinct(&variants);
    let mut solved = {
        let vectors = space.vectors(task.counts, documents)?;
        let matrix = Matrix::new(vectors.rows(), space.columns(), batch[0].settings.seed);
        solve_all(task, documents, &space, &matrix, &different, labels)?
    };

    let mut plans = Vec::new();
    for (at, variant) in variants.iter().enumerate() {
        let place =
            different.iter().position(|other| other == variant).expect("each is among them");
        let is_needed_again = variants[at + 1..].contains(variant);
        let labels = if is_needed_again {
            solved[place].clone()
        } else {
            std::mem::take(&mut solved[place])
        };
        let features = variant.own_columns.map_or(space.columns(), |own| own.keep);
        plans.push(PlanWeights { labels, features });
    }
    Ok(Fit { space, plans })
}
