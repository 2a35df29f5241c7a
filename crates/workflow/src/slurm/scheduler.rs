//! Talking to Slurm, through sbatch, squeue and scancel.

use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crate::error::{Error, Result, SlurmError};

/// How soon an interruption is noticed. The waits below are counted in these.
const TICK: Duration = Duration::from_millis(100);
/// Small jobs are over at once, so looking at the queue starts eagerly.
const TICKS_TO_FIRST_LOOK: u32 = 2;
const LEAST_TICKS_BETWEEN_LOOKS: u32 = 3;
/// It slows down to the half minute of `sbatch --wait`, to spare the cluster's controller.
const MOST_TICKS_BETWEEN_LOOKS: u32 = 300;
/// Between those, a pause is this many times shorter than the wait so far.
const WAIT_PER_PAUSE: u32 = 8;

/// One call of sbatch.
pub struct Submission<'a> {
    /// The job is found again by its name.
    pub name: String,
    pub tasks: &'a [u32],
    pub script: String,
    pub log_pattern: PathBuf,
    pub options: &'a [String],
}

impl Submission<'_> {
    /// Returns once the job has left the queue, however its tasks ended.
    pub fn run(&self, interrupted: &AtomicBool) -> Result<()> {
        let is_accepted = self.submit()?;
        if is_accepted {
            let has_left_queue = self.wait(interrupted)?;
            if has_left_queue {
                return Ok(());
            }
        }
        // An sbatch that was interrupted may have submitted the job before it failed.
        self.cancel()?;
        if interrupted.load(Ordering::Relaxed) {
            return Err(SlurmError::Interrupted { job: self.name.clone() }.into());
        }
        Err(SlurmError::Refused.into())
    }

    /// Returns whether sbatch accepted the job.
    fn submit(&self) -> Result<bool> {
        let tasks: Vec<String> = self.tasks.iter().map(u32::to_string).collect();
        let mut sbatch = Command::new("sbatch");
        sbatch.args(["--parsable", "--no-requeue", "--job-name", &self.name]);
        sbatch.args(["--array", &tasks.join(",")]);
        sbatch.arg("--output").arg(&self.log_pattern);
        sbatch.args(self.options);
        sbatch.stdin(Stdio::piped()).stdout(Stdio::null());
        let mut child = sbatch.spawn().map_err(|source| SlurmError::NoSbatch { source })?;
        if let Some(mut stdin) = child.stdin.take() {
            // If sbatch refuses its options and reads nothing, its status says so.
            let _ = stdin.write_all(self.script.as_bytes());
        }
        Ok(child.wait()?.success())
    }

    /// Returns whether the job left the queue before an interruption.
    fn wait(&self, interrupted: &AtomicBool) -> Result<bool> {
        let mut ticks = 0;
        let mut next_look = TICKS_TO_FIRST_LOOK;
        while !interrupted.load(Ordering::Relaxed) {
            std::thread::sleep(TICK);
            ticks += 1;
            if ticks < next_look {
                continue;
            }
            if self.has_left_queue()? {
                return Ok(true);
            }
            let pause = ticks / WAIT_PER_PAUSE;
            next_look = ticks + pause.clamp(LEAST_TICKS_BETWEEN_LOOKS, MOST_TICKS_BETWEEN_LOOKS);
        }
        Ok(false)
    }

    fn has_left_queue(&self) -> Result<bool> {
        let mut squeue = Command::new("squeue");
        squeue.args(["--noheader", "--format=%i", "--name", &self.name]);
        let answer = squeue.output().map_err(Error::starting("squeue"))?;
        Ok(answer.status.success() && answer.stdout.trim_ascii().is_empty())
    }

    fn cancel(&self) -> Result<()> {
        let mut scancel = Command::new("scancel");
        scancel.arg(format!("--name={}", self.name));
        scancel.status().map_err(Error::starting("scancel"))?;
        Ok(())
    }
}
