//! A rough solution for the price of one pass over all rows.
//!
//! The first round takes the positives and a sample of the negatives. The second visits all rows
//! once, to find the negatives that matter, and then goes on with those. Rows that are only just
//! inside their margin are left there, which keeps working sets and weights sparse.

use fearless_simd::dispatch;

use crate::group::Group;
use crate::lanes::{LANES, LaneSet};
use crate::matrix::Matrix;
use crate::problem::{Accuracy, Duals, Options, Problem, Scaling, Solution};
use crate::simd;

/// The sample has this many rows for each positive, and at least so many.
const SAMPLED_A_POSITIVE: usize = 20;
const FEWEST_SAMPLED: usize = 500;
/// The relative gap that ends the first round.
const FIRST_GOAL: f32 = 2.0;
/// The second round's first row order.
const SECOND_TURN: usize = 7;

/// Returns whether each lane reached its goal within `max_passes` a round.
pub(crate) fn solve_roughly(
    group: &mut Group,
    problems: &[Problem],
    max_passes: usize,
) -> [bool; LANES] {
    let all = lanes_of(problems);
    solve_on_samples(group, problems, max_passes);
    group.activate_all_rows();
    let unfinished = run_to_goal(
        group,
        all,
        Accuracy::Rough.gap(),
        SECOND_TURN..SECOND_TURN.saturating_add(max_passes),
    );
    std::array::from_fn(|lane| unfinished & 1 << lane == 0)
}

/// A start from which few rows violate their margin, so that a pass over all has little to change.
pub(crate) fn solve_on_samples(group: &mut Group, problems: &[Problem], max_passes: usize) {
    let sample_size =
        |problem: &Problem| (SAMPLED_A_POSITIVE * problem.positives.len()).max(FEWEST_SAMPLED);
    group.activate_samples(&problems.iter().map(sample_size).collect::<Vec<_>>());
    run_to_goal(group, lanes_of(problems), FIRST_GOAL, 0..max_passes);
}

/// A rough solution of problems that ignore more rows than those that `duals` solved. Fewer rows
/// need hardly any new support vector, so only the old ones are visited.
pub fn solve_with_fewer_rows(
    duals: &Duals,
    matrix: &Matrix,
    problems: &[Problem],
    scaling: Option<&Scaling>,
    options: &Options,
) -> Solution {
    let mut group = Group::new(matrix, problems, scaling, options);
    dispatch!(simd::level(), simd => group.resume(simd, duals));
    let goal = Accuracy::Rough.gap();
    let unfinished = run_to_goal(&mut group, lanes_of(problems), goal, 0..options.max_passes);
    group.into_solution(std::array::from_fn(|lane| unfinished & 1 << lane == 0))
}

fn lanes_of(problems: &[Problem]) -> LaneSet {
    (0..problems.len()).fold(0, |set, lane| set | 1 << lane)
}

/// Takes a pass for each of `turns`, and returns the lanes that are still short of the goal.
fn run_to_goal(
    group: &mut Group,
    mut running: LaneSet,
    goal: f32,
    turns: std::ops::Range<usize>,
) -> LaneSet {
    for turn in turns {
        group.queue_rows(turn, running);
        let gaps = dispatch!(simd::level(), simd => group.pass(simd, 0));
        for lane in (0..LANES).filter(|&lane| gaps[lane] <= goal) {
            running &= !(1 << lane);
        }
        if running == 0 {
            break;
        }
    }
    running
}
