//! What Slurm is asked to run.

use std::path::PathBuf;

use lexcat_artifact::Digest;
use lexcat_corpus::fingerprint;

use crate::error::Result;

/// A stage's command, to run as a [`JobArray`](crate::JobArray).
#[derive(Clone, Debug)]
pub struct SlurmJob {
    /// A program and its arguments, without `-o` and `--shard`.
    pub command: Vec<String>,
    /// What the stage writes.
    pub output: PathBuf,
    /// The run's folder, for shards and logs.
    pub run: PathBuf,
    /// How many tasks share the work. Without it, one task runs unsharded.
    pub shards: Option<u32>,
    /// Whether the tasks write shards, which are then merged.
    pub merge: bool,
    /// Tells this job's finished tasks from those of other settings.
    pub stamp: Option<String>,
    pub sbatch_options: Vec<String>,
}

impl SlurmJob {
    /// What it is called in logs and messages.
    pub(crate) fn stage(&self) -> String {
        self.output.file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    pub(crate) fn task_count(&self) -> u32 {
        self.shards.unwrap_or(1)
    }

    /// Equal among the jobs that may use each other's finished tasks.
    pub(crate) fn key(&self) -> Result<String> {
        let arguments = self.command.iter().skip(1).map(PathBuf::from);
        let files: Vec<PathBuf> = arguments.filter(|path| path.is_file()).collect();
        let inputs = fingerprint(&files)?.short();
        let output = std::path::absolute(&self.output)?;
        Ok(Digest::of_json(&(&self.command, self.shards, &self.stamp, inputs, output)).short())
    }
}
