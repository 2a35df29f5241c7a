//! What a plan asks of the solver, once its vectors are made.

use lexcat_features::{Selection, Space};
use lexcat_svm::Options;

use super::effort;
use super::family_weights::family_weights;
use super::plan::Plan;
use super::pruning::Pruning;
use crate::settings::{Backend, ClassWeight};
use crate::task::Task;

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
    /// What each family's squared length is multiplied by, in column order.
    pub family_weights: Vec<f32>,
    /// The power of the relevance frequency that scales each column.
    pub relevance: f32,
    pub min_max: bool,
    pub c: f64,
    pub class_weight: ClassWeight,
    pub rare_below: usize,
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
        let selects = settings.selection != Selection::Frequency && keep < space.columns();
        let labels = task.used;
        Self {
            own_columns: selects.then_some(own_columns),
            family_weights: family_weights(plan, task, documents),
            relevance: plan.choice.relevance as f32,
            min_max: settings.min_max,
            c: plan.choice.c,
            class_weight: plan.choice.class_weight,
            rare_below: plan.choice.rare_below,
            pruning: effort::pruning(settings, labels),
            options: effort::solver_options(settings, labels),
            backend: settings.backend,
        }
    }

    /// How many columns each label may use.
    pub fn features(&self, space: &Space) -> usize {
        self.own_columns.map_or(space.weighted_columns(), |own| own.keep)
    }

    /// Whether each label sees its own version of the matrix.
    pub fn is_scaled(&self) -> bool {
        self.own_columns.is_some() || self.relevance > 0.0 || self.min_max || self.weighs_families()
    }

    pub fn weighs_families(&self) -> bool {
        self.family_weights.iter().any(|&weight| weight != 1.0)
    }

    /// Equal for variants that can share the solver's passes.
    pub fn passes(&self) -> (Options, Backend, bool) {
        (self.options, self.backend, self.is_scaled())
    }
}
