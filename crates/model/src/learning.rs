//! From training documents to SVMs and their decision rules. Training and validation both come
//! through here.

use lexcat_features::Space;

use crate::calibration::ground::CalibrationGround;
use crate::classifier::DecisionRule;
use crate::error::Result;
use crate::svms::fit::{PlanWeights, TrainingSet};
use crate::svms::linear::LabelWeights;
use crate::svms::plan::Plan;
use crate::svms::probes::{Fold, FoldScores};
use crate::task::Task;

/// The documents that a model comes from.
#[derive(Clone, Copy)]
pub struct TrainAndDev<'a> {
    pub train: &'a [u32],
    /// For tuning and calibration only. Without any, folds of `train` serve.
    pub dev: &'a [u32],
}

impl<'a> TrainAndDev<'a> {
    pub fn all_of(task: &'a Task) -> Self {
        Self { train: &task.documents, dev: &[] }
    }
}

/// What one batch of plans learned.
pub struct Learned {
    pub space: Space,
    /// In the order of the batch.
    pub plans: Vec<(PlanWeights, DecisionRule)>,
}

/// Fits and calibrates all labels under each plan of one [batch](crate::svms::fit::batch_of).
pub fn learn(task: &Task, documents: TrainAndDev, batch: &[Plan]) -> Result<Learned> {
    let set = TrainingSet::new(task, documents.train, batch[0])?;
    let ground = ground_for(&set, documents.dev, batch[0])?;
    let fitted = set.fit(batch, &task.used_labels(), folds_of(&ground))?;
    let mut plans = Vec::new();
    for (&plan, weights) in batch.iter().zip(fitted) {
        plans.push(with_rule(&set, &ground, plan, weights)?);
    }
    drop(ground);
    Ok(Learned { space: set.into_space(), plans })
}

/// What [`learn`] gives on all documents, from the results of [`fit_some_labels`] for every label.
pub fn learn_from_fitted(
    task: &Task,
    plan: Plan,
    labels: Vec<LabelWeights>,
    fold_scores: FoldScores,
) -> Result<Learned> {
    let set = TrainingSet::without_vectors(task, &task.documents, plan)?;
    let weights = PlanWeights { labels, fold_scores, features: set.features(plan) };
    let plans = vec![with_rule(&set, &ground_for(&set, &[], plan)?, plan, weights)?];
    Ok(Learned { space: set.into_space(), plans })
}

fn with_rule(
    set: &TrainingSet,
    ground: &Option<CalibrationGround>,
    plan: Plan,
    mut weights: PlanWeights,
) -> Result<(PlanWeights, DecisionRule)> {
    let scores = std::mem::take(&mut weights.fold_scores);
    let calibrator = ground.as_ref().map(|ground| ground.calibrator(&scores, plan.settings));
    let rule = DecisionRule::new(set.task, set.documents, calibrator.transpose()?, plan.settings);
    Ok((weights, rule))
}

/// Fits the sorted `labels` on all documents, and leaves the calibration to [`learn_from_fitted`].
pub fn fit_some_labels(task: &Task, plan: Plan, labels: &[u32]) -> Result<PlanWeights> {
    let set = TrainingSet::new(task, &task.documents, plan)?;
    let ground = ground_for(&set, &[], plan)?;
    Ok(set.fit(&[plan], labels, folds_of(&ground))?.remove(0))
}

fn ground_for<'a>(
    set: &'a TrainingSet,
    dev: &[u32],
    plan: Plan,
) -> Result<Option<CalibrationGround<'a>>> {
    plan.settings.calibrate.then(|| CalibrationGround::new(set, dev)).transpose()
}

fn folds_of<'a>(ground: &'a Option<CalibrationGround>) -> &'a [Fold] {
    ground.as_ref().map_or(&[], |ground| &ground.folds)
}
