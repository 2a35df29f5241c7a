//! Packing labels and variants into the solver's lanes.

use anyhow::{Result, anyhow};
use lexcat_features::{Normalise, Selection, Space, relevance};
use lexcat_svm::{
    LANES, Lanes, Matrix, Options, Problem, Scaling, Solution, solve, solve_with_liblinear,
};

use crate::budget::{at_once, map_within_budget};
use crate::fit::RESIDUE;
use crate::linear::{Solved, unit_scale};
use crate::{Backend, ClassWeight, Task};

/// One way to train on a matrix. Variants that agree in [`Self::kind`] share passes.
#[derive(Clone, Debug, PartialEq)]
pub struct Variant {
    /// How each label picks its own columns, and how many.
    pub selection: Option<(Selection, usize)>,
    /// The power of the relevance frequency that scales each column.
    pub relevance: f32,
    pub min_max: bool,
    pub c: f64,
    pub class_weight: ClassWeight,
    pub prune: f32,
    pub options: Options,
    pub backend: Backend,
}

impl Variant {
    fn is_scaled(&self) -> bool {
        self.selection.is_some() || self.relevance > 0.0 || self.min_max
    }

    fn kind(&self) -> (Options, Backend, bool) {
        (self.options, self.backend, self.is_scaled())
    }
}

/// A variant and a label, by their places in the lists to solve.
type Lane = (usize, usize);

struct Job<'a> {
    space: &'a Space,
    matrix: &'a Matrix<'a>,
    variants: &'a [Variant],
    /// Rows by label.
    positives: Vec<Vec<u32>>,
    ignored: Vec<Vec<u32>>,
    tie_breakers: Vec<u32>,
    /// By column, how much larger a negative weight must be to be kept. Most weights are negative
    /// ones on rare terms, which seldom meet their label again.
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
) -> Result<Vec<Vec<Solved>>> {
    let (mut positives, mut ignored) =
        (vec![Vec::new(); task.labels.len()], vec![Vec::new(); task.labels.len()]);
    for (row, &document) in (0..).zip(documents) {
        task.labels_of(document).iter().for_each(|&label| positives[label as usize].push(row));
        task.undecided(document).for_each(|label| ignored[label as usize].push(row));
    }
    let chosen = |mut rows: Vec<Vec<u32>>| {
        labels.iter().map(|&label| std::mem::take(&mut rows[label as usize])).collect::<Vec<_>>()
    };
    let selects = variants.iter().any(|variant| variant.selection.is_some());
    let tie_breakers = if selects { space.tie_breakers(task.counts)? } else { Vec::new() };
    let negative_factors = space
        .frequencies
        .iter()
        .map(|&frequency| (200.0 / frequency as f32).sqrt().sqrt().max(0.5))
        .collect();
    let job = Job {
        negative_factors,
        space,
        matrix,
        variants,
        positives: chosen(positives),
        ignored: chosen(ignored),
        tie_breakers,
    };

    let tables = if variants.iter().any(Variant::is_scaled) { 3 } else { 1 };
    let bytes = (tables * size_of::<Lanes>() * (matrix.columns + documents.len())) as u64;
    let groups = job.groups(at_once(bytes));
    let results = map_within_budget(&groups, bytes, |group| job.solve_group(group))?;

    let mut solved = vec![vec![Solved::never(); labels.len()]; variants.len()];
    for (&(variant, label), result) in groups.iter().flatten().zip(results.into_iter().flatten()) {
        solved[variant][label] = result;
    }
    Ok(solved)
}

impl Job<'_> {
    /// A lane's result does not depend on its group, so groups are made for speed alone: lanes of
    /// one label need the same rows, and labels of one size take as many passes.
    fn groups(&self, threads: usize) -> Vec<Vec<Lane>> {
        let mut labels: Vec<usize> =
            (0..self.positives.len()).filter(|&label| !self.positives[label].is_empty()).collect();
        labels.sort_by_key(|&label| std::cmp::Reverse(self.positives[label].len()));
        let mut groups = Vec::new();
        for alike in
            crate::fit::group_by(0..self.variants.len(), |&variant| self.variants[variant].kind())
        {
            let lanes: Vec<Lane> = labels
                .iter()
                .flat_map(|&label| alike.iter().map(move |&variant| (variant, label)))
                .collect();
            let count = lanes.len().div_ceil(LANES);
            if count <= threads {
                // Too few groups to even out, so each thread gets its share of the slow lanes.
                groups.extend(
                    (0..threads.min(lanes.len()))
                        .map(|first| lanes.iter().copied().skip(first).step_by(threads).collect()),
                );
            } else {
                groups.extend(lanes.chunks(LANES).map(<[Lane]>::to_vec));
            }
        }
        groups
    }

    fn problem(&self, (variant, label): Lane) -> Problem<'_> {
        let (variant, positives, ignored) =
            (&self.variants[variant], &self.positives[label], &self.ignored[label]);
        let all = self.matrix.rows.len().saturating_sub(ignored.len());
        let balanced = |size: usize| all as f64 / (2 * size.max(1)) as f64;
        let (positive, negative) = match variant.class_weight {
            ClassWeight::Balanced => {
                (balanced(positives.len()), balanced(all.saturating_sub(positives.len())))
            }
            ClassWeight::Positive(weight) => (weight, 1.0),
        };
        Problem {
            positives,
            ignored,
            positive_cost: (variant.c * positive) as f32,
            negative_cost: (variant.c * negative) as f32,
        }
    }

    fn solve_group(&self, group: &[Lane]) -> Result<Vec<Solved>> {
        let first = &self.variants[group[0].0];
        let problems: Vec<Problem> = group.iter().map(|&lane| self.problem(lane)).collect();
        let mut solved = vec![Solved::default(); group.len()];
        let scaling = first.is_scaled().then(|| self.scaling(group, &mut solved));
        let Solution { weights, intercepts, converged } = match first.backend {
            Backend::Lanes => solve(self.matrix, &problems, scaling.as_ref(), &first.options),
            Backend::Liblinear => {
                solve_with_liblinear(self.matrix, &problems, scaling.as_ref(), &first.options)
                    .map_err(|error| anyhow!("LIBLINEAR failed: {error}"))?
            }
        };
        drop(scaling);
        // Other weightings and costs give smaller weights throughout, and the cut-off shrinks with them.
        let mut least = lexcat_svm::largest_weights(&weights);
        for (lane, least) in least.0.iter_mut().enumerate() {
            *least = group.get(lane).map_or(f32::MAX, |&(variant, _)| {
                self.variants[variant].prune * (2.0 * *least).min(1.0)
            });
        }
        let sparse = lexcat_svm::sparse_lanes(&weights, &least, &self.negative_factors);
        for (lane, (solved, mut weights)) in solved.iter_mut().zip(sparse).enumerate() {
            if self.variants[group[lane].0].prune > RESIDUE as f32 {
                // Where small weights go altogether, the rest need only four significant bits.
                weights.iter_mut().for_each(|(_, weight)| {
                    *weight = f32::from_bits((weight.to_bits() + (1 << 19)) >> 20 << 20)
                });
            }
            (solved.weights, solved.intercept, solved.converged) =
                (weights, intercepts.0[lane], converged[lane]);
        }
        Ok(solved)
    }

    /// Selection comes first, then unit length, then the relevance and min-max scales.
    fn scaling(&self, group: &[Lane], solved: &mut [Solved]) -> Scaling {
        let (space, matrix) = (self.space, self.matrix);
        let variant = |lane: usize| group.get(lane).map(|&(variant, _)| &self.variants[variant]);
        let start = Lanes(std::array::from_fn(|lane| {
            f32::from(variant(lane).is_some_and(|variant| variant.selection.is_none()))
        }));
        let (mut squares, mut rows) =
            (vec![start; matrix.columns], vec![Lanes([1.0; LANES]); matrix.rows.len()]);
        let mut hits = Hits { label: None, counts: vec![0; matrix.columns], columns: Vec::new() };

        for (lane, &(variant, label)) in group.iter().enumerate() {
            let Some((selection, keep)) = self.variants[variant].selection else { continue };
            hits.count(label, &self.positives[label], matrix);
            let mut selected = space.select(
                selection,
                &hits.counts,
                self.positives[label].len(),
                keep,
                &self.tie_breakers,
            );
            selected.sort_unstable();
            selected.iter().for_each(|&column| squares[column as usize].0[lane] = 1.0);
            solved[lane].selected =
                (space.weigher.weighting.normalise != Normalise::None).then_some(selected);
        }
        let normalised: Vec<usize> =
            (0..group.len()).filter(|&lane| solved[lane].selected.is_some()).collect();
        if !normalised.is_empty() {
            for (row, norms) in rows.iter_mut().zip(matrix.scaled_squared_norms(&squares)) {
                normalised.iter().for_each(|&lane| row.0[lane] = unit_scale(norms.0[lane]));
            }
        }
        for (lane, &(variant, label)) in group
            .iter()
            .enumerate()
            .filter(|(_, (variant, _))| self.variants[*variant].relevance > 0.0)
        {
            hits.count(label, &self.positives[label], matrix);
            let power = 2.0 * self.variants[variant].relevance;
            for column in hits.columns.iter().map(|&column| column as usize) {
                let scale = relevance(hits.counts[column], space.frequencies[column]);
                squares[column].0[lane] *=
                    if power == 1.0 { scale } else { libm::powf(scale, power) };
            }
        }
        let ranged: Vec<usize> = (0..group.len())
            .filter(|&lane| variant(lane).is_some_and(|variant| variant.min_max))
            .collect();
        if !ranged.is_empty() {
            // WEKA also subtracts the minimum, which only moves the intercept.
            for (squares, ranges) in squares.iter_mut().zip(matrix.column_ranges(&rows)) {
                ranged.iter().for_each(|&lane| {
                    squares.0[lane] *= unit_scale(ranges.0[lane] * ranges.0[lane]).powi(2)
                });
            }
        }
        Scaling { column_squares: squares, rows }
    }
}

/// In how many of one label's documents each column occurs.
struct Hits {
    label: Option<usize>,
    counts: Vec<u32>,
    /// Those with a count.
    columns: Vec<u32>,
}

impl Hits {
    fn count(&mut self, label: usize, positives: &[u32], matrix: &Matrix) {
        if self.label.replace(label) == Some(label) {
            return;
        }
        self.columns.drain(..).for_each(|column| self.counts[column as usize] = 0);
        for entry in positives.iter().flat_map(|&row| matrix.rows[row as usize]) {
            if self.counts[entry.column as usize] == 0 {
                self.columns.push(entry.column);
            }
            self.counts[entry.column as usize] += 1;
        }
    }
}
