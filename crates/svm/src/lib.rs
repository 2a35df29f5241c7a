//! Linear SVMs, solved sixteen at a time. This crate knows nothing of text or files.
//!
//! A [`Problem`] is a binary task over shared sparse rows. [`solve`] carries up to [`LANES`] of them
//! through each pass over the rows, one in each SIMD lane. A lane's result depends neither on its
//! companions nor on the instruction set.
//!
//! ```
//! use lexcat_svm::{Entry, Matrix, Options, Problem, solve};
//!
//! let yes = [Entry { column: 0, value: 1.0 }];
//! let no = [Entry { column: 1, value: 1.0 }];
//! let matrix = Matrix::new(vec![&yes[..], &no[..]], 2, 0);
//! let problem = Problem { positives: &[0], ignored: &[], positive_cost: 1.0, negative_cost: 1.0 };
//! let solution = solve(&matrix, &[problem], None, &Options::default());
//! assert!(solution.weights[0].0[0] > 0.0 && solution.weights[1].0[0] < 0.0);
//! ```

mod dual;
mod error;
mod group;
mod kernel;
mod lanes;
mod matrix;
mod problem;
mod random;
mod reference;
mod rough;
pub mod simd;
mod sparse;
mod weights;

pub use dual::solve;
pub use error::{LiblinearError, UnavailableLevel};
pub use lanes::{LANES, Lanes};
pub use matrix::Matrix;
pub use problem::{Accuracy, Duals, Loss, Options, Problem, Scaling, Solution};
pub use random::Random;
pub use reference::solve_with_liblinear;
pub use rough::solve_with_fewer_rows;
pub use sparse::{Entry, squared_norm};
pub use weights::{drop_small_weights, largest_weights, scores, sparse_lanes};
