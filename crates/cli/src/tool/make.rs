//! The commands that the Makefile calls, and `lexcat verify`.

use std::path::PathBuf;

use anyhow::Result;

use crate::make::{Outcome, run_stage, start, verdict};
use crate::output;

#[derive(clap::Subcommand)]
pub enum Make {
    /// Check make's settings, lock the run's folder and hand the stale stages to make
    Start {
        goals: Vec<String>,
        /// What stands before the names of lexcat's programs
        #[arg(long, default_value = "")]
        bin: String,
        /// How to call make again
        #[arg(last = true, required = true)]
        make: Vec<String>,
    },
    /// Run one of those stages
    Stage { name: String },
}

impl Make {
    pub fn run(&self) -> Result<()> {
        match self {
            Self::Start { goals, bin, make } => match start(goals, bin, make)? {
                Outcome::Text(text) => output::print(&text),
                Outcome::Stale => std::process::exit(1),
            },
            Self::Stage { name } => run_stage(name),
        }
    }
}

#[derive(clap::Args)]
pub struct Verify {
    /// A manifest.json, or the folder that has it
    manifest: PathBuf,
    /// Check another run's outputs, such as a repeat, not those beside the manifest
    #[arg(long, value_name = "DIR")]
    run: Option<PathBuf>,
}

impl Verify {
    pub fn run(&self) -> Result<()> {
        let path = match self.manifest.is_dir() {
            true => self.manifest.join("manifest.json"),
            false => self.manifest.clone(),
        };
        output::print(&verdict(&path, self.run.as_deref())?)
    }
}
