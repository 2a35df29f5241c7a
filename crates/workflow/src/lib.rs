//! Whole runs: what lies between the stages, from an empty folder to a verified result.
//!
//! [`init`] writes a Makefile, which only orders the stages. It calls [`start_make`] to check its
//! settings and find what is stale, and then [`run_stage`] for each stage that has work. On a
//! cluster a stage is a [`SlurmJob`], whose shards [`merge_shards`] joins. A run leaves a manifest,
//! which [`verify`] checks.
//!
//! | folder | idea |
//! | --- | --- |
//! | `run` | the folder of a run, and the files that each step writes in it |
//! | `make` | make's targets, settings and flags, and running the steps that are stale |
//! | `make/memory` | what a make takes from the last run in its folder |
//! | `make/plan` | from targets and settings to steps |
//! | `manifest` | the record of a run for others to repeat |
//! | `slurm` | one step as a job array |

mod corpus_lists;
mod error;
mod init;
mod make;
mod makefile_changes;
mod manifest;
mod merge;
mod run;
mod slurm;

pub use corpus_lists::CorpusLists;
pub use error::{CorrectionsError, Error, ManifestMismatch, RequestError, Result, SlurmError};
pub use init::{init, upgrade_makefile};
pub use make::second_make::{SecondMake, run_stage};
pub use make::start::{MakeOutcome, start_make};
pub use manifest::verification::{Verified, verify};
pub use merge::merge_shards;
pub use slurm::array::JobArray;
pub use slurm::job::SlurmJob;
