//! `lexcat make`: the commands that the Makefile calls.

use std::fmt::Display;
use std::io::stdout;

use anyhow::Result;
use lexcat_workflow::{MakeOutcome, run_stage, start_make};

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
            Self::Start { goals, bin, make } => {
                act_on(start_make(goals, bin, make, &mut stdout())?)
            }
            Self::Stage { name } => Ok(run_stage(name, &mut stdout())?),
        }
    }
}

fn act_on(outcome: MakeOutcome) -> Result<()> {
    match outcome {
        MakeOutcome::Done => Ok(()),
        MakeOutcome::Help(text) => output::print(text),
        MakeOutcome::Verified(manifests) => print_lines(&manifests),
        MakeOutcome::UpToDate { goals, folder } => {
            let folder = folder.display();
            output::print(&format!("Nothing to be done for '{goals}': {folder} is up to date.\n"))
        }
        MakeOutcome::Stale => std::process::exit(1),
        MakeOutcome::WouldRun(commands) => print_lines(&commands),
        MakeOutcome::Work(second_make) => Err(second_make.exec().into()),
    }
}

fn print_lines(lines: &[impl Display]) -> Result<()> {
    let text: String = lines.iter().map(|line| format!("{line}\n")).collect();
    output::print(&text)
}
