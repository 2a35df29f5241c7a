//! Packing labels and variants into the solver's lanes.

use std::cmp::Reverse;

use lexcat_features::Space;
use lexcat_svm::{
    LANES, Lanes, Matrix, Problem, Solution, largest_weights, solve, solve_with_liblinear,
    sparse_lanes,
};

use super::linear::LabelWeights;
use super::pruning::negative_factors;
use super::scaling::{LaneScaler, ScaledLane};
use super::variant::Variant;
use crate::error::Result;
use crate::grouping::group_by;
use crate::settings::{Backend, ClassWeight};
use crate::task::Task;

/// The solver holds a table of weights. With scaling it also holds one of scales and one of norms.
const TABLES_WHEN_SCALED: usize = 3;

/// One binary problem, by its places in the lists of variants and labels to solve.
#[derive(Clone, Copy)]
struct Lane {
    variant: usize,
    label: usize,
}

/// The rows of the matrix that are not plain counter-examples of a label.
#[derive(Clone, Default)]
struct LabelRows {
    positives: Vec<u32>,
    ignored: Vec<u32>,
}

struct LaneSolver<'a> {
    matrix: &'a Matrix<'a>,
    variants: &'a [Variant],
    labels: Vec<LabelRows>,
    scaler: LaneScaler<'a>,
    negative_factors: Vec<f32>,
}

/// Solves `labels` in every variant. The matrix has a row for each of `documents`.
pub fn solve_all(
    task: &Task,
    documents: &[u32],
    space: &Space,
    matrix: &Matrix,
    variants: &[Variant],
    labels: &[u32],
) -> Result<Vec<Vec<LabelWeights>>> {
    let solver = LaneSolver {
        matrix,
        variants,
        labels: rows_of_labels(task, documents, labels),
        scaler: LaneScaler::new(task.counts, space, matrix, variants)?,
        negative_factors: negative_factors(space),
    };
    let tables = if variants.iter().any(Variant::is_scaled) { TABLES_WHEN_SCALED } else { 1 };
    let group_bytes = (tables * size_of::<Lanes>() * (matrix.columns + documents.len())) as u64;
    let groups = solver.groups(task.memory.at_once(group_bytes));
    let results = task.memory.map(&groups, group_bytes, |group| solver.solve_group(group))?;

    let mut solved = vec![vec![LabelWeights::never(); labels.len()]; variants.len()];
    for (lane, weights) in groups.iter().flatten().zip(results.into_iter().flatten()) {
        solved[lane.variant][lane.label] = weights;
    }
    Ok(solved)
}

fn rows_of_labels(task: &Task, documents: &[u32], labels: &[u32]) -> Vec<LabelRows> {
    let mut all = vec![LabelRows::default(); task.labels.len()];
    for (row, &document) in (0..).zip(documents) {
        for &label in task.labels_of(document) {
            all[label as usize].positives.push(row);
        }
        for label in task.undecided(document) {
            all[label as usize].ignored.push(row);
        }
    }
    labels.iter().map(|&label| std::mem::take(&mut all[label as usize])).collect()
}

impl LaneSolver<'_> {
    /// A lane's result does not depend on its group, so groups are made for speed alone: lanes of
    /// one label need the same rows, and labels of one size take as many passes.
    fn groups(&self, threads: usize) -> Vec<Vec<Lane>> {
        let size = |label: usize| self.labels[label].positives.len();
        let mut labels: Vec<usize> =
            (0..self.labels.len()).filter(|&label| size(label) > 0).collect();
        labels.sort_by_key(|&label| Reverse(size(label)));
        let mut groups = Vec::new();
        for alike in group_by(0..self.variants.len(), |&variant| self.variants[variant].passes()) {
            let mut lanes = Vec::new();
            for &label in &labels {
                lanes.extend(alike.iter().map(|&variant| Lane { variant, label }));
            }
            if lanes.len().div_ceil(LANES) > threads {
                groups.extend(lanes.chunks(LANES).map(<[Lane]>::to_vec));
                continue;
            }
            // Too few groups to even out, so each thread gets its share of the slow lanes.
            for first in 0..threads.min(lanes.len()) {
                groups.push(lanes.iter().copied().skip(first).step_by(threads).collect());
            }
        }
        groups
    }

    fn problem(&self, lane: Lane) -> Problem<'_> {
        let variant = &self.variants[lane.variant];
        let LabelRows { positives, ignored } = &self.labels[lane.label];
        let rows = self.matrix.rows.len().saturating_sub(ignored.len());
        let balancing = |class_size: usize| rows as f64 / (2 * class_size.max(1)) as f64;
        let [positive_weight, negative_weight] = match variant.class_weight {
            ClassWeight::Positive(weight) => [weight, 1.0],
            ClassWeight::Balanced => {
                [positives.len(), rows.saturating_sub(positives.len())].map(balancing)
            }
        };
        Problem {
            positives,
            ignored,
            positive_cost: (variant.c * positive_weight) as f32,
            negative_cost: (variant.c * negative_weight) as f32,
        }
    }

    fn solve_group(&self, group: &[Lane]) -> Result<Vec<LabelWeights>> {
        let shared = &self.variants[group[0].variant];
        let problems: Vec<Problem> = group.iter().map(|&lane| self.problem(lane)).collect();
        let scaled_lane = |lane: &Lane| ScaledLane {
            variant: &self.variants[lane.variant],
            label: lane.label,
            positives: &self.labels[lane.label].positives,
        };
        let lanes: Vec<ScaledLane> = group.iter().map(scaled_lane).collect();
        let scaled = shared.is_scaled().then(|| self.scaler.scale(&lanes));
        let scaling = scaled.as_ref().map(|scaled| &scaled.scaling);
        let solution = match shared.backend {
            Backend::Lanes => solve(self.matrix, &problems, scaling, &shared.options),
            Backend::Liblinear => {
                solve_with_liblinear(self.matrix, &problems, scaling, &shared.options)?
            }
        };
        let unit_columns = scaled.map(|scaled| scaled.unit_columns).unwrap_or_default();
        let mut labels = self.pruned(group, &solution);
        for (label, columns) in labels.iter_mut().zip(unit_columns) {
            label.unit_columns = columns;
        }
        Ok(labels)
    }

    fn pruned(&self, group: &[Lane], solution: &Solution) -> Vec<LabelWeights> {
        let pruning = |at: usize| self.variants[group[at].variant].pruning;
        let largest = largest_weights(&solution.weights);
        let mut limits = Lanes([f32::MAX; LANES]);
        for at in 0..group.len() {
            limits.0[at] = pruning(at).limit(largest.0[at]);
        }
        let kept = sparse_lanes(&solution.weights, &limits, &self.negative_factors);
        let mut labels = Vec::new();
        for (at, mut weights) in kept.into_iter().take(group.len()).enumerate() {
            pruning(at).round(&mut weights);
            labels.push(LabelWeights {
                weights,
                intercept: solution.intercepts.0[at],
                unit_columns: None,
                converged: solution.converged[at],
            });
        }
        labels
    }
}
