//! A job's tasks: which have finished, submitting the others, and joining their shards.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use lexcat_output::Guard;

use crate::error::{Result, SlurmError};
use crate::merge::merge_shards;
use crate::run::folder::RunFolder;
use crate::slurm::batches::TaskBatch;
use crate::slurm::commands;
use crate::slurm::job::SlurmJob;
use crate::slurm::scheduler::{self, Patience, Submission};

/// NFS keeps what it knows of a folder for up to a minute, unless it is told otherwise.
const LATEST_MARK: Duration = Duration::from_secs(90);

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
        // NFS remembers that a name is missing, but asks its server when a folder is opened.
        let entries = fs::read_dir(self.folder()).into_iter().flatten().flatten();
        let task_of =
            |entry: fs::DirEntry| entry.file_name().to_str()?.strip_suffix(".done")?.parse().ok();
        let finished: BTreeSet<u32> = entries.filter_map(task_of).collect();
        (1..=self.job.task_count()).filter(|task| !finished.contains(task)).collect()
    }

    /// Submits tasks and waits until they have left the queue. Setting `interrupted` cancels them.
    pub fn run(&self, tasks: &[u32], interrupted: &AtomicBool) -> Result<()> {
        log::info!(
            "submitting {} of {} tasks for {}",
            tasks.len(),
            self.job.task_count(),
            self.job.output.display()
        );
        let submissions = self.batches(tasks).into_iter().map(|batch| self.submission(batch));
        let submissions: Vec<Submission> = submissions.collect::<Result<_, _>>()?;
        let name = format!("lexcat-{}-{}", self.stage, self.key);
        let succeeded = scheduler::run_all(&name, &submissions, interrupted)?;
        self.wait_for_marks(&succeeded.into_iter().collect(), interrupted)
    }

    fn wait_for_marks(&self, tasks: &BTreeSet<u32>, interrupted: &AtomicBool) -> Result<()> {
        let mut patience = Patience::new(interrupted);
        let is_one_late = || self.missing_tasks().iter().any(|task| tasks.contains(task));
        while is_one_late() && patience.waited() < LATEST_MARK {
            patience.pause()?;
        }
        // So that NFS also forgets the output that a task has replaced.
        let _ = self.job.output.parent().map(fs::read_dir);
        Ok(())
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

    fn submission(&self, batch: TaskBatch) -> Result<Submission, SlurmError> {
        let mut options = vec![format!("--output={}", self.log_pattern(&batch).display())];
        options.extend_from_slice(&self.job.sbatch_options);
        Ok(Submission { script: self.script(&batch)?, options, batch })
    }

    fn script(&self, batch: &TaskBatch) -> Result<String, SlurmError> {
        let command = shlex::try_join(self.job.command.iter().map(String::as_str))?;
        let folder = quoted(&self.folder())?;
        let index = if batch.is_array { "SLURM_ARRAY_TASK_ID" } else { "1" };
        let shard = match self.job.shards {
            Some(count) => format!(" --shard $task/{count}"),
            None => String::new(),
        };
        let output =
            if self.job.merge { format!("{folder}/$task.bin") } else { quoted(&self.job.output)? };
        Ok(format!(
            "#!/bin/sh\ntask=$(({} + {index}))\n{command}{shard} -o {output} && : > {folder}/$task.done\n",
            batch.offset
        ))
    }

    /// `index` is the task's own, or `%a`, in whose place sbatch puts it. sbatch cannot add.
    fn log_name(&self, batch: &TaskBatch, index: &str) -> String {
        let task = match batch.offset {
            offset if !batch.is_array => (offset + 1).to_string(),
            0 => index.into(),
            offset => format!("{offset}+{index}"),
        };
        format!("lexcat-{}-{task}.log", self.stage)
    }

    fn log_pattern(&self, batch: &TaskBatch) -> PathBuf {
        let logs = self.logs.to_string_lossy().replace('%', "%%");
        Path::new(&logs).join(self.log_name(batch, "%a"))
    }

    fn log_of(&self, task: u32) -> PathBuf {
        let batch = self.batches(&[task]).remove(0);
        self.logs.join(self.log_name(&batch, &batch.indexes[0].to_string()))
    }

    fn batches(&self, tasks: &[u32]) -> Vec<TaskBatch> {
        TaskBatch::all(tasks, &commands::configuration(&self.job.sbatch_options))
    }

    fn failure_of(&self, tasks: Vec<u32>) -> SlurmError {
        let log = self.log_of(tasks[0]);
        let text = fs::read_to_string(&log).unwrap_or_default();
        let last_line = text.lines().next_back().unwrap_or("it never started").to_owned();
        SlurmError::TasksFailed { tasks, stage: self.stage.clone(), log, last_line }
    }
}

fn quoted(path: &Path) -> Result<String, SlurmError> {
    Ok(shlex::try_quote(&path.to_string_lossy())?.into_owned())
}
