//! The hidden list of the text files that lexcat wrote in a folder, with their digests.

use std::collections::BTreeMap;
use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::atomic::AtomicFile;
use crate::kind::{OutputKind, Purpose};

const FILE_NAME: &str = ".lexcat-files";
/// Another program may hold a folder's lock for good, so the wait for it ends.
const LOCK_ATTEMPTS: usize = 200;
const LOCK_PAUSE: Duration = Duration::from_millis(10);

/// One line of the ledger.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Receipt {
    pub file: String,
    /// Release 0.1.0 listed bare names of tables. Those have neither kind nor digest.
    holds: Option<String>,
    purpose: Purpose,
    blake3: Option<String>,
}

impl Receipt {
    /// `None` for a kind that is not recorded.
    pub fn new(file: String, kind: &dyn OutputKind, digest: blake3::Hash) -> Option<Self> {
        Some(Self {
            file,
            holds: Some(kind.name().to_owned()),
            purpose: kind.purpose()?,
            blake3: Some(digest.to_string()),
        })
    }

    fn parse(line: &str) -> Option<Self> {
        if line.starts_with('{') {
            return serde_json::from_str(line).ok();
        }
        Some(Self { file: line.to_owned(), holds: None, purpose: Purpose::Results, blake3: None })
    }

    fn line(&self) -> String {
        serde_json::to_string(self).expect("a receipt is plain strings") + "\n"
    }

    pub fn is_of(&self, kind: &dyn OutputKind) -> bool {
        self.holds.as_ref().is_none_or(|holds| holds == kind.name())
    }

    pub fn is_for(&self, digest: &str) -> bool {
        self.blake3.as_ref().is_none_or(|written| written == digest)
    }
}

/// The BLAKE3 digest of a file's bytes.
pub fn digest_of_file(path: &Path) -> io::Result<String> {
    Ok(blake3::Hasher::new().update_reader(File::open(path)?)?.finalize().to_string())
}

/// What lexcat wrote in one folder.
#[derive(Default)]
pub struct Ledger {
    /// By file name. A file has two receipts while it is being replaced.
    receipts: BTreeMap<String, Vec<Receipt>>,
}

impl Ledger {
    /// A ledger that is missing or damaged lists less, which only makes lexcat more careful.
    pub fn of(folder: &Path) -> Self {
        let text = fs::read_to_string(folder.join(FILE_NAME)).unwrap_or_default();
        let mut ledger = Self::default();
        for receipt in text.lines().filter_map(Receipt::parse) {
            let is_in_folder = Path::new(&receipt.file).file_name() == Some(receipt.file.as_ref());
            if is_in_folder {
                ledger.receipts.entry(receipt.file.clone()).or_default().push(receipt);
            }
        }
        ledger
    }

    pub fn is_empty(&self) -> bool {
        self.receipts.is_empty()
    }

    /// What the file of this name is for, if lexcat wrote it.
    pub fn purpose_of(&self, file: &str) -> Option<Purpose> {
        self.receipts_of(file).last().map(|receipt| receipt.purpose)
    }

    /// Whether a file in this folder is as lexcat wrote it.
    pub fn is_unedited(&self, path: &Path) -> bool {
        let receipts = self.receipts_of(&crate::target::name_of(path));
        digest_of_file(path)
            .is_ok_and(|digest| receipts.iter().any(|receipt| receipt.is_for(&digest)))
    }

    pub(crate) fn receipts_of(&self, file: &str) -> &[Receipt] {
        self.receipts.get(file).map_or(&[], Vec::as_slice)
    }

    pub(crate) fn files_of(&self, kind: &dyn OutputKind) -> impl Iterator<Item = &str> {
        let of_kind =
            self.receipts.iter().filter(|(_, all)| all.iter().any(|receipt| receipt.is_of(kind)));
        of_kind.map(|(file, _)| file.as_str())
    }
}

/// A ledger that is being added to. Failing to keep it does not fail the output.
pub(crate) struct LedgerUpdate {
    folder: PathBuf,
    pub ledger: Ledger,
    /// The ledger's file, which takes each receipt at once, in case the run is killed.
    log: Option<File>,
    _lock: Option<File>,
}

impl LedgerUpdate {
    pub fn begin(folder: &Path) -> Self {
        let lock = lock(folder);
        Self { folder: folder.to_owned(), ledger: Ledger::of(folder), log: None, _lock: lock }
    }

    /// Notes a file that is about to take its name. The one that it replaces stays listed too.
    pub fn announce(&mut self, receipt: &Receipt) {
        let known = self.ledger.receipts.entry(receipt.file.clone()).or_default();
        if known.contains(receipt) {
            return;
        }
        known.push(receipt.clone());
        match &mut self.log {
            Some(log) => drop(log.write_all(receipt.line().as_bytes())),
            None => self.log = self.rewrite().ok(),
        }
    }

    /// Notes that the file has taken its name.
    pub fn confirm(&mut self, receipt: Receipt) {
        self.ledger.receipts.insert(receipt.file.clone(), vec![receipt]);
    }

    /// Forgets the files that are gone, and saves the rest.
    pub fn finish(mut self) {
        self.ledger.receipts.retain(|file, _| self.folder.join(file).exists());
        let path = self.folder.join(FILE_NAME);
        if self.ledger.is_empty() {
            let _ = fs::remove_file(path);
        } else if let Err(error) = self.rewrite() {
            log::warn!("{error}, so replacing these outputs later may need --force");
        }
    }

    /// Returns the new file, open at its end.
    fn rewrite(&self) -> io::Result<File> {
        let path = self.folder.join(FILE_NAME);
        // In a folder that others share, a link in its place could lead to any file of ours.
        if path.is_symlink() {
            return Err(io::Error::other(format!("{} is a link", path.display())));
        }
        let lines: String = self.ledger.receipts.values().flatten().map(Receipt::line).collect();
        let mut file = AtomicFile::create(&path).map_err(io::Error::other)?;
        file.write_all(lines.as_bytes())?;
        let log = File::options().append(true).open(file.temporary_path())?;
        file.rename().map_err(io::Error::other)?;
        Ok(log)
    }
}

/// Keeps two commands from losing each other's receipts, where the file system can.
fn lock(folder: &Path) -> Option<File> {
    let folder = File::open(folder).ok()?;
    for _ in 0..LOCK_ATTEMPTS {
        match folder.try_lock() {
            Ok(()) => return Some(folder),
            Err(TryLockError::WouldBlock) => std::thread::sleep(LOCK_PAUSE),
            Err(TryLockError::Error(_)) => break,
        }
    }
    None
}
