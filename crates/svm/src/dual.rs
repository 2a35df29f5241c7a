//! Dual coordinate descent (Hsieh, Chang, Lin, Keerthi and Sundararajan, 2008) on working sets.
//!
//! Each lane minimises `½‖w‖² + Σ Cᵢ loss(yᵢ w·xᵢ)` through its dual,
//!
//! ```text
//! min ½ αᵀ(Q + D)α − Σ αᵢ,   0 ≤ αᵢ ≤ Uᵢ,   Qᵢⱼ = yᵢyⱼ xᵢ·xⱼ,   w = Σ αᵢyᵢxᵢ
//! ```
//!
//! with `Uᵢ = Cᵢ, Dᵢᵢ = 0` for the hinge and `Uᵢ = ∞, Dᵢᵢ = 1/(2Cᵢ)` for the squared hinge.
//!
//! A round is one pass over all rows, and then passes over the rows that still move. A lane is
//! solved when the duality gap seen in a pass over all rows is small beside the objective. A lane
//! that ends its round early waits for the others, so that all take the costly full pass together.
//! The order of rows depends only on the round and the pass, so waiting changes nothing.

use fearless_simd::{dispatch, f32x16, mask32x16, prelude::*};

use crate::kernel::{self, load};
use crate::simd::{self, prefetch};
use crate::{LANES, Lanes, Loss, Matrix, Options, Problem, Scaling, Solution};

/// One bit a lane.
type LaneSet = u16;

/// Steps go this much further than the minimum along their coordinate. Rows share the bias and the
/// common terms, which makes exact steps too timid.
const OVERSHOOT: f32 = 1.2;
/// The relative gap that ends the first round, whose working set is too rough to polish.
const FIRST_GOAL: f32 = 0.3;
/// Later rounds end when they have cut the gap to this share.
const ROUND_GAIN: f32 = 0.01;
/// A pass that moves the weights sees a gap a few times too small. Below this tolerance that
/// matters, and a lane is only solved by a pass that holds them still.
const EXACT_BELOW: f32 = 0.01;
/// A lane that fails that check aims at this share of its last goal.
const STRICTER: f32 = 0.3;
/// Weights of more columns than this do not fit a core's cache, and are fetched a row ahead.
const CACHED_COLUMNS: usize = 32 << 10;

/// Solves up to [`LANES`] problems on the calling thread.
pub fn solve(
    matrix: &Matrix,
    problems: &[Problem],
    scaling: Option<&Scaling>,
    options: &Options,
) -> Solution {
    assert!(problems.len() <= LANES, "a group has {LANES} lanes");
    let mut group = Group::new(matrix, problems, scaling, options);
    let (mut passes, mut converged) = ([0; LANES], [false; LANES]);
    let lanes_where = |test: &dyn Fn(usize) -> bool| {
        (0..problems.len()).filter(|&lane| test(lane)).fold(0, |set: LaneSet, lane| set | 1 << lane)
    };
    let (tolerance, mut goals) = (options.tolerance, [FIRST_GOAL; LANES]);
    for round in 0.. {
        let mut running =
            lanes_where(&|lane| !converged[lane] && passes[lane] < options.max_passes);
        if running == 0 {
            break;
        }
        group.active.copy_from_slice(&group.included);
        let checked = lanes_where(&|lane| tolerance < EXACT_BELOW && goals[lane] <= tolerance);
        let mut pass = 0;
        while running != 0 {
            group.queue_rows(7 * round + pass, running);
            let still = if pass == 0 { checked } else { 0 };
            let gaps = dispatch!(simd::level(), simd => group.pass(simd, still));
            let is_running = |lane: &usize| running >> lane & 1 == 1;
            for lane in (0..LANES).filter(is_running) {
                passes[lane] += 1;
                if still >> lane & 1 == 1 {
                    converged[lane] = gaps[lane] <= tolerance;
                    goals[lane] = (goals[lane] * STRICTER).max(tolerance * ROUND_GAIN);
                } else if pass == 0 && round > 0 {
                    converged[lane] = tolerance >= EXACT_BELOW && gaps[lane] <= tolerance;
                    goals[lane] = tolerance.max(gaps[lane].min(1.0) * ROUND_GAIN);
                }
            }
            running &= lanes_where(&|lane| {
                !converged[lane] && gaps[lane] > goals[lane] && passes[lane] < options.max_passes
            });
            pass += 1;
        }
    }
    converged[problems.len()..].fill(true);
    Solution { weights: group.weights, intercepts: group.intercepts, converged }
}

struct Group<'a> {
    matrix: &'a Matrix<'a>,
    scaling: Option<&'a Scaling>,
    /// With scaling, each row's squared norm before its row scale.
    scaled_norms: Vec<Lanes>,
    loss: Loss,
    bias_squared: f32,
    /// `D` and `U` for negative and for positive rows.
    diagonal: [Lanes; 2],
    upper: [Lanes; 2],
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
    fn new(
        matrix: &'a Matrix,
        problems: &[Problem],
        scaling: Option<&'a Scaling>,
        options: &Options,
    ) -> Self {
        let rows = matrix.rows.len();
        let (mut positive, mut included) = (vec![0; rows], vec![LaneSet::MAX; rows]);
        let (mut diagonal, mut upper) = ([Lanes([1.0; LANES]); 2], [Lanes([f32::MAX; LANES]); 2]);
        for (lane, problem) in problems.iter().enumerate() {
            problem.positives.iter().for_each(|&row| positive[row as usize] |= 1 << lane);
            problem.ignored.iter().for_each(|&row| included[row as usize] &= !(1 << lane));
            for (side, cost) in
                [problem.negative_cost, problem.positive_cost].into_iter().enumerate()
            {
                (diagonal[side].0[lane], upper[side].0[lane]) = match options.loss {
                    Loss::SquaredHinge => (0.5 / cost, f32::MAX),
                    Loss::Hinge => (0.0, cost),
                };
            }
        }
        Self {
            matrix,
            scaling,
            scaled_norms: scaling
                .map_or(Vec::new(), |scaling| matrix.scaled_squared_norms(&scaling.column_squares)),
            loss: options.loss,
            bias_squared: options.bias * options.bias,
            diagonal,
            upper,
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

    /// Lists the rows that some running lane needs, in the order of this turn.
    fn queue_rows(&mut self, turn: usize, running: LaneSet) {
        self.active.iter_mut().for_each(|active| *active &= running);
        self.queue.resize(self.active.len(), 0);
        let mut length = 0;
        for &row in self.matrix.order(turn) {
            self.queue[length] = row;
            length += usize::from(self.active[row as usize] != 0);
        }
        self.queue.truncate(length);
    }

    /// Rows come in random order, which the hardware cannot foresee. Returns the next row.
    #[inline(always)]
    fn look_ahead(&self, at: usize) -> &'a [crate::Entry] {
        let queued = |ahead: usize| self.queue[(at + ahead).min(self.queue.len() - 1)] as usize;
        prefetch(&self.matrix.rows[queued(8)]);
        prefetch(&self.alpha[queued(8)]);
        if let Some(scaling) = self.scaling {
            prefetch(&scaling.rows[queued(8)]);
            prefetch(&self.scaled_norms[queued(8)]);
        }
        self.matrix.rows[queued(3)].iter().step_by(8).take(64).for_each(|entry| prefetch(entry));
        if self.matrix.columns > CACHED_COLUMNS { self.matrix.rows[queued(1)] } else { &[] }
    }

    /// Returns each lane's duality gap, as a share of its objective. The `still` lanes only measure.
    #[inline(always)]
    fn pass<S: Simd>(&mut self, simd: S, still: LaneSet) -> [f32; LANES] {
        let (zero, one) = (f32x16::splat(simd, 0.0), f32x16::splat(simd, 1.0));
        let (mut gaps, mut gains, mut intercepts) = (zero, zero, load(simd, &self.intercepts));
        let (rows, norms) = (&self.matrix.rows[..], self.matrix.squared_norms());
        for at in 0..self.queue.len() {
            let (row, next) = (self.queue[at] as usize, self.look_ahead(at));
            let positive = mask32x16::from_bitmask(simd, self.positive[row].into());
            let sign = positive.select(one, -one);
            let diagonal =
                positive.select(load(simd, &self.diagonal[1]), load(simd, &self.diagonal[0]));
            let upper = positive.select(load(simd, &self.upper[1]), load(simd, &self.upper[0]));
            let (scale, norm) = match self.scaling {
                Some(scaling) => {
                    let scale = load(simd, &scaling.rows[row]);
                    (scale, load(simd, &self.scaled_norms[row]) * scale * scale)
                }
                None => (one, f32x16::splat(simd, norms[row])),
            };
            // An empty row under the hinge without a bias has no curvature at all.
            let curvature = (norm + self.bias_squared + diagonal).max(1e-20);
            let reach = f32x16::splat(simd, OVERSHOOT) / curvature;

            let alpha = load(simd, &self.alpha[row]);
            let score = kernel::dot(simd, rows[row], next, &self.weights, |value| value) * scale
                + intercepts;
            let excess = sign * score - one;
            let gradient = excess + diagonal * alpha;
            let held = (alpha.simd_le(zero) & gradient.simd_ge(zero))
                | (alpha.simd_ge(upper) & gradient.simd_le(zero));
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
            let moving = moving & !mask32x16::from_bitmask(simd, still.into());
            if moving.all_false() {
                continue;
            }
            let moved = moving.select((alpha - gradient * reach).max(zero).min(upper), alpha);
            moved.store_array(&mut self.alpha[row].0);
            gains -= (moved - alpha) * (gradient + (moved - alpha) * curvature * 0.5);
            let step = (moved - alpha) * sign;
            intercepts += step * self.bias_squared;
            match self.scaling {
                Some(scaling) => kernel::add_scaled(
                    simd,
                    rows[row],
                    &mut self.weights,
                    &scaling.column_squares,
                    step * scale,
                ),
                None => kernel::add(simd, rows[row], &mut self.weights, step),
            }
        }
        let objectives = load(simd, &self.objectives) + gains;
        (self.intercepts, self.objectives) =
            (Lanes(intercepts.to_array()), Lanes(objectives.to_array()));
        (gaps / objectives.max(f32::MIN_POSITIVE)).to_array()
    }
}
