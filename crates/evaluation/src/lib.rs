//! How good decisions are, whether a difference is real, and how that is shown.
//!
//! A split's decisions are reduced to a [`Tally`], from which every [`Measure`] follows. A [`Run`]
//! has a tally for each split, and [`compare`] pairs runs. A [`report`] lays all that out.
//!
//! | to add | change |
//! | --- | --- |
//! | a measure | a variant in `measure.rs`, and its key in `report/forms/json.rs` |
//! | a section of the report | a function in `report/sections/`, called in `report/of_runs.rs` |
//! | a form of the report | a file in `report/forms/`; `report/files.rs` claims and writes it |
//!
//! ```
//! use lexcat_evaluation::DecisionCounts;
//!
//! let scores = DecisionCounts { right: 3, wrong: 1, missed: 3 }.scores();
//! assert_eq!((scores.precision, scores.recall, scores.f1), (0.75, 0.5, 0.6));
//! ```

mod best;
mod bootstrap;
mod changes;
mod comparable;
mod compare;
mod error;
mod label_set;
mod likely_mistakes;
mod measure;
mod outside;
pub mod report;
mod run;
mod scores;
mod settings;
pub mod statistics;
mod stored;
mod tally;
mod truth_digests;

pub use best::{AmongBest, among_best, best};
pub use changes::{CHANGES_TEXT, ChangeReport};
pub use comparable::check_comparable;
pub use compare::{Comparison, ComparisonVerdict, compare};
pub use error::{Error, Mismatch, Result};
pub use label_set::LabelSet;
pub use likely_mistakes::{DoubtedDocument, likely_mistakes};
pub use measure::Measure;
pub use report::files::{ReportFiles, ReportPaths};
pub use report::forms::json::to_json;
pub use run::Run;
pub use scores::{DecisionCounts, Scores};
pub use settings::EvaluateSettings;
pub use tally::decisions::DecisionTally;
pub use tally::split::Tally;
