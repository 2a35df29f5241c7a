//! The same problems through LIBLINEAR's dual solver, one at a time.

use liblinear::util::TrainingInput;
use liblinear::{Builder, LibLinearModel, SolverType};

use crate::error::LiblinearError;
use crate::lanes::{LANES, Lanes};
use crate::matrix::Matrix;
use crate::problem::{Duals, Loss, Options, Problem, Scaling, Solution};

/// LIBLINEAR stops by the gradient; this many times the gap gives about the same objective.
const GRADIENT_PER_GAP: f32 = 10.0;

const POSITIVE: f64 = 1.0;
const NEGATIVE: f64 = -1.0;
const IGNORED: f64 = 0.0;

/// Like [`solve`](crate::solve). LIBLINEAR shuffles with a global random state, so results vary
/// within the tolerance; it stops after 1,000 passes and does not tell whether it converged.
pub fn solve_with_liblinear(
    matrix: &Matrix,
    problems: &[Problem],
    scaling: Option<&Scaling>,
    options: &Options,
) -> Result<Solution, LiblinearError> {
    liblinear::toggle_liblinear_stdout_output(false);
    let mut weights = vec![Lanes::default(); matrix.columns];
    let mut intercepts = Lanes::default();
    for (lane, problem) in problems.iter().enumerate() {
        let view = LaneView { matrix, scaling, lane, bias: options.bias };
        let model = train(view.input(problem)?, problem, options)?;
        let coefficient = |index: u32| model.feature_coefficient(index as i32, 0) as f32;
        for (column, weight) in (0..).zip(&mut weights) {
            weight.0[lane] = coefficient(index_of(column)) * view.column_scale(column);
        }
        intercepts.0[lane] = coefficient(view.bias_index()) * options.bias;
    }
    Ok(Solution { weights, intercepts, converged: [true; LANES], duals: Duals::default() })
}

/// Index 0 corrupts LIBLINEAR's heap, so columns count from 1.
fn index_of(column: u32) -> u32 {
    column + 1
}

/// The matrix as one lane sees it, with the bias as one more column.
struct LaneView<'a> {
    matrix: &'a Matrix<'a>,
    scaling: Option<&'a Scaling>,
    lane: usize,
    bias: f32,
}

impl LaneView<'_> {
    fn bias_index(&self) -> u32 {
        index_of(self.matrix.columns as u32)
    }

    fn column_scale(&self, column: u32) -> f32 {
        let Some(scaling) = self.scaling else { return 1.0 };
        scaling.column_squares[column as usize].0[self.lane].sqrt()
    }

    fn row(&self, row: usize) -> Vec<(u32, f64)> {
        let row_scale = self.scaling.map_or(1.0, |scaling| scaling.rows[row].0[self.lane]);
        let entries = self.matrix.rows[row];
        let mut features = Vec::with_capacity(entries.len() + 1);
        for entry in entries {
            let value = row_scale * entry.value * self.column_scale(entry.column);
            features.push((index_of(entry.column), value.into()));
        }
        features.push((self.bias_index(), self.bias.into()));
        features
    }

    fn input(&self, problem: &Problem) -> Result<TrainingInput, LiblinearError> {
        let mut sign_of_row = vec![NEGATIVE; self.matrix.rows.len()];
        for &row in problem.positives {
            sign_of_row[row as usize] = POSITIVE;
        }
        for &row in problem.ignored {
            sign_of_row[row as usize] = IGNORED;
        }
        // An all-zero row of each class changes no weight. Put first, the two fix which class
        // scores positive and keep the problem from having one class only.
        let mut signs = vec![POSITIVE, NEGATIVE];
        let mut rows = vec![vec![(self.bias_index(), 0.0)]; 2];
        for (row, sign) in sign_of_row.into_iter().enumerate() {
            if sign != IGNORED {
                signs.push(sign);
                rows.push(self.row(row));
            }
        }
        TrainingInput::from_sparse_features(signs, rows)
            .map_err(|error| LiblinearError::Input(error.to_string()))
    }
}

fn train(
    input: TrainingInput,
    problem: &Problem,
    options: &Options,
) -> Result<impl LibLinearModel + use<>, LiblinearError> {
    let solver = match options.loss {
        Loss::SquaredHinge => SolverType::L2R_L2LOSS_SVC_DUAL,
        Loss::Hinge => SolverType::L2R_L1LOSS_SVC_DUAL,
    };
    let mut builder = Builder::new();
    // The rows have a bias column of their own; a negative value turns LIBLINEAR's off.
    builder.problem().input_data(input).bias(-1.0);
    builder
        .parameters()
        .solver_type(solver)
        .stopping_criterion((GRADIENT_PER_GAP * options.accuracy.gap()).into())
        .constraints_violation_cost(1.0)
        .cost_penalty_labels(vec![1, -1])
        .cost_penalty_weights(vec![problem.positive_cost.into(), problem.negative_cost.into()]);
    builder.build_model().map_err(|error| LiblinearError::Training(error.to_string()))
}
