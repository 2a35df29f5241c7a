//! Finding the run that a make may continue.

use std::path::{Path, PathBuf};

use crate::make::defaults::{DEFAULT_FOLDERS, is_default_folder_of};
use crate::make::places::is_same_place;
use crate::make::sample::SAMPLE_CORPUS;
use crate::make::settings::{NONE, as_path};
use crate::manifest::contents::Manifest;
use crate::run::folder::{RunFolder, names_in};
use crate::run::remembered::Remembered;
use crate::run::step_name::StepName;

pub struct LastRun {
    pub folder: RunFolder,
    /// Empty if the folder has had no run.
    pub remembered: Remembered,
}

impl LastRun {
    pub fn in_folder(folder: RunFolder) -> Self {
        let record = folder.record(&StepName::Ingest).filter(|record| record.is_complete());
        let remembered = match record {
            Some(record) => record.remembered,
            None => from_manifest(&folder),
        };
        Self { folder, remembered }
    }

    /// The latest default folder of a corpus, other than `own`, that has learned corrections.
    pub fn latest_corrected(corpus: &Path, own: &RunFolder) -> Option<Self> {
        let mut corrected = Vec::new();
        for name in names_in(Path::new(DEFAULT_FOLDERS)) {
            let run = Self::in_folder(RunFolder { path: Path::new(DEFAULT_FOLDERS).join(&name) });
            let is_of_corpus = run.has_corpus(corpus) && is_default_folder_of(&name, &run.corpus());
            if is_of_corpus && run.corrections().is_some() && run.folder.path != own.path {
                corrected.push(run);
            }
        }
        corrected.into_iter().max_by_key(|run| run.folder.last_ingested())
    }

    fn corpus(&self) -> PathBuf {
        as_path(self.remembered.get("CORPUS").unwrap_or(SAMPLE_CORPUS))
    }

    pub fn has_corpus(&self, corpus: &Path) -> bool {
        is_same_place(&self.corpus(), corpus)
    }

    pub fn corrections(&self) -> Option<&str> {
        self.remembered.get("CORRECTIONS").filter(|&path| path != NONE)
    }

    pub fn tell_use_of(&self, name: &str, value: &str) {
        log::info!("using {name}={value}, as the last run in {} did", self.folder.path.display());
    }
}

/// A folder that release 0.1.0 made has no records, but its manifest names the documents.
fn from_manifest(folder: &RunFolder) -> Remembered {
    let mut remembered = Remembered::default();
    if let Ok(manifest) = Manifest::open(&folder.output_of(&StepName::Manifest)) {
        for (name, path) in ["CORPUS", "CORRECTIONS"].into_iter().zip(manifest.document_paths()) {
            remembered.keep(name, &path.to_string_lossy(), false);
        }
    }
    remembered
}
