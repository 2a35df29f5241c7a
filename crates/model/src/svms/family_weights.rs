//! How much each family of terms weighs in training.

use lexcat_features::Family;

use super::plan::Plan;
use crate::task::Task;

/// Of whole texts, character n-grams tell as much as two other families.
const CHARACTERS_WEIGHT: f64 = 2.0;

/// What each family's squared length is multiplied by, in the order of the plan.
pub fn family_weights(plan: Plan, task: &Task, documents: &[u32]) -> Vec<f32> {
    let weight = |&family: &Family| match plan.settings.family_weights.set() {
        Some(weights) => weights.get(&family).copied().unwrap_or(1.0),
        None => usual_weight(family, task, documents),
    };
    plan.choice.terms.iter().map(|family| weight(family) as f32).collect()
}

/// A family that sees only the opening of long texts would drown the words of the rest.
fn usual_weight(family: Family, task: &Task, documents: &[u32]) -> f64 {
    let of_whole = if family == Family::Characters { CHARACTERS_WEIGHT } else { 1.0 };
    let Some(opening) = task.counts.analysis.settings.opening(family) else { return of_whole };
    let seen =
        |&document: &u32| (opening as f64 / f64::from(task.counts.words_of(document))).min(1.0);
    let share_seen = documents.iter().map(seen).sum::<f64>() / documents.len() as f64;
    of_whole * share_seen
}
