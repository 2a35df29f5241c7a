//! A job's tasks: which have finished, submitting the others, and joining their shards.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;

use lexcat_output::Guard;

use crate::error::{Result, SlurmError};
use crate::merge::merge_shards;
use crate::run::folder::RunFolder;
use crate::slurm::job::SlurmJob;
use crate::slurm::scheduler::Submission;

/// The task's number, in its script.
const TASK: &str = "$SLURM_ARRAY_TASK_ID";

/// The tasks of a job. Each that finishes leaves a mark, so that it is never submitted again.
pub struct JobArray<'a> {
    job: &'a SlurmJob,
    stage: String,
    key: String,
    /// Holds one folder of marks and shards, named by the key.
    tasks_of_stage: PathBuf,
    logs: PathBuf,
}

impl<'a> JobArray<'a> {
    /// Makes the job's folders, and discards the tasks that the stage has left for other jobs.
    pub fn prepare(job: &'a SlurmJob) -> Result<Self> {
        let run = RunFolder { path: job.run.clone() };
        let stage = job.stage();
        let tasks_of_stage = run.state().join(format!("{stage}.tasks"));
        let array = Self { job, stage, key: job.key()?, tasks_of_stage, logs: run.slurm_logs() };
        if !array.folder().exists() {
            let _ = fs::remove_dir_all(&array.tasks_of_stage);
        }
        for folder in [&array.folder(), &array.logs] {
            fs::create_dir_all(folder).map_err(|source| run.cannot_write(source))?;
        }
        Ok(array)
    }

    /// The numbers of the tasks that have not finished.
    pub fn missing_tasks(&self) -> Vec<u32> {
        let has_finished = |task| self.folder().join(format!("{task}.done")).exists();
        (1..=self.job.task_count()).filter(|&task| !has_finished(task)).collect()
    }

    /// Submits tasks and waits until they have left the queue. Setting `interrupted` cancels them.
    pub fn run(&self, tasks: &[u32], interrupted: &AtomicBool) -> Result<()> {
        log::info!(
            "submitting {} of {} tasks for {}",
            tasks.len(),
            self.job.task_count(),
            self.job.output.display()
        );
        let submission = Submission {
            name: format!("lexcat-{}-{}", self.stage, self.key),
            tasks,
            script: self.script()?,
            log_pattern: self.log_pattern(),
            options: &self.job.sbatch_options,
        };
        submission.run(interrupted)
    }

    /// Merges the shards, if there are any. sbatch can report success for a task that was
    /// cancelled, so this fails unless every task has left its mark.
    pub fn finish(self) -> Result<()> {
        let missing = self.missing_tasks();
        if !missing.is_empty() {
            return Err(self.failure_of(missing).into());
        }
        if self.job.merge {
            let shard = |task| self.folder().join(format!("{task}.bin"));
            let shards: Vec<PathBuf> = (1..=self.job.task_count()).map(shard).collect();
            merge_shards(&shards, &self.job.output, Guard::default())?;
        }
        Ok(fs::remove_dir_all(&self.tasks_of_stage)?)
    }

    fn folder(&self) -> PathBuf {
        self.tasks_of_stage.join(&self.key)
    }

    fn script(&self) -> Result<String, SlurmError> {
        let command = shlex::try_join(self.job.command.iter().map(String::as_str))?;
        let folder = quoted(&self.folder())?;
        let shard = match self.job.shards {
            Some(count) => format!(" --shard {TASK}/{count}"),
            None => String::new(),
        };
        let output =
            if self.job.merge { format!("{folder}/{TASK}.bin") } else { quoted(&self.job.output)? };
        Ok(format!("#!/bin/sh\n{command}{shard} -o {output} && : > {folder}/{TASK}.done\n"))
    }

    fn log_name(&self, task: &str) -> String {
        format!("lexcat-{}-{task}.log", self.stage)
    }

    /// sbatch replaces `%a` by the task's number, and `%%` by a percent sign.
    fn log_pattern(&self) -> PathBuf {
        let logs = self.logs.to_string_lossy().replace('%', "%%");
        Path::new(&logs).join(self.log_name("%a"))
    }

    fn failure_of(&self, tasks: Vec<u32>) -> SlurmError {
        let log = self.logs.join(self.log_name(&tasks[0].to_string()));
        let text = fs::read_to_string(&log).unwrap_or_default();
        let last_line = text.lines().next_back().unwrap_or("it never started").to_owned();
        SlurmError::TasksFailed { tasks, stage: self.stage.clone(), log, last_line }
    }
}

fn quoted(path: &Path) -> Result<String, SlurmError> {
    Ok(shlex::try_quote(&path.to_string_lossy())?.into_owned())
}
