//! One stage as a Slurm job array. Slurm schedules; this submits what is missing, and waits.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use lexcat_artifact::Digest;
use lexcat_corpus::fingerprint;
use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

use crate::make::{LOGS_FOLDER, STATE_FOLDER};

const TICK: Duration = Duration::from_millis(100);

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
        let stage = self.output.file_stem().unwrap_or_default().to_string_lossy();
        let inputs: Vec<PathBuf> =
            self.command[1..].iter().map(PathBuf::from).filter(|path| path.is_file()).collect();
        let key = Digest::of_json(&(
            &self.command,
            self.shards,
            &self.stamp,
            fingerprint(&inputs)?.short(),
            std::path::absolute(&self.output)?,
        ))
        .short();
        let parent = self.state.join(STATE_FOLDER).join(format!("{stage}.tasks"));
        let (folder, logs) = (parent.join(&key), self.state.join(LOGS_FOLDER));
        if !folder.exists() {
            let _ = fs::remove_dir_all(&parent);
        }
        [&folder, &logs]
            .into_iter()
            .try_for_each(fs::create_dir_all)
            .with_context(|| format!("cannot write in {}", self.state.display()))?;

        let tasks = 1..=self.shards.unwrap_or(1);
        let missing = || {
            tasks
                .clone()
                .filter(|task| !folder.join(format!("{task}.done")).exists())
                .map(|task| task.to_string())
                .collect::<Vec<_>>()
        };
        if !missing().is_empty() {
            log::info!(
                "submitting {} of {} tasks for {}",
                missing().len(),
                tasks.end(),
                self.output.display()
            );
            self.submit(
                &format!("lexcat-{stage}-{key}"),
                &missing().join(","),
                &folder,
                &log_pattern(&logs, &stage),
            )?;
        }
        // sbatch can report success for a task that was cancelled, so the marks decide.
        if let Some(first) = missing().first() {
            let log = logs.join(format!("lexcat-{stage}-{first}.log"));
            let last_line = fs::read_to_string(&log)
                .unwrap_or_default()
                .lines()
                .next_back()
                .unwrap_or("it never started")
                .to_owned();
            bail!(
                "task {} of {stage} failed or was cancelled (see {}: {last_line}); run make again to submit only what is missing",
                missing().join(", "),
                log.display()
            );
        }
        if self.merge {
            super::merge(
                &tasks.clone().map(|task| folder.join(format!("{task}.bin"))).collect::<Vec<_>>(),
                &self.output,
                Default::default(),
            )?;
        }
        Ok(fs::remove_dir_all(&parent)?)
    }

    fn script(&self, folder: &Path) -> Result<String> {
        let quoted = |path: &Path| shlex::try_quote(&path.to_string_lossy()).map(String::from);
        let (command, folder) =
            (shlex::try_join(self.command.iter().map(String::as_str))?, quoted(folder)?);
        let shard = self
            .shards
            .map_or(String::new(), |count| format!(" --shard $SLURM_ARRAY_TASK_ID/{count}"));
        let output = if self.merge {
            format!("{folder}/$SLURM_ARRAY_TASK_ID.bin")
        } else {
            quoted(&self.output)?
        };
        Ok(format!(
            "#!/bin/sh\n{command}{shard} -o {output} && : > {folder}/$SLURM_ARRAY_TASK_ID.done\n"
        ))
    }

    fn submit(&self, name: &str, tasks: &str, folder: &Path, log: &Path) -> Result<()> {
        let interrupted = Arc::new(AtomicBool::new(false));
        [SIGINT, SIGTERM, SIGHUP].into_iter().try_for_each(|signal| {
            signal_hook::flag::register(signal, interrupted.clone()).map(drop)
        })?;
        let cancel = || Command::new("scancel").arg(format!("--name={name}")).status();
        let mut sbatch = Command::new("sbatch");
        sbatch
            .args(["--parsable", "--no-requeue", "--job-name", name, "--array", tasks, "--output"])
            .arg(log)
            .args(&self.sbatch);
        let mut child = sbatch.stdin(Stdio::piped()).stdout(Stdio::null()).spawn().context("cannot start sbatch; run make on a machine that submits to Slurm, or leave out SLURM=1")?;
        // If sbatch refuses its options and reads nothing, its status says so.
        let _ = child
            .stdin
            .take()
            .map(|mut stdin| self.script(folder).map(|script| stdin.write_all(script.as_bytes())))
            .transpose()?;
        let is_accepted = child.wait()?.success();
        // `sbatch --wait` looks only every half minute. This starts eager and slows down to the same.
        let (mut waited, mut next_look) = (0u32, 2);
        while is_accepted && !interrupted.load(Ordering::Relaxed) {
            std::thread::sleep(TICK);
            waited += 1;
            if waited >= next_look {
                let queue = Command::new("squeue")
                    .args(["--noheader", "--format=%i", "--name", name])
                    .output()
                    .context("cannot start squeue")?;
                if queue.status.success() && queue.stdout.trim_ascii().is_empty() {
                    return Ok(());
                }
                next_look = waited + (waited / 8).clamp(3, 300);
            }
        }
        cancel().context("cannot start scancel")?;
        ensure!(
            !interrupted.load(Ordering::Relaxed),
            "interrupted; the Slurm job {name} is cancelled"
        );
        bail!("sbatch refused the job; check PARTITION, TIME, MEMORY and CPUS")
    }
}

/// sbatch replaces `%a` by the task's number, and `%%` by a percent sign.
fn log_pattern(logs: &Path, stage: &str) -> PathBuf {
    let logs = PathBuf::from(logs.to_string_lossy().replace('%', "%%"));
    logs.join(format!("lexcat-{stage}-%a.log"))
}
