//! From training documents to SVMs and their decision rules. Training and validation both come
//! through here.

use lexcat_features::Space;

use crate::calibration::ground::CalibrationGround;
use crate::classifier::DecisionRule;
use crate::error::Result;
use crate::svms::fit::{PlanWeights, TrainingSet};
use crate::svms::plan::Plan;
use crate::svms::probes::Fold;
use crate::task::Task;

/// The documents that a model comes from.
#[derive(Clone, Copy)]
pub struct Lessons<'a> {
    pub train: &'a [u32],
    /// For tuning and calibration only. Without any, folds of `train` serve.
    pub dev: &'a [u32],
}

impl<'a> Lessons<'a> {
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
pub fn learn(task: &Task, lessons: Lessons, batch: &[Plan]) -> Result<Learned> {
    learn_by(task, lessons, batch, |set, folds| set.fit(batch, &task.all_labels(), folds))
}

/// As [`learn`], where `weights` fits the SVMs or has them from elsewhere.
pub fn learn_by(
    task: &Task,
    lessons: Lessons,
    batch: &[Plan],
    weights: impl FnOnce(&TrainingSet, &[Fold]) -> Result<Vec<PlanWeights>>,
) -> Result<Learned> {
    let set = TrainingSet::new(task, lessons.train, batch[0])?;
    let ground = ground_for(&set, lessons.dev, batch[0])?;
    let mut plans = Vec::new();
    for (plan, mut weights) in batch.iter().zip(weights(&set, folds_of(&ground))?) {
        let scores = std::mem::take(&mut weights.fold_scores);
        let calibrator = ground.as_ref().map(|ground| ground.calibrator(&scores, plan.settings));
        plans.push((weights, DecisionRule::new(task, lessons.train, calibrator, plan.settings)));
    }
    drop(ground);
    Ok(Learned { space: set.into_space(), plans })
}

/// Fits the sorted `labels` on all documents, and leaves the calibration to [`learn_by`].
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
