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

use fearless_simd::dispatch;

use crate::group::Group;
use crate::lanes::{LANES, LaneSet, has_lane};
use crate::matrix::Matrix;
use crate::problem::{Accuracy, Options, Problem, Scaling, Solution};
use crate::rough::{solve_on_samples, solve_roughly};
use crate::simd;

/// The relative gap that ends the first round, whose working set is too rough to polish.
const FIRST_GOAL: f32 = 0.3;
/// Later rounds end when they have cut the gap to this share.
const ROUND_GAIN: f32 = 0.01;
/// A pass that moves the weights sees a gap a few times too small. Below this tolerance that
/// matters, and a lane is only solved by a pass that holds them still.
const EXACT_BELOW: f32 = 0.01;
/// A lane that fails that check aims at this share of its last goal.
const STRICTER: f32 = 0.3;
/// Each round starts this many row orders further, so that short rounds do not repeat each other's.
const ORDERS_A_ROUND: usize = 7;

/// Solves up to [`LANES`] problems on the calling thread.
pub fn solve(
    matrix: &Matrix,
    problems: &[Problem],
    scaling: Option<&Scaling>,
    options: &Options,
) -> Solution {
    assert!(problems.len() <= LANES, "a group has {LANES} lanes");
    let mut group = Group::new(matrix, problems, scaling, options);
    let converged = match options.accuracy {
        Accuracy::Gap(tolerance) => {
            if tolerance > EXACT_BELOW {
                solve_on_samples(&mut group, problems, options.max_passes);
            }
            let stop = Stop { tolerance, max_passes: options.max_passes };
            solve_to_gap(&mut group, problems.len(), stop)
        }
        Accuracy::Rough => solve_roughly(&mut group, problems, options.max_passes),
    };
    group.into_solution(converged)
}

#[derive(Clone, Copy)]
struct Stop {
    tolerance: f32,
    max_passes: usize,
}

/// Returns whether each lane converged.
fn solve_to_gap(group: &mut Group, problems: usize, stop: Stop) -> [bool; LANES] {
    let mut lanes = vec![LaneProgress::START; problems];
    for round in 0.. {
        let running = lanes_where(&lanes, |lane| lane.may_go_on(stop));
        if running == 0 {
            break;
        }
        run_round(group, &mut lanes, running, round, stop);
    }
    std::array::from_fn(|at| lanes.get(at).is_none_or(|lane| lane.converged))
}

fn run_round(
    group: &mut Group,
    lanes: &mut [LaneProgress],
    mut running: LaneSet,
    round: usize,
    stop: Stop,
) {
    let tolerance = stop.tolerance;
    group.activate_all_rows();
    let checked = lanes_where(lanes, |lane| tolerance < EXACT_BELOW && lane.goal <= tolerance);
    let mut pass = 0;
    while running != 0 {
        group.queue_rows(ORDERS_A_ROUND * round + pass, running);
        let still = if pass == 0 { checked } else { 0 };
        let gaps = dispatch!(simd::level(), simd => group.pass(simd, still));
        for (at, lane) in lanes.iter_mut().enumerate() {
            if !has_lane(running, at) {
                continue;
            }
            lane.passes += 1;
            if has_lane(still, at) {
                lane.judge_exact_gap(gaps[at], tolerance);
            } else if pass == 0 && round > 0 {
                lane.judge_rough_gap(gaps[at], tolerance);
            }
            let is_short_of_goal = gaps[at] > lane.goal;
            if !(is_short_of_goal && lane.may_go_on(stop)) {
                running &= !(1 << at);
            }
        }
        pass += 1;
    }
}

/// How far one problem is from being solved.
#[derive(Clone, Copy)]
struct LaneProgress {
    passes: usize,
    /// The relative gap that ends its round.
    goal: f32,
    converged: bool,
}

impl LaneProgress {
    const START: Self = Self { passes: 0, goal: FIRST_GOAL, converged: false };

    fn may_go_on(&self, stop: Stop) -> bool {
        !self.converged && self.passes < stop.max_passes
    }

    /// After a pass over all rows that held the weights still.
    fn judge_exact_gap(&mut self, gap: f32, tolerance: f32) {
        self.converged = gap <= tolerance;
        self.goal = (self.goal * STRICTER).max(tolerance * ROUND_GAIN);
    }

    /// After a pass over all rows that moved the weights.
    fn judge_rough_gap(&mut self, gap: f32, tolerance: f32) {
        self.converged = tolerance >= EXACT_BELOW && gap <= tolerance;
        self.goal = tolerance.max(gap.min(1.0) * ROUND_GAIN);
    }
}

fn lanes_where(lanes: &[LaneProgress], test: impl Fn(&LaneProgress) -> bool) -> LaneSet {
    let mut set = 0;
    for (at, lane) in lanes.iter().enumerate() {
        set |= LaneSet::from(test(lane)) << at;
    }
    set
}
