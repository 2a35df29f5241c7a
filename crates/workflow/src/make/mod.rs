//! What the Makefile asks of lexcat: check the settings, lock the run's folder, and run the
//! stages that are stale. The Makefile itself only orders the stages.

mod action;
mod clean;
mod command_line;
mod defaults;
mod flags;
mod memory;
mod places;
mod plan;
mod retraining;
mod running;
mod sample;
pub mod second_make;
pub mod settings;
pub mod start;
mod step;
mod targets;
