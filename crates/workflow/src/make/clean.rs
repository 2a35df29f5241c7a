//! Removing a run. Only what make wrote and nobody edited goes, and only folders left empty.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use lexcat_artifact::Kind;
use lexcat_corpus::is_task_log;
use lexcat_evaluation::report::kinds::TABLES;
use lexcat_output::{AtomicFile, OutputFolder, remove_own};
use lexcat_study::{COUNTS_FOLDER, RESULTS_FOLDER};

use crate::error::{Error, Result};
use crate::run::folder::{RunFolder, names_in};
use crate::run::step_name::StepName;

pub fn clean(run: &RunFolder) -> Result<()> {
    let state = run.state();
    if !state.exists() {
        return Ok(());
    }
    let _lock = run.lock()?;
    for step in run.started_steps() {
        clean_step(run, &step)?;
    }
    clean_logs(&run.slurm_logs())?;
    fs::remove_dir_all(&state).map_err(Error::removing(&state))?;
    remove_if_empty(&run.path);
    Ok(())
}

fn clean_step(run: &RunFolder, step: &StepName) -> Result<()> {
    let record = run.record(step).unwrap_or_default();
    let goes_by_kind = !record.is_complete() && run.has_stamp_of(step);
    for file in step.files() {
        let path = run.join(&file.path);
        if goes_by_kind || is_recorded(run, &file.path, &record.files) {
            remove_own(&path, file.kind)?;
        }
        if path.exists() {
            log::info!("kept {}, which is not as make left it", path.display());
        }
    }
    if let Some(tables) = step.tables() {
        if goes_by_kind {
            OutputFolder::remove_own(&run.join(&tables), &TABLES)?;
        }
        for table in record.tables.keys() {
            if is_recorded(run, table, &record.tables) {
                remove_own(&run.join(table), &TABLES)?;
            }
        }
        remove_if_empty(&run.join(tables));
    }
    if matches!(step, StepName::Study(_)) {
        let study = run.join(step.to_string());
        clean_artifacts(&study.join(COUNTS_FOLDER), Kind::Counts)?;
        clean_artifacts(&study.join(RESULTS_FOLDER), Kind::StudyResult)?;
        remove_if_empty(&study);
    }
    Ok(())
}

/// A file of the right kind may still be one that the user made by hand.
fn is_recorded(run: &RunFolder, file: &Path, digests: &BTreeMap<PathBuf, String>) -> bool {
    digests.get(file).is_some_and(|recorded| run.digest_of(file).as_ref() == Some(recorded))
}

fn clean_artifacts(folder: &Path, kind: Kind) -> Result<()> {
    for name in names_in(folder) {
        remove_own(&folder.join(name), &kind)?;
    }
    remove_if_empty(folder);
    Ok(())
}

fn clean_logs(logs: &Path) -> Result<()> {
    for name in names_in(logs) {
        if is_task_log(name.as_bytes()) {
            let path = logs.join(name);
            fs::remove_file(&path).map_err(Error::removing(&path))?;
        }
    }
    remove_if_empty(logs);
    Ok(())
}

fn remove_if_empty(folder: &Path) {
    AtomicFile::sweep(folder);
    let _ = fs::remove_dir(folder);
}
