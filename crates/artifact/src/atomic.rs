//! Output that appears whole or not at all.

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tempfile::NamedTempFile;

const SUFFIX: &str = ".lexcat-tmp";

/// A file that takes its name on [`commit`](Self::commit), and vanishes if dropped before.
pub struct AtomicFile {
    temporary: NamedTempFile,
    path: PathBuf,
}

impl AtomicFile {
    /// Also makes the folder, and removes what killed runs left behind for the same output.
    pub fn create(path: &Path) -> Result<Self> {
        let file = Self::create_without_sweep(path)?;
        let (folder, prefix) = folder_and_prefix(path);
        sweep(folder, &prefix);
        Ok(file)
    }

    /// For folders with too many files to list for each new one; [`Self::sweep`] those once.
    pub fn create_without_sweep(path: &Path) -> Result<Self> {
        // Renaming over a device or a folder would replace it, not write to it.
        let replaceable = fs::metadata(path).map_or(true, |found| found.is_file());
        ensure!(replaceable, "cannot write {}: it is not a regular file", path.display());
        let temporary = locked_temporary(path).with_context(|| cannot_write(path))?;
        Ok(Self { temporary, path: path.to_owned() })
    }

    /// Removes every temporary file in a folder whose writer is gone.
    pub fn sweep(folder: &Path) {
        sweep(folder, ".");
    }

    /// Where the bytes are until the commit.
    pub fn temporary_path(&self) -> &Path {
        self.temporary.path()
    }

    pub fn commit(self) -> Result<()> {
        let Self { temporary, path } = self;
        let commit = || {
            // A network file system reports a full disk only when a file is closed, which `drop` ignores.
            nix::unistd::close(temporary.as_file().try_clone()?)?;
            temporary.persist(&path).map(drop).map_err(|failure| failure.error)
        };
        commit().with_context(|| cannot_write(&path))
    }
}

impl Write for AtomicFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.temporary.as_file_mut().write(bytes).map_err(|error| {
            io::Error::new(error.kind(), format!("{}: {error}", cannot_write(&self.path)))
        })
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub fn write_atomically(path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    let mut file = AtomicFile::create(path)?;
    file.write_all(bytes.as_ref())?;
    file.commit()
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

fn folder_and_prefix(path: &Path) -> (&Path, String) {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    (folder.unwrap_or(Path::new(".")), format!(".{name}."))
}

/// The lock tells a live writer's file from litter: the system releases it when a process dies.
fn locked_temporary(path: &Path) -> io::Result<NamedTempFile> {
    let (folder, prefix) = folder_and_prefix(path);
    fs::create_dir_all(folder)?;
    loop {
        let temporary = tempfile::Builder::new()
            .prefix(&prefix)
            .suffix(SUFFIX)
            // Left to the umask, so that colleagues can read the result.
            .permissions(fs::Permissions::from_mode(0o666))
            .tempfile_in(folder)?;
        // Another run's sweep can take the file between its creation and the lock.
        let taken = matches!(temporary.as_file().try_lock(), Err(TryLockError::WouldBlock));
        if !taken && temporary.path().exists() {
            return Ok(temporary);
        }
    }
}

/// Best effort: litter that cannot be removed does not stop the work.
fn sweep(folder: &Path, prefix: &str) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name();
        let name = name.to_string_lossy();
        if name.starts_with(prefix)
            && name.ends_with(SUFFIX)
            && let Ok(file) = File::options().write(true).open(entry.path())
            && file.try_lock().is_ok()
        {
            let _ = fs::remove_file(entry.path());
        }
    }
}
