//! Many outputs of one kind in a folder, which may hold a user's files too.

use std::collections::HashSet;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::atomic::AtomicFile;
use crate::error::{Error, Result};
use crate::kind::OutputKind;
use crate::ledger::{Ledger, LedgerUpdate, Receipt};
use crate::rule::Guard;

pub struct OutputFolder<'a> {
    path: PathBuf,
    kind: &'a dyn OutputKind,
    guard: Guard<'a>,
}

impl<'a> OutputFolder<'a> {
    /// Fails if someone has edited an earlier output in the folder. It writes nothing yet.
    pub fn claim(path: &Path, kind: &'a dyn OutputKind, guard: Guard<'a>) -> Result<Self> {
        if path.exists() && !path.is_dir() {
            let source = io::Error::other("it is a file; name a folder");
            return Err(Error::CannotWrite { path: path.to_owned(), source });
        }
        let folder = Self { path: path.to_owned(), kind, guard };
        folder.check(Ledger::of(path).files_of(kind))?;
        Ok(folder)
    }

    /// Fails if any of these names may not be written.
    pub fn check(&self, names: impl IntoIterator<Item = impl AsRef<str>>) -> Result<()> {
        let ledger = Ledger::of(&self.path);
        for name in names {
            let path = self.path.join(name.as_ref());
            self.guard.check(&path, &path, self.kind, &ledger)?;
        }
        Ok(())
    }

    /// For files that come one by one. [`Self::check`] their names first.
    pub fn writer(&self) -> Result<FolderWriter<'_>> {
        fs::create_dir_all(&self.path).map_err(Error::writing(&self.path))?;
        AtomicFile::sweep(&self.path);
        Ok(FolderWriter { folder: self, update: LedgerUpdate::begin(&self.path) })
    }

    /// Writes named files, and removes the earlier outputs that are not among them.
    pub fn replace_with(&self, files: &[(String, String)]) -> Result<()> {
        let names: HashSet<&str> = files.iter().map(|(name, _)| name.as_str()).collect();
        self.check(files.iter().map(|(name, _)| name))?;
        let mut writer = self.writer()?;
        for (name, contents) in files {
            writer.write(name, contents.as_bytes())?;
        }
        writer.remove_all_but(&names)?;
        writer.finish();
        Ok(())
    }

    /// Removes the outputs of a kind that nobody edited, and the folder if that empties it.
    pub fn remove_own(path: &Path, kind: &dyn OutputKind) -> Result<()> {
        if path.is_dir() {
            let folder = OutputFolder { path: path.to_owned(), kind, guard: Guard::default() };
            let writer = folder.writer()?;
            writer.remove_all_but(&HashSet::new())?;
            writer.finish();
            let _ = fs::remove_dir(path);
        }
        Ok(())
    }
}

pub struct FolderWriter<'a> {
    folder: &'a OutputFolder<'a>,
    update: LedgerUpdate,
}

impl FolderWriter<'_> {
    /// The file is not flushed to disk: that would take minutes for a corpus's worth of them.
    pub fn write(&mut self, name: &str, contents: &[u8]) -> Result<()> {
        let path = self.folder.path.join(name);
        let mut file = AtomicFile::create_without_sweep(&path)?;
        file.write_all(contents).map_err(Error::of_failed_write(&path))?;
        let Some(receipt) = Receipt::new(name.to_owned(), self.folder.kind, blake3::hash(contents))
        else {
            return file.rename();
        };
        self.update.announce(&receipt);
        file.rename()?;
        self.update.confirm(receipt);
        Ok(())
    }

    fn remove_all_but(&self, kept: &HashSet<&str>) -> Result<()> {
        let ledger = &self.update.ledger;
        for name in ledger.files_of(self.folder.kind).filter(|name| !kept.contains(name)) {
            let path = self.folder.path.join(name);
            if ledger.is_unedited(&path) {
                fs::remove_file(&path).map_err(|source| Error::CannotRemove { path, source })?;
            }
        }
        Ok(())
    }

    pub fn finish(self) {
        self.update.finish();
    }
}
