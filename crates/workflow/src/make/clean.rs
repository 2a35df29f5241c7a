//! Removing a run. Only what make wrote and nobody edited goes, and only folders left empty.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use lexcat_artifact::Kind;
use lexcat_evaluation::report::kinds::TABLES;
use lexcat_output::{AtomicFile, OutputFolder, remove_own};

use super::folder::{LOGS_FOLDER, RunFolder, STUDY_PREFIX, files_of, names_in, tables_of};
use crate::study::{COUNTS_FOLDER, RESULTS_FOLDER};

pub fn clean(run: &RunFolder) -> Result<()> {
    let state = run.state();
    if !state.exists() {
        return Ok(());
    }
    let _lock = run.lock()?;
    for step in run.started_steps() {
        for (name, kind) in files_of(&step) {
            let path = run.join(name);
            remove_own(&path, kind)?;
            if path.exists() {
                log::info!("kept {}, which is not as make left it", path.display());
            }
        }
        if let Some(tables) = tables_of(&step) {
            OutputFolder::remove_own(&run.join(tables), &TABLES)?;
        }
        if step.starts_with(STUDY_PREFIX) {
            clean_study(&run.join(&step))?;
        }
    }
    clean_logs(&run.join(LOGS_FOLDER))?;
    fs::remove_dir_all(&state).with_context(|| format!("cannot remove {}", state.display()))?;
    remove_if_empty(&run.0);
    Ok(())
}

fn clean_study(study: &Path) -> Result<()> {
    for (name, kind) in [(COUNTS_FOLDER, Kind::Counts), (RESULTS_FOLDER, Kind::StudyResult)] {
        let folder = study.join(name);
        for file in names_in(&folder) {
            remove_own(&folder.join(file), &kind)?;
        }
        remove_if_empty(&folder);
    }
    remove_if_empty(study);
    Ok(())
}

fn clean_logs(logs: &Path) -> Result<()> {
    for name in
        names_in(logs).into_iter().filter(|name| lexcat_corpus::is_task_log(name.as_bytes()))
    {
        let path = logs.join(name);
        fs::remove_file(&path).with_context(|| format!("cannot remove {}", path.display()))?;
    }
    remove_if_empty(logs);
    Ok(())
}

fn remove_if_empty(folder: &Path) {
    AtomicFile::sweep(folder);
    let _ = fs::remove_dir(folder);
}
