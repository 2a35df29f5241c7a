//! Fitting the SVMs of several plans on some of a task's documents.

use lexcat_features::{Space, Vectors};
use lexcat_svm::{Entry, Matrix};
use rayon::prelude::*;

use super::linear::{LabelWeights, Linear};
use super::plan::Plan;
use super::probes::{Fold, FoldScores};
use super::solver::{Solver, VariantWeights};
use super::variant::Variant;
use crate::error::Result;
use crate::grouping::distinct;
use crate::task::Task;

/// What one plan learned.
pub struct PlanWeights {
    /// In the order of the labels that were asked for.
    pub labels: Vec<LabelWeights>,
    pub fold_scores: FoldScores,
    /// How many columns each label could use.
    pub features: usize,
}

impl PlanWeights {
    pub fn unconverged(&self) -> usize {
        self.labels.iter().filter(|label| !label.converged).count()
    }
}

/// Equal for plans that have the same vectors and folds, and so can be fitted together.
pub fn batch_of(plan: Plan, task: &Task, documents: &[u32]) -> impl PartialEq + use<> {
    let settings = plan.settings;
    (plan.space_settings(task, documents), settings.share, settings.seed, settings.calibrate)
}

/// Some documents as the vectors of one [batch](batch_of). Row `i` is `documents[i]`.
pub struct TrainingSet<'a> {
    pub task: &'a Task<'a>,
    pub documents: &'a [u32],
    pub space: Space,
    /// Only fitting needs them all at hand.
    vectors: Option<Vectors>,
}

impl<'a> TrainingSet<'a> {
    pub fn new(task: &'a Task<'a>, documents: &'a [u32], plan: Plan) -> Result<Self> {
        let set = Self::without_vectors(task, documents, plan)?;
        Ok(Self { vectors: Some(set.space.vectors(task.counts, documents)?), ..set })
    }

    /// For SVMs that are fitted already. A vector is then made when it is needed.
    pub fn without_vectors(task: &'a Task<'a>, documents: &'a [u32], plan: Plan) -> Result<Self> {
        let space = Space::fit(task.counts, documents, &plan.space_settings(task, documents))?;
        Ok(Self { task, documents, space, vectors: None })
    }

    /// Empty without vectors.
    pub fn rows(&self) -> Vec<&[Entry]> {
        self.vectors.as_ref().map_or_default(Vectors::rows)
    }

    /// `start` makes a thread's state.
    pub fn map_rows<S, T: Send>(
        &self,
        start: impl Fn() -> S + Sync + Send,
        map: impl Fn(&mut S, &[Entry]) -> T + Sync + Send,
    ) -> Result<Vec<T>> {
        if self.vectors.is_some() {
            return Ok(self.rows().into_par_iter().map_init(start, map).collect());
        }
        let map = |state: &mut S, _, row: &[Entry]| map(state, row);
        Ok(self.space.map_vectors(self.task.counts, self.documents, start, map)?)
    }

    /// Frees the vectors.
    pub fn into_space(self) -> Space {
        self.space
    }

    /// Fits the sorted `labels` under each plan, and scores the probes of `folds`.
    pub fn fit(&self, batch: &[Plan], labels: &[u32], folds: &[Fold]) -> Result<Vec<PlanWeights>> {
        let Self { task, documents, space, .. } = self;
        let variants: Vec<Variant> =
            batch.iter().map(|&plan| Variant::new(plan, task, documents, space)).collect();
        // At a threshold of one, for instance, all selections are the same.
        let different = distinct(&variants);
        let matrix = Matrix::new(self.rows(), space.columns(), batch[0].settings.seed);
        let solver = Solver::new(task, documents, space, &matrix, &different, labels)?;
        let inner = folds.iter().take_while(|fold| !fold.rows.is_empty()).count();
        let mut solved = solver.solve(&folds[..inner], task.at_once)?;
        for fold in &folds[inner..] {
            for solved in &mut solved {
                let linear = Linear::new(space.columns(), &solved.labels);
                solved.fold_scores.push(fold.scores_by(&linear, labels));
            }
        }

        let mut plans = Vec::new();
        for (at, variant) in variants.iter().enumerate() {
            let place =
                different.iter().position(|other| other == variant).expect("each is among them");
            let is_needed_again = variants[at + 1..].contains(variant);
            let VariantWeights { labels, fold_scores } = if is_needed_again {
                solved[place].clone()
            } else {
                std::mem::take(&mut solved[place])
            };
            plans.push(PlanWeights { labels, fold_scores, features: variant.features(space) });
        }
        Ok(plans)
    }

    /// How many columns each label may use.
    pub fn features(&self, plan: Plan) -> usize {
        Variant::new(plan, self.task, self.documents, &self.space).features(&self.space)
    }
}
