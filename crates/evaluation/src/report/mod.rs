//! Reports: sections of tables and plots, shown on a terminal, as one page, or as files for a paper.
//!
//! What a report says and how it looks are apart. [`sections`] turn runs into tables and plots, and
//! each file in `forms/` spells any [`Report`] in one form.

mod contents;
pub(crate) mod files;
pub(crate) mod forms;
pub mod kinds;
mod of_runs;
mod plot;
pub mod sections;
mod table;

pub use contents::{Report, ReportSection};
pub use files::{ReportFiles, ReportPaths};
pub use plot::{Bar, BarChart, Chart, Plot, Series, SeriesStyle};
pub use table::{Cell, Table};
