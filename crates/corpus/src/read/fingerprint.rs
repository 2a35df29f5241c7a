//! Telling whether source files have changed, without reading them.

use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use lexcat_artifact::Digest;
use lexcat_output::digest_of_file;
use rayon::prelude::*;

use super::walk::documents_in;

/// What the file system says of a file.
#[derive(Clone, Copy)]
struct Stamp {
    bytes: u64,
    /// Seconds and nanoseconds.
    modified: [i64; 2],
    /// No program can set this time, so it shows a file that was replaced with its old size and date.
    changed: [i64; 2],
}

/// Changes when a file is added, changed or deleted.
pub fn fingerprint(inputs: &[PathBuf]) -> crate::Result<Digest> {
    let files: Vec<PathBuf> =
        inputs.iter().flat_map(|input| documents_in(input)).collect::<crate::Result<_>>()?;
    let stamps: Vec<Stamp> = files.par_iter().map(|path| stamp(path)).collect::<Result<_>>()?;
    Ok(of_stamps(&files, &stamps)?)
}

fn cannot_open(path: &Path) -> String {
    format!("cannot open {}", path.display())
}

fn stamp(path: &Path) -> Result<Stamp> {
    let about = path.metadata().with_context(|| cannot_open(path))?;
    Ok(Stamp {
        bytes: about.len(),
        modified: [about.mtime(), about.mtime_nsec()],
        changed: [about.ctime(), about.ctime_nsec()],
    })
}

/// Where times are whole seconds, a file can change again within its second and keep its stamp.
/// That can only happen to the files that changed last, so only those are read.
fn of_stamps(files: &[PathBuf], stamps: &[Stamp]) -> Result<Digest> {
    let has_whole_seconds = |stamp: &&Stamp| stamp.changed[1] == 0;
    let last_second = stamps.iter().filter(has_whole_seconds).map(|stamp| stamp.changed).max();
    let mark = |(path, stamp): (&PathBuf, &Stamp)| {
        let mut facts = path.as_os_str().as_bytes().to_vec();
        facts.extend(stamp.bytes.to_le_bytes());
        for time in [stamp.modified, stamp.changed] {
            facts.extend(time.map(i64::to_le_bytes).as_flattened());
        }
        if Some(stamp.changed) == last_second {
            facts.extend(digest_of_file(path).with_context(|| cannot_open(path))?.bytes());
        }
        Ok(xxhash_rust::xxh3::xxh3_128(&facts).to_le_bytes())
    };
    let marks: Vec<[u8; 16]> = files.par_iter().zip(stamps).map(mark).collect::<Result<_>>()?;
    Ok(Digest::of(marks.as_flattened()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_change_within_a_whole_second_shows_and_older_files_are_not_read() {
        let folder = tempfile::tempdir().unwrap();
        let files = ["never written", "newest"].map(|name| folder.path().join(name));
        let stamps = [100, 200].map(|second| Stamp {
            bytes: 3,
            modified: [second, 0],
            changed: [second, 0],
        });
        let after_writing = |text: &str| {
            std::fs::write(&files[1], text).unwrap();
            of_stamps(&files, &stamps).unwrap()
        };
        assert_eq!(after_writing("tax"), after_writing("tax"));
        assert_ne!(after_writing("tax"), after_writing("law"));
    }
}
