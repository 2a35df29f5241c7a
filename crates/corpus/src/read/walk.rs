//! The files under a path, in an order that does not depend on the file system.

use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use lexcat_artifact::Digest;
use rayon::prelude::*;
use walkdir::WalkDir;

/// Hidden files, Office's lock files and the resource forks in zips made on a Mac.
pub(super) fn is_clutter(name: &[u8]) -> bool {
    name.starts_with(b".") || name.starts_with(b"~$") || name == b"__MACOSX"
}

/// A file itself, or every file under a folder.
pub fn files_in(path: &Path) -> impl Iterator<Item = Result<PathBuf>> + use<> {
    let walk = WalkDir::new(path)
        .follow_links(true)
        .sort_by(|a, b| a.path().as_os_str().cmp(b.path().as_os_str()));
    walk.into_iter()
        .filter_entry(|entry| entry.depth() == 0 || !is_clutter(entry.file_name().as_bytes()))
        .filter(|entry| entry.as_ref().map_or(true, |entry| entry.file_type().is_file()))
        .map(|entry| {
            entry.map(walkdir::DirEntry::into_path).map_err(|error| {
                let cause =
                    error.io_error().map_or("links form a loop".into(), ToString::to_string);
                anyhow::anyhow!(
                    "cannot open {}: {cause}",
                    error.path().unwrap_or(Path::new("")).display()
                )
            })
        })
}

/// Changes when a file is added, changed or deleted, without reading any.
pub fn fingerprint(inputs: &[PathBuf]) -> Result<Digest> {
    let files: Vec<PathBuf> =
        inputs.iter().flat_map(|input| files_in(input)).collect::<Result<_>>()?;
    let mark = |path: &PathBuf| {
        let about = path.metadata().with_context(|| format!("cannot open {}", path.display()))?;
        // The change time catches a file that was replaced with its old size and date.
        let facts = [
            about.len() as i64,
            about.mtime(),
            about.mtime_nsec(),
            about.ctime(),
            about.ctime_nsec(),
        ];
        let bytes =
            [path.as_os_str().as_bytes(), facts.map(i64::to_le_bytes).as_flattened()].concat();
        Ok(xxhash_rust::xxh3::xxh3_128(&bytes).to_le_bytes())
    };
    Ok(Digest::of(files.par_iter().map(mark).collect::<Result<Vec<_>>>()?.as_flattened()))
}
