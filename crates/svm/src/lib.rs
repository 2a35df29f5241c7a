//! Linear SVMs, solved sixteen at a time. This crate knows nothing of text or files.
//!
//! A [`Problem`] is a binary task over shared sparse rows. [`solve`] carries up to [`LANES`] of them
//! through each pass over the rows, one in each SIMD lane. A lane's result depends neither on its
//! companions nor on the instruction set.
//!
//! ```
//! use lexcat_svm::{Entry, Matrix, Options, Problem, solve};
//!
//! let (yes, no) = ([Entry { column: 0, value: 1.0 }], [Entry { column: 1, value: 1.0 }]);
//! let matrix = Matrix::new(vec![&yes[..], &no[..]], 2, 0);
//! let problem = Problem { positives: &[0], ignored: &[], positive_cost: 1.0, negative_cost: 1.0 };
//! let solution = solve(&matrix, &[problem], None, &Options::default());
//! assert!(solution.weights[0].0[0] > 0.0 && solution.weights[1].0[0] < 0.0);
//! ```

mod dual;
mod kernel;
mod matrix;
mod random;
mod reference;
pub mod simd;

pub use dual::solve;
pub use kernel::squared_norm;
pub use matrix::{Entry, LANES, Lanes, Matrix, largest_weights, sparse_lanes};
pub use random::Random;
pub use reference::solve_with_liblinear;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Loss {
    SquaredHinge,
    Hinge,
}

/// One binary task. Rows that are neither positive nor ignored are negative.
#[derive(Clone, Copy)]
pub struct Problem<'a> {
    pub positives: &'a [u32],
    pub ignored: &'a [u32],
    pub positive_cost: f32,
    pub negative_cost: f32,
}

/// Lets each lane see its own version of the matrix: `row × value × column`.
pub struct Scaling {
    /// The square of each column's scale.
    pub column_squares: Vec<Lanes>,
    pub rows: Vec<Lanes>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Options {
    pub loss: Loss,
    /// The value of a constant extra feature; 0 for none. Its weight is regularised too.
    pub bias: f32,
    /// The duality gap at which a lane stops, as a share of its objective.
    pub tolerance: f32,
    pub max_passes: usize,
}

impl Default for Options {
    fn default() -> Self {
        Self { loss: Loss::SquaredHinge, bias: 1.0, tolerance: 0.001, max_passes: 10_000 }
    }
}

/// A row scores `row scale × Σ weight × value + intercept`: weights include the column scale.
pub struct Solution {
    pub weights: Vec<Lanes>,
    pub intercepts: Lanes,
    pub converged: [bool; LANES],
}
