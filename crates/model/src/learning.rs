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

/// What one batch of plans learned.
pub struct Learned {
    pub space: Space,
    /// In the order of the batch.
    pub plans: Vec<(PlanWeights, DecisionRule)>,
}

/// Fits and calibrates all labels under each plan of one [batch](crate::svms::fit::batches).
pub fn learn(task: &Task, documents: &[u32], batch: &[Plan]) -> Result<Learned> {
    learn_by(task, documents, batch, |set, folds| set.fit(batch, &task.all_labels(), folds))
}

/// As [`learn`], where `weights` fits the SVMs or has them from elsewhere.
pub fn learn_by(
    task: &Task,
    documents: &[u32],
    batch: &[Plan],
    weights: impl FnOnce(&TrainingSet, &[Fold]) -> Result<Vec<PlanWeights>>,
) -> Result<Learned> {
    let set = TrainingSet::new(task, documents, batch[0])?;
    let ground = ground_for(&set, batch[0])?;
    let mut plans = Vec::new();
    for (plan, mut weights) in batch.iter().zip(weights(&set, folds_of(&ground))?) {
        let scores = std::mem::take(&mut weights.fold_scores);
        let calibrator = ground.as_ref().map(|ground| ground.calibrator(&scores, plan.settings));
        plans.push((weights, DecisionRule::new(task, documents, calibrator, plan.settings)));
    }
    drop(ground);
    Ok(Learned { space: set.into_space(), plans })
}

/// Fits the sorted `labels` on all documents, and leaves the calibration to [`learn_by`].
pub fn fit_some_labels(task: &Task, plan: Plan, labels: &[u32]) -> Result<PlanWeights> {
    let set = TrainingSet::new(task, &task.documents, plan)?;
    let ground = ground_for(&set, plan)?;
    Ok(set.fit(&[plan], labels, folds_of(&ground))?.remove(0))
}

fn ground_for<'a>(set: &'a TrainingSet, plan: Plan) -> Result<Option<CalibrationGround<'a>>> {
    plan.settings.calibrate.then(|| CalibrationGround::new(set)).transpose()
}

fn folds_of<'a>(ground: &'a Option<CalibrationGround>) -> &'a [Fold] {
    ground.as_ref().map_or(&[], |ground| &ground.folds)
}
