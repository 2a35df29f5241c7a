//! The dual variables and weights of a group of problems, and one pass of coordinate descent over
//! its rows. The symbols are those of [`dual`](crate::dual).

use fearless_simd::{f32x16, mask32x16, prelude::*};

use crate::kernel::{self, load};
use crate::lanes::{LANES, LaneSet, Lanes};
use crate::matrix::Matrix;
use crate::problem::{Accuracy, Duals, Loss, Options, Problem, Scaling, Solution};
use crate::simd::prefetch;
use crate::sparse::Entry;

/// An empty row under the hinge without a bias has no curvature at all.
const LEAST_CURVATURE: f32 = 1e-20;
/// Weights of more columns than this do not fit a core's cache, and are fetched a row ahead.
const CACHED_COLUMNS: usize = 32 << 10;
/// A row's address is fetched this many rows ahead, so that it is there when its entries are.
const ADDRESS_AHEAD: usize = 8;
const ENTRIES_AHEAD: usize = 3;
const ENTRIES_A_CACHE_LINE: usize = 8;
/// The hardware follows a longer row by itself.
const MOST_FETCHED_LINES: usize = 64;

#[derive(Clone, Copy)]
struct Stepping {
    /// Steps go this much further than the minimum along their coordinate.
    overshoot: f32,
    /// How far inside its margin a row is left before it becomes a support vector.
    slack: f32,
    /// A row with a smaller gradient is left as it is, which spares a sweep over its weights.
    least_gradient: f32,
}

impl Stepping {
    /// Rows share the bias and the common terms, which makes exact steps too timid.
    const EXACT: Self = Self { overshoot: 1.2, slack: 0.0, least_gradient: 0.0 };
    /// Its few passes would not mend an overshoot.
    const ROUGH: Self = Self { overshoot: 1.0, slack: 0.05, least_gradient: 0.03 };
}

/// What follows from the loss and a class's cost.
#[derive(Clone, Copy)]
struct ClassCosts {
    /// `D`.
    diagonal: Lanes,
    /// `U`.
    upper: Lanes,
}

impl ClassCosts {
    /// Lanes without a problem keep these, which are safe to divide by.
    const UNUSED: Self = Self { diagonal: Lanes([1.0; LANES]), upper: Lanes([f32::MAX; LANES]) };

    fn set(&mut self, lane: usize, cost: f32, loss: Loss) {
        match loss {
            Loss::SquaredHinge => self.diagonal.0[lane] = 0.5 / cost,
            Loss::Hinge => {
                self.diagonal.0[lane] = 0.0;
                self.upper.0[lane] = cost;
            }
        }
    }
}

pub(crate) struct Group<'a> {
    matrix: &'a Matrix<'a>,
    scaling: Option<&'a Scaling>,
    /// With scaling, each row's squared norm before its row scale. Many rows never need theirs.
    scaled_norms: Vec<Lanes>,
    has_scaled_norm: Vec<bool>,
    stepping: Stepping,
    loss: Loss,
    bias_squared: f32,
    positive_costs: ClassCosts,
    negative_costs: ClassCosts,
    /// By row.
    positive: Vec<LaneSet>,
    included: Vec<LaneSet>,
    active: Vec<LaneSet>,
    alpha: Vec<Lanes>,
    queue: Vec<u32>,
    weights: Vec<Lanes>,
    intercepts: Lanes,
    /// The dual objective, negated: it rises to the optimum of the primal.
    objectives: Lanes,
}

impl<'a> Group<'a> {
    pub fn new(
        matrix: &'a Matrix,
        problems: &[Problem],
        scaling: Option<&'a Scaling>,
        options: &Options,
    ) -> Self {
        let rows = matrix.rows.len();
        let mut positive = vec![0; rows];
        let mut included = vec![LaneSet::MAX; rows];
        let mut positive_costs = ClassCosts::UNUSED;
        let mut negative_costs = ClassCosts::UNUSED;
        for (lane, problem) in problems.iter().enumerate() {
            for &row in problem.positives {
                positive[row as usize] |= 1 << lane;
            }
            for &row in problem.ignored {
                included[row as usize] &= !(1 << lane);
            }
            positive_costs.set(lane, problem.positive_cost, options.loss);
            negative_costs.set(lane, problem.negative_cost, options.loss);
        }
        let scaled_rows = if scaling.is_some() { rows } else { 0 };
        Self {
            matrix,
            scaling,
            scaled_norms: vec![Lanes::default(); scaled_rows],
            has_scaled_norm: vec![false; scaled_rows],
            stepping: if options.accuracy == Accuracy::Rough {
                Stepping::ROUGH
            } else {
                Stepping::EXACT
            },
            loss: options.loss,
            bias_squared: options.bias * options.bias,
            positive_costs,
            negative_costs,
            positive,
            included,
            active: vec![0; rows],
            alpha: vec![Lanes::default(); rows],
            queue: Vec::new(),
            weights: vec![Lanes::default(); matrix.columns],
            intercepts: Lanes::default(),
            objectives: Lanes::default(),
        }
    }

    pub fn into_solution(self, converged: [bool; LANES]) -> Solution {
        let duals = Duals { alpha: self.alpha, objectives: self.objectives };
        Solution { weights: self.weights, intercepts: self.intercepts, converged, duals }
    }

    /// Starts from the support vectors of another solution, as far as they are included here.
    #[inline(always)]
    pub fn resume<S: Simd>(&mut self, simd: S, duals: &Duals) {
        let zero = f32x16::splat(simd, 0.0);
        let mut intercepts = zero;
        for (row, alpha) in duals.alpha.iter().enumerate() {
            let alpha = load(simd, alpha);
            let included = mask32x16::from_bitmask(simd, self.included[row].into());
            let supporting = alpha.simd_gt(zero) & included;
            self.active[row] = supporting.to_bitmask() as LaneSet;
            if supporting.all_false() {
                continue;
            }
            let alpha = supporting.select(alpha, zero);
            alpha.store_array(&mut self.alpha[row].0);
            let positive = mask32x16::from_bitmask(simd, self.positive[row].into());
            let step = positive.select(alpha, -alpha);
            intercepts += step * self.bias_squared;
            self.add_row(simd, row, step);
        }
        self.intercepts = Lanes(intercepts.to_array());
        // Near enough, as it only scales the gap.
        self.objectives = duals.objectives;
    }

    /// Adds `step` times a row to the weights.
    #[inline(always)]
    fn add_row<S: Simd>(&mut self, simd: S, row: usize, step: f32x16<S>) {
        let entries = self.matrix.rows[row];
        match self.scaling {
            Some(scaling) => {
                let step = step * load(simd, &scaling.rows[row]);
                kernel::add_scaled(simd, entries, &mut self.weights, &scaling.column_squares, step);
            }
            None => kernel::add(simd, entries, &mut self.weights, step),
        }
    }

    /// Puts every row back in the working sets.
    pub fn activate_all_rows(&mut self) {
        self.active.copy_from_slice(&self.included);
    }

    /// Gives each lane its positives, and as many random rows as its size.
    pub fn activate_samples(&mut self, sizes: &[usize]) {
        self.active.copy_from_slice(&self.positive);
        let order = self.matrix.order(0);
        for (lane, &size) in sizes.iter().enumerate() {
            for &row in order.iter().take(size) {
                self.active[row as usize] |= 1 << lane;
            }
        }
        for (active, included) in self.active.iter_mut().zip(&self.included) {
            *active &= included;
        }
    }

    /// Lists the rows that some running lane needs, in the order of this turn.
    pub fn queue_rows(&mut self, turn: usize, running: LaneSet) {
        for active in &mut self.active {
            *active &= running;
        }
        self.queue.resize(self.active.len(), 0);
        let mut length = 0;
        for &row in self.matrix.order(turn) {
            self.queue[length] = row;
            length += usize::from(self.active[row as usize] != 0);
        }
        self.queue.truncate(length);
    }

    /// Rows come in random order, which the hardware cannot foresee. Returns the next row, if
    /// its weights are worth fetching.
    #[inline(always)]
    fn look_ahead(&self, at: usize) -> &'a [Entry] {
        let queued = |ahead: usize| self.queue[(at + ahead).min(self.queue.len() - 1)] as usize;
        let far = queued(ADDRESS_AHEAD);
        prefetch(&self.matrix.rows[far]);
        prefetch(&self.alpha[far]);
        if let Some(scaling) = self.scaling {
            prefetch(&scaling.rows[far]);
            prefetch(&self.scaled_norms[far]);
        }
        let near = self.matrix.rows[queued(ENTRIES_AHEAD)];
        let lines = near.iter().step_by(ENTRIES_A_CACHE_LINE).take(MOST_FETCHED_LINES);
        lines.for_each(|entry| prefetch(entry));
        if self.matrix.columns > CACHED_COLUMNS { self.matrix.rows[queued(1)] } else { &[] }
    }

    /// A row's squared norm in each lane's version of the matrix.
    #[inline(always)]
    fn squared_norm<S: Simd>(&mut self, simd: S, row: usize) -> f32x16<S> {
        let Some(scaling) = self.scaling else {
            return f32x16::splat(simd, self.matrix.squared_norms()[row]);
        };
        if !self.has_scaled_norm[row] {
            let entries = self.matrix.rows[row];
            let norm =
                kernel::dot(simd, entries, &[], &scaling.column_squares, |value| value * value);
            norm.store_array(&mut self.scaled_norms[row].0);
            self.has_scaled_norm[row] = true;
        }
        let scale = load(simd, &scaling.rows[row]);
        load(simd, &self.scaled_norms[row]) * scale * scale
    }

    /// Returns each lane's duality gap, as a share of its objective. The `still` lanes only measure.
    #[inline(always)]
    pub fn pass<S: Simd>(&mut self, simd: S, still: LaneSet) -> [f32; LANES] {
        let zero = f32x16::splat(simd, 0.0);
        let one = f32x16::splat(simd, 1.0);
        let slack = f32x16::splat(simd, -self.stepping.slack);
        let least_gradient = f32x16::splat(simd, self.stepping.least_gradient);
        let mut gaps = zero;
        let mut gains = zero;
        let mut intercepts = load(simd, &self.intercepts);
        let rows = &self.matrix.rows[..];
        for at in 0..self.queue.len() {
            let row = self.queue[at] as usize;
            let next = self.look_ahead(at);
            let positive = mask32x16::from_bitmask(simd, self.positive[row].into());
            let sign = positive.select(one, -one);
            let diagonal = positive.select(
                load(simd, &self.positive_costs.diagonal),
                load(simd, &self.negative_costs.diagonal),
            );
            let upper = positive.select(
                load(simd, &self.positive_costs.upper),
                load(simd, &self.negative_costs.upper),
            );
            let scale = match self.scaling {
                Some(scaling) => load(simd, &scaling.rows[row]),
                None => one,
            };

            let alpha = load(simd, &self.alpha[row]);
            let dot = kernel::dot(simd, rows[row], next, &self.weights, |value| value);
            let score = dot * scale + intercepts;
            let excess = sign * score - one;
            let gradient = excess + diagonal * alpha;
            let held_at_zero = alpha.simd_le(zero) & gradient.simd_ge(slack);
            let held_at_upper = alpha.simd_ge(upper) & gradient.simd_le(zero);
            let held = held_at_zero | held_at_upper;
            let moving = mask32x16::from_bitmask(simd, self.active[row].into()) & !held;
            self.active[row] = moving.to_bitmask() as LaneSet;
            if moving.all_false() {
                continue;
            }
            // This row's part of the duality gap, at the weights of the moment.
            let gap = match self.loss {
                Loss::Hinge => gradient * gradient.simd_gt(zero).select(alpha, alpha - upper),
                Loss::SquaredHinge => {
                    (gradient * gradient - excess.max(zero) * excess) * 0.5 / diagonal
                }
            };
            gaps += moving.select(gap, zero);
            let is_worth_a_step = gradient.abs().simd_ge(least_gradient);
            let moving = moving & is_worth_a_step & !mask32x16::from_bitmask(simd, still.into());
            if moving.all_false() {
                continue;
            }
            let norm = self.squared_norm(simd, row);
            let curvature = (norm + self.bias_squared + diagonal).max(LEAST_CURVATURE);
            let reach = f32x16::splat(simd, self.stepping.overshoot) / curvature;
            let moved = moving.select((alpha - gradient * reach).max(zero).min(upper), alpha);
            moved.store_array(&mut self.alpha[row].0);
            let change = moved - alpha;
            gains -= change * (gradient + change * curvature * 0.5);
            let step = change * sign;
            intercepts += step * self.bias_squared;
            self.add_row(simd, row, step);
        }
        let objectives = load(simd, &self.objectives) + gains;
        self.intercepts = Lanes(intercepts.to_array());
        self.objectives = Lanes(objectives.to_array());
        (gaps / objectives.max(f32::MIN_POSITIVE)).to_array()
    }
}
