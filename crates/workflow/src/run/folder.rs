//! A run's folder: its places, what each file was made from, and its lock.

use std::collections::BTreeMap;
use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use lexcat_artifact::Artifact;
use lexcat_corpus::RUN_STATE_FOLDER;
use lexcat_output::{digest_of_file, write_atomically};
use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::run::remembered::Remembered;
use crate::run::step_name::StepName;

/// What a step's files were made from. It is written once they are complete.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct StepRecord {
    /// A digest of the program, its settings, its source files and the files of earlier steps.
    pub made_from: String,
    /// The digest of each file that the step wrote.
    pub files: BTreeMap<PathBuf, String>,
    /// The digest of each of its tables. No later step reads those.
    pub tables: BTreeMap<PathBuf, String>,
    pub remembered: Remembered,
}

impl StepRecord {
    /// A step that has only been started has an empty record.
    pub fn is_complete(&self) -> bool {
        !self.made_from.is_empty()
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct RunFolder {
    pub path: PathBuf,
}

impl RunFolder {
    pub fn join(&self, name: impl AsRef<Path>) -> PathBuf {
        self.path.join(name)
    }

    /// The folder of the lock, the records and Slurm's shards.
    pub fn state(&self) -> PathBuf {
        self.join(RUN_STATE_FOLDER)
    }

    pub fn slurm_logs(&self) -> PathBuf {
        self.join("slurm-logs")
    }

    pub fn output_of(&self, step: &StepName) -> PathBuf {
        self.join(step.output())
    }

    fn record_path(&self, step: &StepName) -> PathBuf {
        self.state().join(format!("{step}.record"))
    }

    pub fn record(&self, step: &StepName) -> Option<StepRecord> {
        let json = fs::read(self.record_path(step)).ok()?;
        serde_json::from_slice(&json).ok()
    }

    pub fn save_record(&self, step: &StepName, record: &StepRecord) -> Result<()> {
        let json = serde_json::to_vec_pretty(record)?;
        Ok(write_atomically(&self.record_path(step), json)?)
    }

    /// When the record of ingest last changed. In a folder of release 0.1.0, when the corpus did.
    pub fn last_ingested(&self) -> Option<SystemTime> {
        let record = fs::metadata(self.record_path(&StepName::Ingest));
        let about = record.or_else(|_| fs::metadata(self.output_of(&StepName::Ingest)));
        about.ok()?.modified().ok()
    }

    /// Whether release 0.1.0 ran a step here. It left stamps, which have no digests.
    pub fn has_stamp_of(&self, step: &StepName) -> bool {
        let start = format!("{step}.");
        let is_stamp = |name: &String| name.starts_with(&start) && name.ends_with(".stamp");
        names_in(&self.state()).iter().any(is_stamp)
    }

    /// Each step that was started here has left files in the state that begin with its name.
    pub fn started_steps(&self) -> Vec<StepName> {
        let step_of = |file: &String| {
            let (stem, _ending) = file.split_once('.')?;
            StepName::parse(stem)
        };
        names_in(&self.state()).iter().filter_map(step_of).collect()
    }

    /// An artifact carries the digest of all its bytes, so that only text needs reading.
    pub fn digest_of(&self, name: &Path) -> Option<String> {
        let path = self.join(name);
        if Artifact::is_one(&path) {
            return Some(Artifact::open_any(&path).ok()?.digest.to_string());
        }
        digest_of_file(&path).ok()
    }

    /// The folder is locked for as long as the file is open, here or in a program that inherits it.
    pub fn lock(&self) -> Result<File> {
        let file = self.open_lock().map_err(|source| self.cannot_write(source))?;
        match file.try_lock() {
            Ok(()) => {}
            Err(TryLockError::WouldBlock) => {
                return Err(Error::Locked { folder: self.path.clone() });
            }
            Err(TryLockError::Error(error)) => {
                let folder = self.path.display();
                log::warn!("cannot lock {folder} ({error}); run only one make in it at a time");
            }
        }
        Ok(file)
    }

    fn open_lock(&self) -> io::Result<File> {
        fs::create_dir_all(self.state())?;
        File::options().create(true).append(true).open(self.state().join("lock"))
    }

    pub fn cannot_write(&self, source: io::Error) -> Error {
        Error::CannotWriteIn { folder: self.path.clone(), source }
    }
}

/// Sorted. A folder that cannot be read has none.
pub fn names_in(folder: &Path) -> Vec<String> {
    let Ok(entries) = fs::read_dir(folder) else { return Vec::new() };
    let mut names: Vec<String> =
        entries.flatten().filter_map(|entry| entry.file_name().into_string().ok()).collect();
    names.sort();
    names
}
