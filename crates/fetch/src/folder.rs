//! A folder of rulings: a file for each, and the journal that knows them.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use lexcat_output::{AtomicFile, OutputKind, digest_of_file};

use crate::error::{Error, Result};
use crate::feed::ListedRuling;
use crate::journal::Journal;

pub(crate) struct RulingFolder<'a> {
    path: &'a Path,
    pub journal: Journal,
}

impl<'a> RulingFolder<'a> {
    /// Also clears away the half-written files of a run that was killed.
    pub fn open(path: &'a Path) -> Result<Self> {
        let journal = Journal::open(path)?;
        AtomicFile::sweep(path);
        Ok(Self { path, journal })
    }

    /// Only a plain ECLI gives a name, so that no answer of the service leads out of the folder.
    pub fn file_of(&self, ecli: &str) -> Result<PathBuf> {
        let is_plain = |c: char| c.is_ascii_alphanumeric() || c == ':' || c == '.';
        if !ecli.starts_with("ECLI:") || !ecli.chars().all(is_plain) {
            return Err(Error::NotAnEcli { listed: ecli.to_owned() });
        }
        Ok(self.path.join(ecli.replace(':', "_") + ".xml"))
    }

    fn has_file(&self, ecli: &str) -> bool {
        self.file_of(ecli).is_ok_and(|file| file.exists())
    }

    /// Whether this very version of a ruling is here.
    pub fn holds(&self, ruling: &ListedRuling) -> bool {
        self.journal.saved.get(&ruling.ecli) == Some(&ruling.updated) && self.has_file(&ruling.ecli)
    }

    /// The time up to which a query's rulings are all here. Once a file is lost, there is none.
    pub fn complete_until(&self, query: &str) -> Option<&String> {
        let is_whole = self.journal.standing().all(|ecli| self.has_file(ecli));
        self.journal.complete.get(query).filter(|_| is_whole)
    }

    pub fn save(&self, ruling: &ListedRuling, xml: &[u8]) -> Result<()> {
        let path = self.file_of(&ruling.ecli)?;
        self.journal.note_saving(&ruling.ecli, xml)?;
        let mut file = AtomicFile::create_without_sweep(&path)?;
        file.write_all(xml).map_err(lexcat_output::Error::of_failed_write(&path))?;
        file.commit()?;
        self.journal.note_saved(&ruling.ecli, &ruling.updated)
    }

    pub fn remove(&self, ruling: &ListedRuling) -> Result<()> {
        let path = self.file_of(&ruling.ecli)?;
        fs::remove_file(&path)
            .map_err(|source| lexcat_output::Error::CannotRemove { path, source })?;
        self.journal.note_withdrawn(&ruling.ecli)
    }
}

/// The journal knows fetch's own files, so a folder of rulings needs no ledger beside it.
impl OutputKind for RulingFolder<'_> {
    fn name(&self) -> &'static str {
        "a fetched ruling"
    }

    fn recognises(&self, path: &Path) -> bool {
        let ecli = path.file_stem().unwrap_or_default().to_string_lossy().replace('_', ":");
        match self.journal.digests.get(&ecli) {
            Some(digests) => digest_of_file(path).is_ok_and(|digest| digests.contains(&digest)),
            // Release 0.1.0 kept no digests.
            None => self.journal.saved.contains_key(&ecli),
        }
    }
}
