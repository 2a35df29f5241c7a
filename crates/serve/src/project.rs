//! A model file under a name, opened again when it is replaced.

use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, RwLock};
use std::time::SystemTime;

use crate::error::Result;
use crate::suggester::Suggester;

/// What Annif's API calls a model.
pub struct Project {
    pub(crate) id: String,
    path: PathBuf,
    serving: RwLock<Arc<Suggester>>,
    /// Of the file that was last tried, whether it opened or not. Locked while one is opened.
    tried: Mutex<Option<FileVersion>>,
}

#[derive(Clone, Copy, PartialEq)]
struct FileVersion {
    inode: u64,
    bytes: u64,
    modified: SystemTime,
    /// Unlike the time of modification, a copy cannot keep this.
    changed: (i64, i64),
}

impl FileVersion {
    fn of(path: &Path) -> Option<Self> {
        let about = path.metadata().ok()?;
        Some(Self {
            inode: about.ino(),
            bytes: about.len(),
            modified: about.modified().ok()?,
            changed: (about.ctime(), about.ctime_nsec()),
        })
    }
}

impl Project {
    /// Without an `id`, it is the file's stem.
    pub fn open(id: Option<&str>, path: &Path) -> Result<Self> {
        let version = FileVersion::of(path);
        let suggester = Suggester::open(path, version.map(|it| it.modified))?;
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        Ok(Self {
            id: id.unwrap_or(&stem).to_owned(),
            path: path.to_owned(),
            serving: RwLock::new(suggester.into()),
            tried: Mutex::new(version),
        })
    }

    /// The request that finds a new file opens it. Meanwhile the others get the old model.
    pub(crate) fn suggester(&self) -> Arc<Suggester> {
        let version = FileVersion::of(&self.path);
        if let Ok(mut tried) = self.tried.try_lock()
            && *tried != version
        {
            *tried = FileVersion::of(&self.path);
            self.open_again(tried.map(|it| it.modified));
        }
        self.serving.read().expect("no holder panics").clone()
    }

    fn open_again(&self, modified: Option<SystemTime>) {
        match Suggester::open(&self.path, modified) {
            Ok(suggester) => {
                *self.serving.write().expect("no holder panics") = suggester.into();
                log::info!("{} now serves the new {}", self.id, self.path.display());
            }
            Err(error) => log::warn!("{} keeps its old model: {error}", self.id),
        }
    }
}
