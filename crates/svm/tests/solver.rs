//! The solver against LIBLINEAR, and against itself.

use lexcat_svm::{
    Accuracy, Entry, LANES, Lanes, Loss, Matrix, Options, Problem, Random, Scaling, Solution,
    solve, solve_with_fewer_rows, solve_with_liblinear,
};
use proptest::prelude::*;

const COLUMNS: usize = 40;

struct Data {
    rows: Vec<Vec<Entry>>,
    positives: Vec<Vec<u32>>,
    ignored: Vec<u32>,
}

/// Lane 0 has one example, lane 1 is on every row, and the others follow a column, noisily.
fn data(seed: u64, rows: usize) -> Data {
    let mut random = Random::new(seed, 0);
    let mut row = || {
        let columns = random.order(COLUMNS).into_iter().take(random.below(12));
        columns
            .map(|column| Entry { column, value: 0.1 + 0.5 * random.share() as f32 })
            .collect::<Vec<_>>()
    };
    let rows: Vec<_> = (0..rows).map(|_| row()).collect();
    let mut positives = |lane: usize| {
        let is_positive = |&at: &u32| match lane {
            0 => at == 1,
            1 => true,
            _ => {
                rows[at as usize].iter().any(|entry| entry.column == lane as u32)
                    != (random.below(10) == 0)
            }
        };
        (0..rows.len() as u32).filter(is_positive).collect()
    };
    Data { positives: (0..LANES).map(&mut positives).collect(), ignored: vec![0, 5, 6], rows }
}

impl Data {
    fn matrix(&self) -> Matrix<'_> {
        Matrix::new(self.rows.iter().map(Vec::as_slice).collect(), COLUMNS, 0)
    }

    /// Every third lane also ignores one row in `rows`.
    fn without_every(mut self, rows: usize) -> Self {
        self.ignored.extend((0..self.rows.len() as u32).step_by(rows));
        self
    }

    fn problem(&self, lane: usize) -> Problem<'_> {
        let ignored = if lane.is_multiple_of(3) { &self.ignored[..] } else { &[] };
        Problem {
            positives: &self.positives[lane],
            ignored,
            positive_cost: 0.5 + lane as f32 / 4.0,
            negative_cost: 1.0,
        }
    }

    fn objective(
        &self,
        lane: usize,
        solution: &Solution,
        scaling: Option<&Scaling>,
        options: &Options,
    ) -> f64 {
        let intercept = solution.intercepts.0[lane];
        let weight = |column: usize| solution.weights[column].0[lane];
        let mut penalty = if options.bias > 0.0 { (intercept / options.bias).powi(2) } else { 0.0 };
        for column in 0..COLUMNS {
            let square = scaling.map_or(1.0, |scaling| scaling.column_squares[column].0[lane]);
            penalty += weight(column).powi(2) / square;
        }

        let problem = self.problem(lane);
        let power = if options.loss == Loss::Hinge { 1 } else { 2 };
        let mut objective = f64::from(penalty) / 2.0;
        for (at, row) in (0..).zip(&self.rows) {
            if problem.ignored.contains(&at) {
                continue;
            }
            let dot: f32 =
                row.iter().map(|entry| entry.value * weight(entry.column as usize)).sum();
            let scale = scaling.map_or(1.0, |scaling| scaling.rows[at as usize].0[lane]);
            let score = dot * scale + intercept;
            let is_positive = problem.positives.contains(&at);
            let margin = if is_positive { score } else { -score };
            let cost = if is_positive { problem.positive_cost } else { problem.negative_cost };
            objective += f64::from(cost * (1.0 - margin).max(0.0).powi(power));
        }
        objective
    }

    fn problems(&self) -> Vec<Problem<'_>> {
        (0..LANES).map(|lane| self.problem(lane)).collect()
    }
}

fn random_scaling(seed: u64, rows: usize) -> Scaling {
    let mut random = Random::new(seed, 1);
    let mut lanes = || Lanes(std::array::from_fn(|_| 0.5 + random.share() as f32));
    let column_squares = (0..COLUMNS).map(|_| lanes()).collect();
    Scaling { column_squares, rows: (0..rows).map(|_| lanes()).collect() }
}

/// One lane's weights and intercept.
fn bits(solution: &Solution, lane: usize) -> Vec<u32> {
    let all = solution.weights.iter().chain([&solution.intercepts]);
    all.map(|lanes| lanes.0[lane].to_bits()).collect()
}

fn loss(is_hinge: bool) -> Loss {
    if is_hinge { Loss::Hinge } else { Loss::SquaredHinge }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 24,
        rng_seed: prop::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    })]

    #[test]
    fn reaches_the_objective_of_liblinear(
        seed: u64,
        rows in 8usize..200,
        is_hinge: bool,
        is_scaled: bool,
        bias in 0u8..3,
    ) {
        let data = data(seed, rows);
        let scaling = is_scaled.then(|| random_scaling(seed, rows));
        let scaling = scaling.as_ref();
        let options = Options {
            loss: loss(is_hinge),
            bias: bias.into(),
            accuracy: Accuracy::Gap(1e-4),
            max_passes: 200_000,
        };
        let problems = data.problems();
        let ours = solve(&data.matrix(), &problems, scaling, &options);
        let theirs = solve_with_liblinear(&data.matrix(), &problems, scaling, &options).unwrap();
        prop_assert_eq!(ours.converged, [true; LANES]);
        for lane in 0..LANES {
            let ours = data.objective(lane, &ours, scaling, &options);
            let theirs = data.objective(lane, &theirs, scaling, &options);
            // LIBLINEAR may stop short under the hinge, so it is allowed to be the worse by more.
            let is_close = ours < theirs * 1.001 + 1e-3 && theirs < ours * 1.05 + 0.05;
            prop_assert!(is_close, "lane {}: {} against {}", lane, ours, theirs);
        }
    }

    #[test]
    fn a_rough_solution_is_near_the_optimum(seed: u64, rows in 200usize..1500, is_scaled: bool) {
        let data = data(seed, rows);
        let scaling = is_scaled.then(|| random_scaling(seed, rows));
        let scaling = scaling.as_ref();
        let exact = Options::default();
        let rough = Options { accuracy: Accuracy::Rough, ..exact };
        let best = solve(&data.matrix(), &data.problems(), scaling, &exact);
        let near = solve(&data.matrix(), &data.problems(), scaling, &rough);
        prop_assert_eq!(near.converged, [true; LANES]);
        let untrained = solve(&data.matrix(), &[], None, &exact);
        for lane in 0..LANES {
            let best = data.objective(lane, &best, scaling, &exact);
            let near = data.objective(lane, &near, scaling, &exact);
            let start = data.objective(lane, &untrained, scaling, &exact);
            // The optimum of a label with one example is nearly 0, so a share of it says little.
            let most = 1.2 * best + 0.05 * start;
            prop_assert!(near < most, "lane {}: {} against {}", lane, near, best);
        }
    }

    #[test]
    fn leaving_rows_out_of_a_solution_comes_near_their_optimum(seed: u64, rows in 200usize..1500) {
        let whole = data(seed, rows);
        let exact = Options::default();
        let rough = Options { accuracy: Accuracy::Rough, ..exact };
        let first = solve(&whole.matrix(), &whole.problems(), None, &rough);
        let fewer = whole.without_every(5);
        let near = solve_with_fewer_rows(&first.duals, &fewer.matrix(), &fewer.problems(), None, &rough);
        let best = solve(&fewer.matrix(), &fewer.problems(), None, &exact);
        let untrained = solve(&fewer.matrix(), &[], None, &exact);
        for lane in 0..LANES {
            let [near, best, start] =
                [&near, &best, &untrained].map(|solution| fewer.objective(lane, solution, None, &exact));
            prop_assert!(near < 1.2 * best + 0.05 * start, "lane {}: {} against {}", lane, near, best);
        }
    }

    #[test]
    fn a_lane_does_not_depend_on_its_companions(
        seed: u64,
        rows in 8usize..1500,
        is_hinge: bool,
        is_rough: bool,
        lane in 0..LANES,
    ) {
        let data = data(seed, rows);
        let accuracy = if is_rough { Accuracy::Rough } else { Options::default().accuracy };
        let options = Options { loss: loss(is_hinge), accuracy, ..Options::default() };
        let together = solve(&data.matrix(), &data.problems(), None, &options);
        let alone = solve(&data.matrix(), &[data.problem(lane)], None, &options);
        prop_assert_eq!(bits(&together, lane), bits(&alone, 0));
    }
}

#[test]
fn running_out_of_passes_is_reported() {
    let data = data(1, 100);
    let options = Options { max_passes: 1, ..Options::default() };
    let solution = solve(&data.matrix(), &[data.problem(5)], None, &options);
    assert!(!solution.converged[0]);
}
