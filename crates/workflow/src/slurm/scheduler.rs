//! Submitting jobs, following them by their ids, and cancelling them.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::batches::TaskBatch;
use super::commands::{self, JobId, JobState};
use crate::error::{Result, SlurmError};

/// How soon an interruption is noticed. The waits below are counted in these.
const TICK: Duration = Duration::from_millis(100);
/// Small jobs are over at once, so looking at the queue starts eagerly.
const LEAST_TICKS_BETWEEN_LOOKS: u32 = 3;
/// It slows down to the half minute of `sbatch --wait`, to spare the cluster's controller.
const MOST_TICKS_BETWEEN_LOOKS: u32 = 300;
/// Between those, a pause is this many times shorter than the wait so far.
const WAIT_PER_PAUSE: u32 = 8;

/// One call of sbatch.
pub struct Submission {
    pub batch: TaskBatch,
    pub script: String,
    pub options: Vec<String>,
}

/// Returns once the jobs have left the queue, with the tasks that may have succeeded. Whatever goes
/// wrong, no job is left behind.
pub fn run_all(
    name: &str,
    submissions: &[Submission],
    interrupted: &AtomicBool,
) -> Result<Vec<u32>> {
    let mut jobs = Vec::new();
    let submitted = submit_all(name, submissions, interrupted, &mut jobs);
    let succeeded = submitted.and_then(|()| wait_for_all(submissions, &jobs, interrupted));
    if succeeded.is_err() {
        jobs.iter().try_for_each(JobId::cancel)?;
    }
    succeeded
}

fn submit_all(
    name: &str,
    submissions: &[Submission],
    interrupted: &AtomicBool,
    jobs: &mut Vec<JobId>,
) -> Result<()> {
    for Submission { batch, script, options } in submissions {
        ensure_wanted(interrupted)?;
        // Some sites export nothing by default, and the tasks need PATH and the tagger's variables.
        let mut all =
            ["--no-requeue", "--export=ALL", "--job-name", name].map(String::from).to_vec();
        all.extend(batch.is_array.then(|| format!("--array={}", batch.ranges())));
        all.extend_from_slice(options);
        let Some(job) = commands::submit(&all, script)? else {
            commands::cancel_by_name(name)?;
            return Err(SlurmError::Refused.into());
        };
        log::info!("its Slurm job is {job}");
        jobs.push(job);
    }
    Ok(())
}

fn wait_for_all(
    submissions: &[Submission],
    jobs: &[JobId],
    interrupted: &AtomicBool,
) -> Result<Vec<u32>> {
    let mut patience = Patience::new(interrupted);
    let mut succeeded = Vec::new();
    let mut has_warned = false;
    for (Submission { batch, .. }, job) in submissions.iter().zip(jobs) {
        loop {
            match job.state()? {
                JobState::Ended(indexes) => {
                    break succeeded.extend(indexes.iter().map(|index| batch.offset + index));
                }
                JobState::Forgotten => break succeeded.extend(batch.tasks()),
                JobState::Unknown(complaint) if !has_warned => {
                    has_warned = true;
                    log::warn!("squeue failed, and will be asked again: {complaint}");
                }
                JobState::Queued | JobState::Unknown(_) => {}
            }
            patience.pause()?;
        }
    }
    Ok(succeeded)
}

fn ensure_wanted(interrupted: &AtomicBool) -> Result<(), SlurmError> {
    if interrupted.load(Ordering::Relaxed) { Err(SlurmError::Interrupted) } else { Ok(()) }
}

/// Pauses that grow with the wait so far, and that an interruption ends.
pub struct Patience<'a> {
    ticks: u32,
    interrupted: &'a AtomicBool,
}

impl<'a> Patience<'a> {
    pub fn new(interrupted: &'a AtomicBool) -> Self {
        Self { ticks: 0, interrupted }
    }

    pub fn waited(&self) -> Duration {
        TICK * self.ticks
    }

    pub fn pause(&mut self) -> Result<(), SlurmError> {
        let share = self.ticks / WAIT_PER_PAUSE;
        for _ in 0..share.clamp(LEAST_TICKS_BETWEEN_LOOKS, MOST_TICKS_BETWEEN_LOOKS) {
            ensure_wanted(self.interrupted)?;
            std::thread::sleep(TICK);
            self.ticks += 1;
        }
        Ok(())
    }
}
