//! `lexcat slurm`: one stage as a Slurm job array.

use std::path::PathBuf;

use anyhow::Result;
use lexcat_workflow::{JobArray, SlurmJob};

use crate::signals::catch_interruptions;

#[derive(clap::Args)]
pub struct Slurm {
    /// The stage's command, without -o and --shard
    #[arg(required = true, last = true)]
    command: Vec<String>,
    /// What the stage writes
    #[arg(long, short)]
    output: PathBuf,
    /// The run's folder, for shards and logs
    #[arg(long, value_name = "DIR")]
    state: PathBuf,
    /// How many tasks share the work [default: one, unsharded]
    #[arg(long, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    shards: Option<u32>,
    /// The tasks write shards, which are then merged
    #[arg(long, requires = "shards")]
    merge: bool,
    /// Tells this job's finished tasks from those of other settings
    #[arg(long)]
    stamp: Option<String>,
    /// An option for sbatch; may be repeated
    #[arg(long, allow_hyphen_values = true, value_name = "OPTION")]
    sbatch: Vec<String>,
}

impl Slurm {
    pub fn run(&self) -> Result<()> {
        let job = SlurmJob {
            command: self.command.clone(),
            output: self.output.clone(),
            run: self.state.clone(),
            shards: self.shards,
            merge: self.merge,
            stamp: self.stamp.clone(),
            sbatch_options: self.sbatch.clone(),
        };
        let array = JobArray::prepare(&job)?;
        let missing = array.missing_tasks();
        if !missing.is_empty() {
            let interrupted = catch_interruptions()?;
            array.run(&missing, &interrupted)?;
        }
        Ok(array.finish()?)
    }
}
