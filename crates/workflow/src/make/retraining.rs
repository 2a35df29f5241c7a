//! Learning corrections without losing a better model.

use std::fs;
use std::io::Write;

use lexcat_evaluation::CHANGES_TEXT;
use lexcat_output::remove_own;

use crate::error::{CorrectionsError, Error, Result};
use crate::make::command_line::CommandLine;
use crate::make::flags::Flags;
use crate::make::running::{run_shown, show_file};
use crate::run::folder::RunFolder;
use crate::run::step_name::{CHANGES_FILE, PREVIOUS_MODEL_FILE, StepName};

/// `comparison` writes the report on what has changed, and fails if the model must stay.
pub fn retrain(
    comparison: &CommandLine,
    training: &CommandLine,
    run: &RunFolder,
    flags: Flags,
    echo: &mut dyn Write,
) -> Result<()> {
    let model = StepName::Train.output();
    remove_own(&run.join(CHANGES_FILE), &CHANGES_TEXT)?;
    let Some(digest_before) = run.digest_of(&model) else {
        return run_shown(training, flags, echo);
    };
    compare(comparison, run, flags, echo)?;

    // Until the new model is there, the one before this stays the previous one.
    let held = run.state().join(PREVIOUS_MODEL_FILE);
    let cannot_write = |source| run.cannot_write(source);
    fs::copy(run.join(&model), &held).map_err(cannot_write)?;
    run_shown(training, flags, echo)?;
    if run.digest_of(&model) == Some(digest_before) {
        return fs::remove_file(&held).map_err(Error::removing(&held));
    }
    let previous = run.join(PREVIOUS_MODEL_FILE);
    fs::rename(&held, &previous).map_err(cannot_write)?;
    log::info!("kept the previous model as {}", previous.display());
    Ok(())
}

fn compare(
    command: &CommandLine,
    run: &RunFolder,
    flags: Flags,
    echo: &mut dyn Write,
) -> Result<()> {
    let outcome = run_shown(command, flags, echo);
    let report = run.join(CHANGES_FILE);
    if !report.exists() {
        return outcome;
    }
    show_file(&report, echo)?;
    if outcome.is_ok() {
        return Ok(());
    }
    // It is about a model that is not made, and would outlast the queue that caused it.
    remove_own(&report, &CHANGES_TEXT)?;
    forget_unlearned_queues(run)?;
    Err(CorrectionsError::ClearlyWorse { model: run.output_of(&StepName::Train) }.into())
}

/// So that a queue which no model has learned may be taken away again.
fn forget_unlearned_queues(run: &RunFolder) -> Result<()> {
    let Some(mut ingest) = run.record(&StepName::Ingest) else { return Ok(()) };
    ingest.remembered.queues = run.record(&StepName::Train).unwrap_or_default().remembered.queues;
    run.save_record(&StepName::Ingest, &ingest)
}
