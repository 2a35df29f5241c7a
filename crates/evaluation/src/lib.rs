//! Scores, significance tests and reports.
//!
//! A split's decisions are reduced to a [`Tally`], from which every [`Measure`] follows. A [`Run`]
//! has a tally for each split, and [`compare`] pairs runs. [`report`] lays all that out.
//!
//! ```
//! use lexcat_evaluation::Counts;
//!
//! let scores = Counts { right: 3, wrong: 1, missed: 3 }.scores();
//! assert_eq!((scores.precision, scores.recall, scores.f1), (0.75, 0.5, 0.6));
//! ```

mod comparable;
mod compare;
mod json;
mod measure;
pub mod report;
mod run;
mod settings;
pub mod statistics;
mod tally;

pub use comparable::check_comparable;
pub use compare::{Comparison, compare};
pub use json::to_json;
pub use measure::{Counts, Measure, Scores};
pub use run::Run;
pub use settings::{EvaluateSettings, LabelSet};
pub use tally::Tally;
