//! Dual coordinate descent with shrinking (Hsieh, Chang, Lin, Keerthi and Sundararajan, 2008).
//!
//! Each lane minimises `½‖w‖² + Σ Cᵢ loss(yᵢ w·xᵢ)` through its dual,
//!
//! ```text
//! min ½ αᵀ(Q + D)α − Σ αᵢ,   0 ≤ αᵢ ≤ Uᵢ,   Qᵢⱼ = yᵢyⱼ xᵢ·xⱼ,   w = Σ αᵢyᵢxᵢ
//! ```
//!
//! with `Uᵢ = Cᵢ, Dᵢᵢ = 0` for the hinge and `Uᵢ = ∞, Dᵢᵢ = 1/(2Cᵢ)` for the squared hinge. A lane
//! keeps its own set of active rows, and stops only after a pass over all of its rows.

use fearless_simd::{dispatch, f32x16, mask32x16, prelude::*};

use crate::kernel::{self, load};
use crate::simd::{self, prefetch};
use crate::{LANES, Lanes, Loss, Matrix, Options, Problem, Scaling, Solution};

/// One bit a lane.
type LaneSet = u16;

/// Solves up to [`LANES`] problems on the calling thread.
pub fn solve(matrix: &Matrix, problems: &[Problem], scaling: Option<&Scaling>, options: &Options) -> Solution {
    assert!(problems.len() <= LANES, "a group has {LANES} lanes");
    let mut group = Group::new(matrix, problems, scaling, options);
    let mut progress: Vec<_> = problems.iter().map(|_| Progress::default()).collect();
    let mut running = ((1u32 << problems.len()) - 1) as LaneSet;
    let mut restarted = running;
    for pass in 0..options.max_passes {
        if running == 0 {
            break;
        }
        group.queue_rows(pass, running, restarted);
        let seen = dispatch!(simd::level(), simd => group.pass(simd));
        let complete = std::mem::take(&mut restarted);
        for (lane, progress) in progress.iter_mut().enumerate().filter(move |(lane, _)| running >> lane & 1 == 1) {
            let (highest, lowest) = (seen.highest.0[lane], seen.lowest.0[lane]);
            let (mut above, mut below) = (f32::INFINITY, f32::NEG_INFINITY);
            match progress.next(highest - lowest, complete >> lane & 1 == 1, options.tolerance) {
                Next::Stop => running &= !(1 << lane),
                Next::AllRows => restarted |= 1 << lane,
                Next::ActiveRows => {}
            }
            if highest > 0.0 {
                above = highest;
            }
            if lowest < 0.0 {
                below = lowest;
            }
            group.shrink_above.0[lane] = above;
            group.shrink_below.0[lane] = below;
        }
    }
    Solution {
        weights: group.weights,
        intercepts: group.intercepts,
        converged: std::array::from_fn(|lane| running >> lane & 1 == 0),
    }
}

#[derive(Default)]
struct Progress {}

enum Next {
    Stop,
    AllRows,
    ActiveRows,
}

impl Progress {
    fn next(&mut self, spread: f32, complete: bool, tolerance: f32) -> Next {
        match (spread <= tolerance, complete) {
            (true, true) => Next::Stop,
            (true, false) => Next::AllRows,
            (false, _) => Next::ActiveRows,
        }
    }
}

/// The extremes of the projected gradient in one pass.
struct Seen {
    highest: Lanes,
    lowest: Lanes,
}

struct Group<'a> {
    matrix: &'a Matrix<'a>,
    scaling: Option<&'a Scaling>,
    /// With scaling, each row's squared norm before its row scale.
    scaled_norms: Vec<Lanes>,
    bias_squared: f32,
    /// `D` and `U` for negative and for positive rows.
    diagonal: [Lanes; 2],
    upper: [Lanes; 2],
    positive: Vec<LaneSet>,
    included: Vec<LaneSet>,
    active: Vec<LaneSet>,
    queue: Vec<u32>,
    alpha: Vec<Lanes>,
    weights: Vec<Lanes>,
    intercepts: Lanes,
    shrink_above: Lanes,
    shrink_below: Lanes,
}

impl<'a> Group<'a> {
    fn new(matrix: &'a Matrix, problems: &[Problem], scaling: Option<&'a Scaling>, options: &Options) -> Self {
        let rows = matrix.rows.len();
        let (mut positive, mut included) = (vec![0; rows], vec![LaneSet::MAX; rows]);
        let (mut diagonal, mut upper) = ([Lanes::default(); 2], [Lanes([f32::INFINITY; LANES]); 2]);
        for (lane, problem) in problems.iter().enumerate() {
            problem.positives.iter().for_each(|&row| positive[row as usize] |= 1 << lane);
            problem.ignored.iter().for_each(|&row| included[row as usize] &= !(1 << lane));
            for (side, cost) in [problem.negative_cost, problem.positive_cost].into_iter().enumerate() {
                match options.loss {
                    Loss::SquaredHinge => diagonal[side].0[lane] = 0.5 / cost,
                    Loss::Hinge => upper[side].0[lane] = cost,
                }
            }
        }
        Self {
            matrix,
            scaling,
            scaled_norms: scaling.map_or(Vec::new(), |scaling| matrix.scaled_squared_norms(&scaling.column_squares)),
            bias_squared: options.bias * options.bias,
            diagonal,
            upper,
            positive,
            included,
            active: vec![0; rows],
            queue: Vec::new(),
            alpha: vec![Lanes::default(); rows],
            weights: vec![Lanes::default(); matrix.columns],
            intercepts: Lanes::default(),
            shrink_above: Lanes([f32::INFINITY; LANES]),
            shrink_below: Lanes([f32::NEG_INFINITY; LANES]),
        }
    }

    /// Lists the rows that some running lane needs. The `restarted` lanes get all theirs back.
    fn queue_rows(&mut self, pass: usize, running: LaneSet, restarted: LaneSet) {
        for (active, included) in self.active.iter_mut().zip(&self.included) {
            *active = (*active | included & restarted) & running;
        }
        self.queue.resize(self.active.len(), 0);
        let mut length = 0;
        for &row in self.matrix.order(pass) {
            self.queue[length] = row;
            length += usize::from(self.active[row as usize] != 0);
        }
        self.queue.truncate(length);
    }

    #[inline(always)]
    fn pass<S: Simd>(&mut self, simd: S) -> Seen {
        let (zero, one) = (f32x16::splat(simd, 0.0), f32x16::splat(simd, 1.0));
        let (mut highest, mut lowest) = (zero, zero);
        let (shrink_above, shrink_below) = (load(simd, &self.shrink_above), load(simd, &self.shrink_below));
        let mut intercepts = load(simd, &self.intercepts);
        let (rows, norms) = (&self.matrix.rows[..], self.matrix.squared_norms());
        for (at, &row) in self.queue.iter().enumerate() {
            if let Some(&later) = self.queue.get(at + 6) {
                prefetch(&rows[later as usize]);
                prefetch(&self.alpha[later as usize]);
                prefetch(&norms[later as usize]);
            }
            if let Some(&next) = self.queue.get(at + 2) {
                kernel::prefetch_row(rows[next as usize]);
            }
            let row = row as usize;
            let positive = mask32x16::from_bitmask(simd, self.positive[row].into());
            let active = mask32x16::from_bitmask(simd, self.active[row].into());
            let sign = positive.select(one, -one);
            let diagonal = positive.select(load(simd, &self.diagonal[1]), load(simd, &self.diagonal[0]));
            let upper = positive.select(load(simd, &self.upper[1]), load(simd, &self.upper[0]));
            let (scale, norm) = match self.scaling {
                Some(scaling) => {
                    let scale = load(simd, &scaling.rows[row]);
                    (scale, load(simd, &self.scaled_norms[row]) * scale * scale)
                }
                None => (one, f32x16::splat(simd, norms[row])),
            };
            // An empty row under the hinge without a bias has no curvature at all.
            let reach = one / (norm + self.bias_squared + diagonal).max(1e-20);

            let alpha = load(simd, &self.alpha[row]);
            let score = kernel::dot(simd, rows[row], &self.weights, |value| value) * scale + intercepts;
            let gradient = sign * score - one + diagonal * alpha;
            let (at_zero, at_upper) = (alpha.simd_le(zero), alpha.simd_ge(upper));
            let held = (at_zero & gradient.simd_ge(zero)) | (at_upper & gradient.simd_le(zero));
            let shrunk = (at_zero & gradient.simd_gt(shrink_above)) | (at_upper & gradient.simd_lt(shrink_below));
            self.active[row] &= !(shrunk.to_bitmask() as LaneSet);
            let moving = active & !held;
            if moving.all_false() {
                continue;
            }
            let projected = moving.select(gradient, zero);
            (highest, lowest) = (highest.max(projected), lowest.min(projected));
            let moved = (alpha - projected * reach).max(zero).min(upper);
            moved.store_array(&mut self.alpha[row].0);
            let step = (moved - alpha) * sign;
            intercepts += step * self.bias_squared;
            match self.scaling {
                Some(scaling) => {
                    kernel::add_scaled(simd, rows[row], &mut self.weights, &scaling.column_squares, step * scale);
                }
                None => kernel::add(simd, rows[row], &mut self.weights, step),
            }
        }
        self.intercepts = Lanes(intercepts.to_array());
        Seen { highest: Lanes(highest.to_array()), lowest: Lanes(lowest.to_array()) }
    }
}
