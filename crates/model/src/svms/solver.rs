//! Solving groups of lanes on all rows, and again without each fold.

use std::sync::Mutex;

use lexcat_features::{Space, Spread};
use lexcat_svm::{
    Accuracy, Duals, LANES, Lanes, Matrix, Problem, Solution, drop_small_weights, largest_weights,
    scores, solve, solve_with_fewer_rows, solve_with_liblinear, sparse_lanes,
};

use super::label_rows::LabelRows;
use super::lanes::{Lane, groups};
use super::linear::LabelWeights;
use super::probes::{Fold, FoldScores, ProbeScores};
use super::pruning::negative_factors;
use super::scaling::{LaneScaler, ScaledGroup, ScaledLane};
use super::variant::Variant;
use crate::budget::{AtOnce, map_at_once};
use crate::error::Result;
use crate::settings::Backend;
use crate::task::Task;

/// What one variant learned.
#[derive(Clone, Default)]
pub struct VariantWeights {
    /// In the order of the labels that were asked for.
    pub labels: Vec<LabelWeights>,
    pub fold_scores: FoldScores,
}

pub struct Solver<'a> {
    matrix: &'a Matrix<'a>,
    space: &'a Space,
    variants: &'a [Variant],
    labels: &'a [u32],
    /// In the order of `labels`.
    label_rows: Vec<LabelRows>,
    folds: Vec<ScoredFold<'a>>,
    scaler: LaneScaler<'a>,
    negative_factors: Vec<f32>,
}

struct ScoredFold<'a> {
    fold: &'a Fold,
    /// Among the rows outside it.
    frequencies: Vec<u32>,
    /// By the place of a label: the probes that watch it, in order.
    watchers: Vec<Vec<u32>>,
    /// By variant and probe.
    scores: Mutex<Vec<Vec<ProbeScores>>>,
}

impl<'a> ScoredFold<'a> {
    fn new(fold: &'a Fold, solver: &Solver) -> Self {
        let mut watchers = vec![Vec::new(); solver.labels.len()];
        for (number, probe) in (0..).zip(&fold.probes) {
            for place in probe.watched.iter().filter_map(|it| solver.labels.binary_search(it).ok())
            {
                watchers[place].push(number);
            }
        }
        let scores = vec![vec![ProbeScores::default(); fold.probes.len()]; solver.variants.len()];
        let frequencies = fold.frequencies_without(solver.matrix, &solver.space.frequencies);
        Self { fold, frequencies, watchers, scores: Mutex::new(scores) }
    }
}

impl<'a> Solver<'a> {
    /// The matrix has a row for each of `documents`. `labels` are sorted.
    pub fn new(
        task: &Task,
        documents: &[u32],
        space: &'a Space,
        matrix: &'a Matrix<'a>,
        variants: &'a [Variant],
        labels: &'a [u32],
    ) -> Result<Self> {
        Ok(Self {
            matrix,
            space,
            variants,
            labels,
            label_rows: LabelRows::of_labels(task, documents, labels),
            folds: Vec::new(),
            scaler: LaneScaler::new(task.counts, space, matrix, variants)?,
            negative_factors: negative_factors(space),
        })
    }

    /// Solves every label in every variant, and scores the probes of `folds`.
    pub fn solve(mut self, folds: &'a [Fold], at_once: AtOnce) -> Result<Vec<VariantWeights>> {
        self.folds = folds.iter().map(|fold| ScoredFold::new(fold, &self)).collect();
        let sizes: Vec<usize> = self.label_rows.iter().map(|rows| rows.positives.len()).collect();
        let groups = groups(&sizes, self.variants, at_once.threads_a_split());
        let results = map_at_once(&groups, at_once.groups, |group| self.solve_group(group))?;

        let labels = vec![LabelWeights::never(); self.labels.len()];
        let mut solved =
            vec![VariantWeights { labels, fold_scores: Vec::new() }; self.variants.len()];
        for (lane, weights) in groups.iter().flatten().zip(results.into_iter().flatten()) {
            solved[lane.variant].labels[lane.label] = weights;
        }
        for fold in self.folds {
            let by_variant = fold.scores.into_inner().expect("no holder panics");
            for (solved, scores) in solved.iter_mut().zip(by_variant) {
                solved.fold_scores.push(scores.into_iter().map(ProbeScores::into_list).collect());
            }
        }
        Ok(solved)
    }

    fn solve_group(&self, group: &[Lane]) -> Result<Vec<LabelWeights>> {
        let rows: Vec<&LabelRows> = group.iter().map(|lane| &self.label_rows[lane.label]).collect();
        let all = Spread { frequencies: &self.space.frequencies, documents: self.space.documents };
        let (solution, scaled) = self.solve_lanes(group, &rows, all, None)?;
        let limits = self.limits(group, &solution);
        let mut labels = self.pruned(group, &solution, &limits);
        let unit_columns = scaled.map_or_default(|scaled| scaled.unit_columns);
        for (label, columns) in labels.iter_mut().zip(unit_columns) {
            label.unit_columns = columns;
        }
        let Solution { duals, weights, .. } = solution;
        drop(weights);
        for fold in &self.folds {
            self.score_fold(group, fold, &duals, &limits)?;
        }
        Ok(labels)
    }

    /// `on_more_rows` solved the same lanes without leaving any row out.
    fn solve_lanes(
        &self,
        group: &[Lane],
        rows: &[&LabelRows],
        all: Spread,
        on_more_rows: Option<&Duals>,
    ) -> Result<(Solution, Option<ScaledGroup>)> {
        let mut problems: Vec<Problem> = Vec::new();
        let mut lanes = Vec::new();
        for (lane, rows) in group.iter().zip(rows) {
            let variant = &self.variants[lane.variant];
            problems.push(rows.problem(variant, self.matrix.rows.len()));
            lanes.push(ScaledLane { variant, label: lane.label, positives: &rows.positives });
        }
        let shared = &self.variants[group[0].variant];
        let options = &shared.options;
        let scaled = shared.is_scaled().then(|| self.scaler.scale(&lanes, all));
        let scaling = scaled.as_ref().map(|scaled| &scaled.scaling);
        let solution = match (shared.backend, on_more_rows) {
            (Backend::Liblinear, _) => {
                solve_with_liblinear(self.matrix, &problems, scaling, options)?
            }
            (Backend::Lanes, Some(duals)) if options.accuracy == Accuracy::Rough => {
                solve_with_fewer_rows(duals, self.matrix, &problems, scaling, options)
            }
            (Backend::Lanes, _) => solve(self.matrix, &problems, scaling, options),
        };
        Ok((solution, scaled))
    }

    fn score_fold(
        &self,
        group: &[Lane],
        scored: &ScoredFold,
        duals: &Duals,
        limits: &Lanes,
    ) -> Result<()> {
        let Fold { rows: left_out, probes } = scored.fold;
        let without = |lane: &Lane| self.label_rows[lane.label].without(left_out);
        let rows: Vec<LabelRows> = group.iter().map(without).collect();
        let documents = self.space.documents - left_out.len();
        let all = Spread { frequencies: &scored.frequencies, documents };
        let (mut solution, scaled) =
            self.solve_lanes(group, &Vec::from_iter(&rows), all, Some(duals))?;
        drop_small_weights(&mut solution.weights, limits, &self.negative_factors);

        let entries: Vec<_> = probes.iter().map(|probe| probe.entries(&self.matrix.rows)).collect();
        let mut sums = scores(&solution.weights, &entries);
        for (sums, probe) in sums.iter_mut().zip(probes) {
            let scales =
                scaled.as_ref().zip(probe.row).map(|(it, row)| it.scaling.rows[row as usize]);
            let scales = scales.unwrap_or(Lanes([1.0; LANES]));
            sums.0 =
                std::array::from_fn(|at| sums.0[at] * scales.0[at] + solution.intercepts.0[at]);
        }

        let learned = (0..group.len()).filter(|&at| !rows[at].positives.is_empty());
        self.keep_scores(scored, group, learned, &sums);
        Ok(())
    }

    /// `scores` are by probe. Only the lanes at `places` in the group have learned anything.
    fn keep_scores(
        &self,
        fold: &ScoredFold,
        group: &[Lane],
        places: impl Iterator<Item = usize>,
        scores: &[Lanes],
    ) {
        let with_watchers = |at: usize| (at, fold.watchers[group[at].label].iter().peekable());
        let mut lanes: Vec<_> = places.map(with_watchers).collect();
        let mut kept = fold.scores.lock().expect("no holder panics");
        for (probe, scores) in scores.iter().enumerate() {
            for (at, watchers) in &mut lanes {
                let Lane { variant, label } = group[*at];
                let is_watched = watchers.next_if_eq(&&(probe as u32)).is_some();
                kept[variant][probe].offer(self.labels[label], scores.0[*at], is_watched);
            }
        }
    }

    /// The size up to which each lane's weights are dropped.
    fn limits(&self, group: &[Lane], solution: &Solution) -> Lanes {
        let largest = largest_weights(&solution.weights);
        let mut limits = Lanes([f32::MAX; LANES]);
        for (at, lane) in group.iter().enumerate() {
            limits.0[at] = self.variants[lane.variant].pruning.limit(largest.0[at]);
        }
        limits
    }

    fn pruned(&self, group: &[Lane], solution: &Solution, limits: &Lanes) -> Vec<LabelWeights> {
        let kept = sparse_lanes(&solution.weights, limits, &self.negative_factors);
        let mut labels = Vec::new();
        for (at, (lane, mut weights)) in group.iter().zip(kept).enumerate() {
            self.variants[lane.variant].pruning.round(&mut weights);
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
