//! The files under a path, in an order that does not depend on the file system.

use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use lexcat_artifact::Artifact;
use lexcat_output::{Ledger, Purpose};
use walkdir::{DirEntry, WalkDir};

use crate::error::{Error, Result};

/// Make keeps its records in a folder of this name, which so marks the folder of a run.
pub const RUN_STATE_FOLDER: &str = ".lexcat";

/// Hidden files, Office's lock files and the resource forks in zips made on a Mac.
pub(super) fn is_clutter(name: &[u8]) -> bool {
    name.starts_with(b".") || name.starts_with(b"~$") || name == b"__MACOSX"
}

/// Whether a file is named as the log of a Slurm task that lexcat submitted.
pub fn is_task_log(name: &[u8]) -> bool {
    name.starts_with(b"lexcat-") && name.ends_with(b".log")
}

/// A file itself, or every file under a folder.
pub fn files_in(path: &Path) -> impl Iterator<Item = Result<PathBuf>> + use<> {
    walk(path, |_| true)
}

/// As [`files_in`], without what lexcat wrote there, and without the subfolders of make's runs.
pub fn documents_in(path: &Path) -> impl Iterator<Item = Result<PathBuf>> + use<> {
    documents_beside_runs(path, |_| {})
}

/// As [`documents_in`], and gives `on_run` each run's folder that it passes over.
pub(super) fn documents_beside_runs<F: FnMut(&Path)>(
    path: &Path,
    mut on_run: F,
) -> impl Iterator<Item = Result<PathBuf>> + use<F> {
    // One for each folder from the top down to the one in hand.
    let mut ledgers: Vec<Ledger> = Vec::new();
    walk(path, move |entry| {
        ledgers.truncate(entry.depth());
        if entry.file_type().is_dir() {
            if entry.depth() > 0 && entry.path().join(RUN_STATE_FOLDER).is_dir() {
                on_run(entry.path());
                return false;
            }
            ledgers.push(Ledger::of(entry.path()));
            return !is_tagger_cache(entry.path());
        }
        ledgers.last().is_none_or(|ledger| !is_own_output(entry, ledger))
    })
}

fn is_tagger_cache(folder: &Path) -> bool {
    std::fs::read_to_string(folder.join("CACHEDIR.TAG")).is_ok_and(|tag| tag.contains("lexcat"))
}

fn is_own_output(file: &DirEntry, ledger: &Ledger) -> bool {
    let name = file.file_name();
    match name.to_str().and_then(|name| ledger.purpose_of(name)) {
        Some(Purpose::Results) => true,
        Some(Purpose::Review) => ledger.is_unedited(file.path()),
        Some(Purpose::Copies) => file.depth() > 1,
        Some(Purpose::Documents) => false,
        None if name.as_bytes().ends_with(b".bin") => Artifact::is_one(file.path()),
        None => is_task_log(name.as_bytes()),
    }
}

fn walk<F: FnMut(&DirEntry) -> bool>(
    path: &Path,
    mut is_wanted: F,
) -> impl Iterator<Item = Result<PathBuf>> + use<F> {
    let sorted = WalkDir::new(path)
        .follow_links(true)
        .sort_by(|a, b| a.path().as_os_str().cmp(b.path().as_os_str()));
    let wanted = sorted.into_iter().filter_entry(move |entry| {
        let is_hidden = entry.depth() > 0 && is_clutter(entry.file_name().as_bytes());
        !is_hidden && is_wanted(entry)
    });
    wanted.filter_map(|entry| match entry {
        Ok(entry) if entry.file_type().is_file() => Some(Ok(entry.into_path())),
        Ok(_) => None,
        Err(error) => Some(Err(cannot_open(error))),
    })
}

fn cannot_open(error: walkdir::Error) -> Error {
    let file = error.path().unwrap_or(Path::new("")).display().to_string();
    match error.into_io_error() {
        Some(source) => Error::CannotOpen { file, source },
        None => Error::LinkLoop { file },
    }
}
