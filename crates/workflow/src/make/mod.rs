//! What the Makefile asks of lexcat: check the settings, lock the run's folder, and run the
//! stages that are stale. The Makefile itself only orders the stages.

mod clean;
mod commands;
mod flags;
mod folder;
mod manifest;
mod memory;
mod plan;
mod settings;
mod start;
mod step;
mod targets;

pub use folder::{LOGS_FOLDER, STATE_FOLDER};
pub use start::{Outcome, run_stage, start, verdict};
