//! One step of a run: whether it is stale, and running it.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};

use lexcat_artifact::Digest;
use lexcat_evaluation::report::kinds::TABLES;
use lexcat_output::{Guard, Output, OutputFolder, is_replaceable};
use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::make::action::Action;
use crate::make::flags::Flags;
use crate::run::folder::{RunFolder, StepRecord, names_in};
use crate::run::remembered::Remembered;
use crate::run::step_name::{CHANGES_FILE, MadeFile, PREVIOUS_MODEL_FILE, StepName};

const ANY_REMEDY: &str = "move it away, or choose another OUT";

#[derive(Serialize, Deserialize)]
pub struct Step {
    pub name: StepName,
    /// The steps whose files it reads.
    pub after: Vec<StepName>,
    /// A digest of its program, its settings and its source files.
    pub sources: String,
    pub actions: Vec<Action>,
    pub remembered: Remembered,
}

impl Step {
    /// Everything that the step's files depend on. File times play no part between steps.
    fn made_from(&self, run: &RunFolder) -> String {
        let files_of = |step| {
            let mut files = run.record(step).unwrap_or_default().files;
            files.retain(|file, _| !is_history(file));
            files
        };
        let earlier: Vec<_> = self.after.iter().map(files_of).collect();
        Digest::of_json(&(&self.sources, earlier)).to_string()
    }

    /// Whether its files were made from what it would use, given that the earlier steps' were.
    pub fn is_fresh(&self, run: &RunFolder) -> bool {
        let Some(record) = run.record(&self.name) else { return false };
        let has_tables = self.name.tables().is_none_or(|tables| run.join(tables).is_dir());
        let has_files = self.name.files().iter().all(|file| is_still_there(file, &record, run));
        record.made_from == self.made_from(run) && has_tables && has_files
    }

    /// Fails if the step would have to replace something of the user's.
    pub fn check_outputs(&self, run: &RunFolder, inputs: &[PathBuf]) -> Result<()> {
        let guard = Guard { force: false, inputs };
        let advise = |error| self.with_advice_for_make(error, run);
        for file in self.name.files() {
            Output::claim(&run.join(file.path), file.kind, guard).map_err(advise)?;
        }
        if let Some(tables) = self.name.tables() {
            OutputFolder::claim(&run.join(tables), &TABLES, guard).map_err(advise)?;
        }
        Ok(())
    }

    fn with_advice_for_make(&self, error: lexcat_output::Error, run: &RunFolder) -> Error {
        let lexcat_output::Error::WouldOverwrite { path, obstacle } = error else {
            return error.into();
        };
        let remedy = match self.name {
            _ if path != run.output_of(&self.name) => ANY_REMEDY,
            StepName::Review if !has_checked_column(&path) => {
                "it has no column 'checked', so as a correction every row of it would be learned: if nobody reviewed it, delete it; otherwise remove the rows that nobody reviewed, and move it to the folder that you give as CORRECTIONS=PATH"
            }
            StepName::Review | StepName::Mistakes => {
                "move it into the folder corrections, or into the one that you give as CORRECTIONS=PATH, under a new name that begins with the date, such as 2024-01-31.csv"
            }
            _ => ANY_REMEDY,
        };
        Error::WouldOverwrite { path, obstacle, remedy }
    }

    /// Its commands as a shell would take them.
    pub fn commands(&self) -> impl Iterator<Item = String> {
        self.actions.iter().filter_map(|action| match action {
            Action::Run(command) | Action::Retrain { training: command, .. } => {
                Some(command.to_string())
            }
            _ => None,
        })
    }

    pub fn run(&self, run: &RunFolder, flags: Flags, echo: &mut dyn Write) -> Result<()> {
        if run.record(&self.name).is_none() {
            // So that `make clean` knows of the step, however it ends.
            run.save_record(&self.name, &StepRecord::default())?;
        }
        for action in &self.actions {
            action.perform(run, flags, echo)?;
        }
        run.save_record(&self.name, &self.record(run))
    }

    /// For a step that need not run: a later make must still continue this one.
    pub fn update_remembered(&self, run: &RunFolder) -> Result<()> {
        match run.record(&self.name) {
            Some(record) if record.remembered != self.remembered => {
                let remembered = self.remembered.clone();
                run.save_record(&self.name, &StepRecord { remembered, ..record })
            }
            _ => Ok(()),
        }
    }

    fn record(&self, run: &RunFolder) -> StepRecord {
        let files = self.name.files().into_iter().map(|file| file.path);
        let mut tables = Vec::new();
        if let Some(folder) = self.name.tables() {
            tables.extend(names_in(&run.join(&folder)).iter().map(|name| folder.join(name)));
        }
        StepRecord {
            made_from: self.made_from(run),
            files: digests_of(files, run),
            tables: digests_of(tables, run),
            remembered: self.remembered.clone(),
        }
    }
}

fn digests_of(
    files: impl IntoIterator<Item = PathBuf>,
    run: &RunFolder,
) -> BTreeMap<PathBuf, String> {
    let mut digests = BTreeMap::new();
    for file in files {
        if let Some(digest) = run.digest_of(&file) {
            digests.insert(file, digest);
        }
    }
    digests
}

/// No step reads these, and training again could not bring them back.
fn is_history(file: &Path) -> bool {
    [PREVIOUS_MODEL_FILE, CHANGES_FILE].iter().any(|name| file == *name)
}

/// A queue of release 0.1.0 has none.
fn has_checked_column(queue: &Path) -> bool {
    let Ok(file) = File::open(queue) else { return false };
    let Some(Ok(header)) = BufReader::new(file).split(b'\n').next() else { return false };
    let mut names = header.split(|byte| b",;\t\"\r".contains(byte));
    names.any(|name| name.trim_ascii().eq_ignore_ascii_case(b"checked"))
}

/// Whether a file that the step wrote is as it was, or as a person has edited it.
fn is_still_there(file: &MadeFile, record: &StepRecord, run: &RunFolder) -> bool {
    let Some(written) = record.files.get(&file.path) else { return true };
    if is_history(&file.path) {
        return true;
    }
    if run.digest_of(&file.path).as_ref() == Some(written) {
        return true;
    }
    // What a person made of a report or a queue stays, for as long as it need not be remade.
    let is_text = file.kind.purpose().is_some();
    is_text && !is_replaceable(&run.join(&file.path), file.kind)
}
