//! Slurm's commands, and what they print.

use std::fmt;
use std::io::Write;
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};

use crate::error::{Error, Result, SlurmError};

/// A user's filters would hide our jobs, `--wait` would hold sbatch up, and the limits of an
/// allocation that make runs in are not those of the tasks.
const STEERING_VARIABLES: [&str; 5] =
    ["SQUEUE_", "SCANCEL_", "SBATCH_WAIT", "SLURM_MEM_PER_", "SLURM_CPUS_"];

const COMPLETED: &str = "COMPLETED";
const OTHER_FINAL_STATES: [&str; 9] = [
    "BOOT_FAIL",
    "CANCELLED",
    "DEADLINE",
    "FAILED",
    "NODE_FAIL",
    "OUT_OF_MEMORY",
    "PREEMPTED",
    "REVOKED",
    "TIMEOUT",
];

pub struct JobId {
    number: u64,
    /// If the job went to another one than the local.
    cluster: Option<String>,
}

pub enum JobState {
    Queued,
    /// With the indexes of the tasks that succeeded. A job that is no array has the index 1.
    Ended(Vec<u32>),
    /// Slurm keeps an ended job for only some minutes.
    Forgotten,
    /// With squeue's message.
    Unknown(String),
}

fn slurm(program: &str) -> Command {
    let mut command = Command::new(program);
    for (name, _) in std::env::vars_os() {
        if STEERING_VARIABLES.iter().any(|start| name.to_string_lossy().starts_with(start)) {
            command.env_remove(name);
        }
    }
    // Ctrl-C must not end sbatch before it has told the job's id.
    command.process_group(0);
    command
}

/// Empty if it cannot be had. Of sbatch's `options`, only a choice of cluster counts.
pub fn configuration(options: &[String]) -> String {
    let cluster = options.iter().filter(|it| it.starts_with("--clusters="));
    let answer = slurm("scontrol").args(cluster).args(["show", "config"]).output();
    answer.map_or_default(|answer| String::from_utf8_lossy(&answer.stdout).into())
}

/// `None` if sbatch refused the job, and has said why.
pub fn submit(options: &[String], script: &str) -> Result<Option<JobId>> {
    let mut sbatch = slurm("sbatch");
    sbatch.arg("--parsable").args(options).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = sbatch.spawn().map_err(|source| SlurmError::NoSbatch { source })?;
    if let Some(mut stdin) = child.stdin.take() {
        // If sbatch refuses its options and reads nothing, it prints no id.
        let _ = stdin.write_all(script.as_bytes());
    }
    let printed = child.wait_with_output()?.stdout;
    // A site's wrapper may print more.
    Ok(String::from_utf8_lossy(&printed).lines().rev().find_map(JobId::parse))
}

/// An sbatch that timed out may have submitted its job, whose id is then unknown.
pub fn cancel_by_name(name: &str) -> Result<()> {
    slurm("scancel").arg(format!("--name={name}")).status().map_err(Error::starting("scancel"))?;
    Ok(())
}

impl JobId {
    fn parse(line: &str) -> Option<Self> {
        let mut parts = line.trim().split(';');
        Some(Self { number: parts.next()?.parse().ok()?, cluster: parts.next().map(Into::into) })
    }

    fn command(&self, program: &str) -> Command {
        let mut command = slurm(program);
        command.args(self.cluster.iter().map(|cluster| format!("--clusters={cluster}")));
        command
    }

    pub fn state(&self) -> Result<JobState> {
        let mut squeue = self.command("squeue");
        squeue.args(["--noheader", "--states=all", "--format=%K %T", &format!("--jobs={self}")]);
        let answer = squeue.output().map_err(Error::starting("squeue"))?;
        let complaint = String::from_utf8_lossy(&answer.stderr);
        Ok(if answer.status.success() {
            JobState::of_listing(&String::from_utf8_lossy(&answer.stdout))
        } else if complaint.contains("Invalid job id") {
            JobState::Forgotten
        } else {
            JobState::Unknown(complaint.trim().into())
        })
    }

    pub fn cancel(&self) -> Result<()> {
        let mut scancel = self.command("scancel");
        scancel
            .args(["--quiet", &self.to_string()])
            .status()
            .map_err(Error::starting("scancel"))?;
        Ok(())
    }
}

impl fmt::Display for JobId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.number.fmt(f)
    }
}

impl JobState {
    fn of_listing(listing: &str) -> Self {
        // With --clusters there is a heading, even without a header.
        let rows = listing.lines().filter(|line| !line.starts_with("CLUSTER:"));
        let tasks: Vec<_> = rows.filter_map(|row| row.trim().split_once(' ')).collect();
        let has_ended = |state| state == COMPLETED || OTHER_FINAL_STATES.contains(&state);
        if tasks.is_empty() {
            return Self::Forgotten;
        }
        if !tasks.iter().all(|&(_, state)| has_ended(state)) {
            return Self::Queued;
        }
        let completed = tasks.iter().filter(|&&(_, state)| state == COMPLETED);
        Self::Ended(completed.map(|(index, _)| index.parse().unwrap_or(1)).collect())
    }
}
