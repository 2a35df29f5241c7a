//! From targets and settings to the steps of a run.
//!
//! `run_plan` asks for the step of each target. The function of a step, in one of the files named
//! `_steps`, first plans the steps that it needs, and then gives the `planner` its own.

mod corpus_steps;
mod idle_settings;
mod manifest_steps;
mod model_steps;
mod planner;
mod programs;
mod request;
mod result_steps;
pub mod run_plan;
mod study_steps;
mod tagging;
