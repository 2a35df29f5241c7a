//! What a run's folder remembers, so that a forgotten setting undoes nobody's work.
//!
//! Every target ingests, so the record of ingest holds the last run's settings. `recall` decides
//! whether a make continues that run or starts afresh.

pub mod assignments;
pub mod corrections;
mod last_run;
pub mod own_corrections;
pub mod recall;
mod recipe_settings;
