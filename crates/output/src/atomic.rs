//! A file that appears whole or not at all.

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::error::{Error, Result};
use crate::target::{Target, folder_of, name_of};

const SUFFIX: &str = ".lexcat-tmp";
/// With its random part and its suffix, a temporary name must stay within a file system's 255 bytes.
const LONGEST_STEM: usize = 200;
/// Left to the umask, so that colleagues can read the result.
const NEW_FILE_MODE: u32 = 0o666;
const PRIVATE_MODE: u32 = 0o600;

/// Takes its name on [`commit`](Self::commit), and vanishes if it is dropped before.
///
/// It replaces whatever has that name. Only an [`Output`](crate::Output) asks whether it may.
pub struct AtomicFile {
    temporary: NamedTempFile,
    path: PathBuf,
    target: Target,
}

impl AtomicFile {
    /// Also makes the folder, and removes what killed runs left behind for the same output.
    pub fn create(path: &Path) -> Result<Self> {
        let file = Self::create_without_sweep(path)?;
        if let Target::File(target) = &file.target {
            sweep(folder_of(target), &prefix_for(target));
        }
        Ok(file)
    }

    /// For folders with too many files to list for each new one; [`Self::sweep`] those once.
    pub fn create_without_sweep(path: &Path) -> Result<Self> {
        let target = Target::of(path).map_err(Error::writing(path))?;
        let temporary = match &target {
            Target::File(target) => locked_temporary(target),
            Target::Stream(_) => NamedTempFile::new(),
        };
        let temporary = temporary.map_err(Error::writing(path))?;
        Ok(Self { temporary, path: path.to_owned(), target })
    }

    /// Removes every temporary file in a folder whose writer is gone.
    pub fn sweep(folder: &Path) {
        sweep(folder, ".");
    }

    /// The name that it will take.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Reads what was written, before the commit and after it.
    pub fn reader(&self) -> Result<File> {
        self.temporary.reopen().map_err(Error::writing(&self.path))
    }

    /// Where the bytes are until the commit.
    pub fn temporary_path(&self) -> &Path {
        self.temporary.path()
    }

    /// Flushes the file to disk and gives it its name.
    pub fn commit(self) -> Result<()> {
        self.flush_to_disk()?;
        self.rename()
    }

    pub(crate) fn flush_to_disk(&self) -> Result<()> {
        if let Target::File(_) = self.target {
            self.temporary.as_file().sync_all().map_err(Error::writing(&self.path))?;
        }
        Ok(())
    }

    pub(crate) fn rename(self) -> Result<()> {
        let Self { temporary, path, target } = self;
        let rename = || match target {
            Target::File(target) => {
                take_over_mode(temporary.as_file(), &target)?;
                // A network file system may report a full disk only on closing, which `drop` ignores.
                nix::unistd::close(temporary.as_file().try_clone()?)?;
                temporary.persist(&target).map(drop).map_err(|failure| failure.error)
            }
            Target::Stream(stream) => {
                io::copy(&mut temporary.reopen()?, &mut stream.open()?).map(drop)
            }
        };
        rename().map_err(Error::writing(&path))
    }
}

impl Write for AtomicFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = self.temporary.as_file_mut().write(bytes);
        written.map_err(|error| io::Error::new(error.kind(), Error::writing(&self.path)(error)))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// For lexcat's own bookkeeping. What users name goes through an [`Output`](crate::Output).
pub fn write_atomically(path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    let mut file = AtomicFile::create(path)?;
    file.temporary.as_file_mut().write_all(bytes.as_ref()).map_err(Error::writing(path))?;
    file.commit()
}

fn prefix_for(path: &Path) -> String {
    let name = name_of(path);
    format!(".{}.", &name[..name.floor_char_boundary(LONGEST_STEM)])
}

/// The lock tells a live writer's file from litter: the system releases it when a process dies.
fn locked_temporary(target: &Path) -> io::Result<NamedTempFile> {
    let folder = folder_of(target);
    fs::create_dir_all(folder)?;
    // The file that is replaced may be private, so its successor is until it has the same mode.
    let mode = if target.exists() { PRIVATE_MODE } else { NEW_FILE_MODE };
    loop {
        let temporary = tempfile::Builder::new()
            .prefix(&prefix_for(target))
            .suffix(SUFFIX)
            .permissions(fs::Permissions::from_mode(mode))
            .tempfile_in(folder)?;
        // Another run's sweep can take the file between its creation and the lock.
        let is_taken = matches!(temporary.as_file().try_lock(), Err(TryLockError::WouldBlock));
        if !is_taken && temporary.path().exists() {
            return Ok(temporary);
        }
    }
}

/// Gives a file the mode of the one that it replaces, and its group and owner where we may.
fn take_over_mode(file: &File, replaced: &Path) -> io::Result<()> {
    let Ok(old) = fs::metadata(replaced) else { return Ok(()) };
    let _ = fchown(file, None, Some(old.gid()));
    let _ = fchown(file, Some(old.uid()), None);
    // Some file systems have one mode for all files, and refuse to set even that.
    if file.metadata()?.mode() != old.mode() {
        file.set_permissions(old.permissions())?;
    }
    Ok(())
}

/// Best effort: litter that cannot be removed does not stop the work.
fn sweep(folder: &Path, prefix: &str) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name();
        let name = name.to_string_lossy();
        if name.starts_with(prefix) && name.ends_with(SUFFIX) {
            remove_if_abandoned(&entry.path());
        }
    }
}

fn remove_if_abandoned(path: &Path) {
    let Ok(file) = File::options().write(true).open(path) else { return };
    let lock = file.try_lock();
    if lock.is_ok() {
        let _ = fs::remove_file(path);
    }
}
