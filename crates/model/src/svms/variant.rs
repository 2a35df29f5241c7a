//! What a plan asks of the solver, once its vectors are made.

use lexcat_features::{Selection, Space};
use lexcat_svm::Options;

use super::plan::Plan;
use super::pruning::{MANY_LABELS, Pruning};
use crate::settings::{Backend, ClassWeight};
use crate::task::Task;

/// The duality gap to stop at. Calibration and pruning both swamp what a closer solution would add.
const TOLERANCE: f64 = 0.001;
const CALIBRATED_TOLERANCE: f64 = 0.05;
const PRUNED_TOLERANCE: f64 = 0.2;

/// Each label uses only its `keep` best columns.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct OwnColumns {
    pub selection: Selection,
    pub keep: usize,
}

/// One way to train on a matrix.
#[derive(Clone, Debug, PartialEq)]
pub struct Variant {
    pub own_columns: Option<OwnColumns>,
    /// The power of the relevance frequency that scales each column.
    pub relevance: f32,
    pub min_max: bool,
    pub c: f64,
    pub class_weight: ClassWeight,
    pub pruning: Pruning,
    pub options: Options,
    pub backend: Backend,
}

impl Variant {
    pub fn new(plan: Plan, task: &Task, documents: &[u32], space: &Space) -> Self {
        let settings = plan.settings;
        // The threshold says how many terms every selection keeps: as many as occur that often.
        let threshold = plan.threshold(task, documents);
        let is_frequent = |occurrences: &&u32| u64::from(**occurrences) >= threshold;
        let keep = space.occurrences.iter().filter(is_frequent).count();
        let own_columns = OwnColumns { selection: settings.selection, keep };
        let usual_tolerance = if task.labels.len() > MANY_LABELS {
            PRUNED_TOLERANCE
        } else if settings.calibrate {
            CALIBRATED_TOLERANCE
        } else {
            TOLERANCE
        };
        Self {
            own_columns: (keep < space.columns()).then_some(own_columns),
            relevance: plan.choice.relevance as f32,
            min_max: settings.min_max,
            c: plan.choice.c,
            class_weight: plan.choice.class_weight,
            pruning: Pruning::new(settings.prune, task.labels.len()),
            options: Options {
                loss: settings.loss,
                bias: settings.bias as f32,
                tolerance: settings.tolerance.or(usual_tolerance) as f32,
                max_passes: settings.max_passes,
            },
            backend: settings.backend,
        }
    }

    /// Whether each label sees its own version of the matrix.
    pub fn is_scaled(&self) -> bool {
        self.own_columns.is_some() || self.relevance > 0.0 || self.min_max
    }

    /// Equal for variants that can share the solver's passes.
    pub fn passes(&self) -> (Options, Backend, bool) {
        (self.options, self.backend, self.is_scaled())
    }
}
