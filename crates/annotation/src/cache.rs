//! Tagged texts on disk, found by the digest of their text.
//!
//! Each process appends to a log of its own, so runs and shards can share a folder, and a log cut
//! short by a kill loses only its last text.

use std::fs::{self, File};
use std::io;
use std::os::unix::fs::{FileExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard};

use foldhash::HashMap;

use crate::error::{Error, Result};
use crate::stored::cache::{Body, LOG_SUFFIX, NewRecord, whole_record_at};
use crate::tagged::Tagged;

/// The standard mark of a cache, by which backup programs and ingest pass over a folder.
const CACHE_TAG_NAME: &str = "CACHEDIR.TAG";
const CACHE_TAG: &str = "Signature: 8a477f597d28d172789f06886806bc55
# This folder is a tagger's cache, made by lexcat. See https://bford.info/cachedir/
";
/// As for any new file, the umask decides who else may read a log.
const LOG_PERMISSIONS: u32 = 0o666;

pub(crate) struct Cache {
    folder: PathBuf,
    logs: Mutex<Logs>,
    _temporary_folder: Option<tempfile::TempDir>,
}

#[derive(Default)]
struct Logs {
    paths: Vec<PathBuf>,
    index: HashMap<u128, Location>,
    /// This process's log, from its first text on. Its path is the last.
    own: Option<File>,
    own_length: u64,
}

#[derive(Clone, Copy)]
struct Location {
    log: usize,
    body: Body,
}

impl Cache {
    pub fn open(folder: &Path) -> Result<Self> {
        let unusable = |source| Error::UnusableCache { folder: folder.to_owned(), source };
        create_marked(folder).map_err(unusable)?;
        let logs = Logs::read(folder).map_err(unusable)?;
        Ok(Self { folder: folder.to_owned(), logs: Mutex::new(logs), _temporary_folder: None })
    }

    /// A cache that lasts as long as the value.
    pub fn temporary() -> Result<Self> {
        let folder = tempfile::tempdir().map_err(|source| Error::NoTemporaryFolder { source })?;
        Ok(Self {
            folder: folder.path().to_owned(),
            logs: Mutex::default(),
            _temporary_folder: Some(folder),
        })
    }

    fn logs(&self) -> MutexGuard<'_, Logs> {
        self.logs.lock().expect("no holder panics")
    }

    pub fn contains(&self, digest: u128) -> bool {
        self.logs().index.contains_key(&digest)
    }

    pub fn insert(&self, digest: u128, tagged: &Tagged) -> Result<()> {
        let record = NewRecord::new(digest, tagged);
        let appended = self.logs().append(&self.folder, digest, &record);
        appended.map_err(|source| Error::CannotWriteCache { folder: self.folder.clone(), source })
    }

    pub fn get(&self, digest: u128) -> Result<Option<Tagged>> {
        let logs = self.logs();
        let Some(&Location { log, body }) = logs.index.get(&digest) else { return Ok(None) };
        let log = logs.paths[log].clone();
        drop(logs);
        match File::open(&log).and_then(|file| body.read(&file)) {
            Ok(tagged) => Ok(Some(tagged)),
            Err(source) => Err(Error::CannotReadCache { log, source }),
        }
    }
}

fn create_marked(folder: &Path) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    let mark = folder.join(CACHE_TAG_NAME);
    let is_marked = fs::read(&mark).is_ok_and(|written| written == CACHE_TAG.as_bytes());
    if is_marked { Ok(()) } else { fs::write(&mark, CACHE_TAG) }
}

impl Logs {
    fn read(folder: &Path) -> io::Result<Self> {
        let mut paths: Vec<_> = fs::read_dir(folder)?.flatten().map(|file| file.path()).collect();
        paths.retain(|path| path.to_string_lossy().ends_with(LOG_SUFFIX));
        paths.sort();
        let mut index = HashMap::default();
        for (log, path) in paths.iter().enumerate() {
            let file = File::open(path)?;
            let log_length = file.metadata()?.len();
            let mut offset = 0;
            while let Some((digest, body)) = whole_record_at(&file, offset, log_length) {
                index.entry(digest).or_insert(Location { log, body });
                offset = body.end();
            }
        }
        Ok(Self { paths, index, ..Self::default() })
    }

    fn append(&mut self, folder: &Path, digest: u128, record: &NewRecord) -> io::Result<()> {
        let offset = self.own_length;
        self.own_log(folder)?.write_all_at(record.bytes(), offset)?;
        let body = record.body_at(offset);
        self.own_length = body.end();
        self.index.insert(digest, Location { log: self.paths.len() - 1, body });
        Ok(())
    }

    fn own_log(&mut self, folder: &Path) -> io::Result<&File> {
        if self.own.is_none() {
            let (file, path) = tempfile::Builder::new()
                .prefix("")
                .suffix(LOG_SUFFIX)
                .permissions(fs::Permissions::from_mode(LOG_PERMISSIONS))
                .tempfile_in(folder)?
                .keep()?;
            self.paths.push(path);
            self.own = Some(file);
        }
        Ok(self.own.as_ref().expect("it was just made"))
    }
}
