//! The same problems through LIBLINEAR's dual solver, one at a time.

use liblinear::util::TrainingInput;
use liblinear::{Builder, LibLinearModel, SolverType};

use crate::{LANES, Lanes, Loss, Matrix, Options, Problem, Scaling, Solution};

/// Like [`solve`](crate::solve). LIBLINEAR shuffles with a global random state, so results vary
/// within the tolerance; it stops after 1,000 passes and does not tell whether it converged.
pub fn solve_with_liblinear(
    matrix: &Matrix,
    problems: &[Problem],
    scaling: Option<&Scaling>,
    options: &Options,
) -> Result<Solution, String> {
    liblinear::toggle_liblinear_stdout_output(false);
    let mut weights = vec![Lanes::default(); matrix.columns];
    let mut intercepts = Lanes::default();
    // Index 0 corrupts LIBLINEAR's heap, so columns count from 1. The bias is one more column.
    let bias_index = matrix.columns as u32 + 1;
    for (lane, problem) in problems.iter().enumerate() {
        let column_scale =
            |column: usize| scaling.map_or(1.0, |s| s.column_squares[column].0[lane].sqrt());
        let mut signs = vec![-1.0; matrix.rows.len()];
        problem.positives.iter().for_each(|&row| signs[row as usize] = 1.0);
        problem.ignored.iter().for_each(|&row| signs[row as usize] = 0.0);
        let features = |row: usize| {
            let scale = scaling.map_or(1.0, |s| s.rows[row].0[lane]);
            let entries = matrix.rows[row].iter();
            let scaled = entries.map(|e| {
                (e.column + 1, f64::from(scale * e.value * column_scale(e.column as usize)))
            });
            scaled.chain([(bias_index, options.bias.into())]).collect::<Vec<_>>()
        };
        // An all-zero row of each class changes no weight. Put first, the two fix which class
        // scores positive and keep the problem from having one class only.
        let anchors = [(1.0, vec![(bias_index, 0.0)]), (-1.0, vec![(bias_index, 0.0)])];
        let rows = (0..signs.len())
            .filter(|&row| signs[row] != 0.0)
            .map(|row| (signs[row], features(row)));
        let (signs, rows) = anchors.into_iter().chain(rows).unzip();

        let mut builder = Builder::new();
        let input =
            TrainingInput::from_sparse_features(signs, rows).map_err(|error| error.to_string())?;
        builder.problem().input_data(input).bias(-1.0);
        builder
            .parameters()
            .solver_type(match options.loss {
                Loss::SquaredHinge => SolverType::L2R_L2LOSS_SVC_DUAL,
                Loss::Hinge => SolverType::L2R_L1LOSS_SVC_DUAL,
            })
            // LIBLINEAR stops by the gradient; ten times the gap gives about the same objective.
            .stopping_criterion((10.0 * options.tolerance).into())
            .constraints_violation_cost(1.0)
            .cost_penalty_labels(vec![1, -1])
            .cost_penalty_weights(vec![problem.positive_cost.into(), problem.negative_cost.into()]);
        let model = builder.build_model().map_err(|error| error.to_string())?;
        let coefficient = |index: u32| model.feature_coefficient(index as i32, 0) as f32;
        for (column, weight) in weights.iter_mut().enumerate() {
            weight.0[lane] = coefficient(column as u32 + 1) * column_scale(column);
        }
        intercepts.0[lane] = coefficient(bias_index) * options.bias;
    }
    Ok(Solution { weights, intercepts, converged: [true; LANES] })
}
