//! A run's folder: what make writes in it, what each file was made from, and its lock.

use std::collections::BTreeMap;
use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use lexcat_artifact::{Artifact, Kind};
use lexcat_corpus::SET_ASIDE_LIST;
use lexcat_evaluation::report::kinds::{REPORT_JSON, REPORT_PAGE, REPORT_TEXT};
use lexcat_output::{OutputKind, digest_of_file, write_atomically};
use serde::{Deserialize, Serialize};

use super::manifest::MANIFEST;
use super::settings::Values;
use crate::kinds::{PREDICTIONS, QUEUE};

/// Holds the lock, the records and Slurm's shards.
pub const STATE_FOLDER: &str = ".lexcat";
pub const LOGS_FOLDER: &str = "slurm-logs";
pub const TABLES_FOLDER: &str = "tables";
/// A study's step and its folder are this and the study's name.
pub const STUDY_PREFIX: &str = "study-";

/// A file's path within the run's folder, and what it holds.
pub type MadeFile = (PathBuf, &'static dyn OutputKind);

/// The files that a step writes.
pub fn files_of(step: &str) -> Vec<MadeFile> {
    let file = |name: &str, kind: &'static dyn OutputKind| (PathBuf::from(name), kind);
    let reports = [
        file("report.txt", &REPORT_TEXT),
        file("report.html", &REPORT_PAGE),
        file("report.json", &REPORT_JSON),
    ];
    match step {
        "ingest" => {
            vec![file("corpus.bin", &Kind::Corpus), file("corpus.set-aside.tsv", &SET_ASIDE_LIST)]
        }
        "test" => {
            vec![file("test.bin", &Kind::Corpus), file("test.set-aside.tsv", &SET_ASIDE_LIST)]
        }
        "sample" => vec![file("sample.bin", &Kind::Annotations)],
        "learn" => vec![file("tagger.bin", &Kind::Tagger)],
        "annotate" => vec![file("annotations.bin", &Kind::Annotations)],
        "vectorize" => vec![file("counts.bin", &Kind::Counts)],
        "train" => vec![file("model.bin", &Kind::Model)],
        "validate" => vec![file("heldout.bin", &Kind::HeldOut)],
        "evaluate" => reports.to_vec(),
        "predict" => vec![file("predictions.jsonl", &PREDICTIONS)],
        "review" => vec![file("review.csv", &QUEUE)],
        "manifest" => vec![file("manifest.json", &MANIFEST)],
        study if study.starts_with(STUDY_PREFIX) => {
            let own = reports.into_iter().chain([file("manifest.json", &MANIFEST)]);
            own.map(|(name, kind)| (Path::new(study).join(name), kind)).collect()
        }
        _ => Vec::new(),
    }
}

/// The folder of a step's tables, if it has one.
pub fn tables_of(step: &str) -> Option<PathBuf> {
    match step {
        "evaluate" => Some(TABLES_FOLDER.into()),
        study if study.starts_with(STUDY_PREFIX) => Some(Path::new(study).join(TABLES_FOLDER)),
        _ => None,
    }
}

/// What a step's files were made from. It is written once they are complete.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Record {
    /// A digest of the program, its settings, its source files and the files of earlier steps.
    pub made_from: String,
    /// The digest of each file that the step wrote.
    pub files: BTreeMap<PathBuf, String>,
    /// Make's settings, for a later make that leaves them out.
    pub settings: Values,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct RunFolder(pub PathBuf);

impl RunFolder {
    pub fn join(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.join(name)
    }

    pub fn state(&self) -> PathBuf {
        self.join(STATE_FOLDER)
    }

    /// The first of a step's files, which later steps read.
    pub fn output_of(&self, step: &str) -> PathBuf {
        self.join(&files_of(step)[0].0)
    }

    fn record_path(&self, step: &str) -> PathBuf {
        self.state().join(format!("{step}.record"))
    }

    pub fn record(&self, step: &str) -> Option<Record> {
        serde_json::from_slice(&fs::read(self.record_path(step)).ok()?).ok()
    }

    pub fn save_record(&self, step: &str, record: &Record) -> Result<()> {
        Ok(write_atomically(&self.record_path(step), serde_json::to_vec_pretty(record)?)?)
    }

    /// The steps that have been started here. Each leaves files in the state that begin with its name.
    pub fn started_steps(&self) -> Vec<String> {
        let names = names_in(&self.state());
        names.iter().filter_map(|name| Some(name.split_once('.')?.0.to_owned())).collect()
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
        let path = self.state().join("lock");
        let open = || {
            fs::create_dir_all(self.state())?;
            File::options().create(true).append(true).open(&path)
        };
        let file = open().with_context(|| format!("cannot write in {}", self.0.display()))?;
        let folder = self.0.display();
        match file.try_lock() {
            Ok(()) => {}
            Err(TryLockError::WouldBlock) => {
                bail!("another make is using {folder}; wait for it, or choose another OUT")
            }
            Err(TryLockError::Error(error)) => {
                log::warn!("cannot lock {folder} ({error}); run only one make in it at a time")
            }
        }
        Ok(file)
    }
}

pub fn names_in(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut names: Vec<String> =
        entries.filter_map(|entry| entry.file_name().into_string().ok()).collect();
    names.sort();
    names
}
