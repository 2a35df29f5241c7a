//! Telling whether source files have changed, without reading them.

use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use lexcat_artifact::Digest;
use lexcat_output::digest_of_file;
use rayon::prelude::*;

use super::walk::documents_in;
use crate::error::{Error, Result};

/// What the file system says of a file.
struct Stamp {
    bytes: u64,
    modified: Time,
    /// No program can set this time, so it shows a file that was replaced with its old size and date.
    changed: Time,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Time {
    seconds: i64,
    nanoseconds: i64,
}

/// Changes when a file is added, changed or deleted.
pub fn fingerprint(inputs: &[PathBuf]) -> Result<Digest> {
    let files: Vec<PathBuf> =
        inputs.iter().flat_map(|input| documents_in(input)).collect::<Result<_>>()?;
    let stamps: Vec<Stamp> = files.par_iter().map(|path| stamp(path)).collect::<Result<_>>()?;
    of_stamps(&files, &stamps)
}

fn stamp(path: &Path) -> Result<Stamp> {
    let about = path.metadata().map_err(Error::opening(path))?;
    Ok(Stamp {
        bytes: about.len(),
        modified: Time { seconds: about.mtime(), nanoseconds: about.mtime_nsec() },
        changed: Time { seconds: about.ctime(), nanoseconds: about.ctime_nsec() },
    })
}

/// Where times are whole seconds, a file can change again within its second and keep its stamp.
/// That can only happen to the files that changed last, so only those are read.
fn of_stamps(files: &[PathBuf], stamps: &[Stamp]) -> Result<Digest> {
    let changes = stamps.iter().map(|stamp| stamp.changed);
    let last_second = changes.filter(|time| time.nanoseconds == 0).max();
    let stamped = files.par_iter().zip(stamps);
    let marks: Vec<_> =
        stamped.map(|(path, stamp)| mark(path, stamp, last_second)).collect::<Result<_>>()?;
    Ok(Digest::of(marks.as_flattened()))
}

/// A hash of what is known of one file.
fn mark(path: &Path, stamp: &Stamp, last_second: Option<Time>) -> Result<[u8; 16]> {
    let mut facts = path.as_os_str().as_bytes().to_vec();
    facts.extend(stamp.bytes.to_le_bytes());
    for time in [stamp.modified, stamp.changed] {
        facts.extend(time.seconds.to_le_bytes());
        facts.extend(time.nanoseconds.to_le_bytes());
    }
    if Some(stamp.changed) == last_second {
        facts.extend(digest_of_file(path).map_err(Error::opening(path))?.bytes());
    }
    Ok(xxhash_rust::xxh3::xxh3_128(&facts).to_le_bytes())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_change_within_a_whole_second_shows_and_older_files_are_not_read() {
        let folder = tempfile::tempdir().unwrap();
        let files = ["never written", "newest"].map(|name| folder.path().join(name));
        let stamps = [100, 200].map(|seconds| {
            let time = Time { seconds, nanoseconds: 0 };
            Stamp { bytes: 3, modified: time, changed: time }
        });
        let after_writing = |text: &str| {
            std::fs::write(&files[1], text).unwrap();
            of_stamps(&files, &stamps).unwrap()
        };
        assert_eq!(after_writing("tax"), after_writing("tax"));
        assert_ne!(after_writing("tax"), after_writing("law"));
    }
}
