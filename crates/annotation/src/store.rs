//! Tagged texts on disk, found by the digest of their text.
//!
//! Each process appends to a log of its own, so runs and shards can share a folder, and a log cut
//! short by a kill loses only its last text.

use std::fs::{self, File};
use std::os::unix::fs::{FileExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::{Context, Result};
use foldhash::HashMap;
use lexcat_artifact::{Block, decode};
use xxhash_rust::xxh3::xxh3_64;

use crate::Tagged;

/// The text's digest, then the entry's checksum and length.
const HEAD_BYTES: usize = 32;
const SUFFIX: &str = ".tags";
/// The standard mark of a cache, by which backup programs and ingest pass over a folder.
const CACHE_TAG_NAME: &str = "CACHEDIR.TAG";
const CACHE_TAG: &str = "Signature: 8a477f597d28d172789f06886806bc55
# This folder is a tagger's cache, made by lexcat. See https://bford.info/cachedir/
";

#[derive(Clone, Copy)]
struct Entry {
    log: usize,
    offset: u64,
    length: usize,
}

#[derive(Default)]
struct State {
    index: HashMap<u128, Entry>,
    logs: Vec<PathBuf>,
    /// This process's log, which is the last, and its length.
    own: Option<(File, u64)>,
}

pub struct Store {
    folder: PathBuf,
    state: Mutex<State>,
    _scratch: Option<tempfile::TempDir>,
}

impl Store {
    pub fn open(folder: &Path) -> Result<Self> {
        let cannot = || {
            format!(
                "cannot use {} for the tagger's cache; choose another with --cache",
                folder.display()
            )
        };
        fs::create_dir_all(folder).with_context(cannot)?;
        let tag = folder.join(CACHE_TAG_NAME);
        if !fs::read(&tag).is_ok_and(|written| written == CACHE_TAG.as_bytes()) {
            fs::write(&tag, CACHE_TAG).with_context(cannot)?;
        }
        let entries = fs::read_dir(folder).with_context(cannot)?.flatten();
        let mut state =
            State { logs: entries.map(|entry| entry.path()).collect(), ..State::default() };
        state.logs.retain(|path| path.to_string_lossy().ends_with(SUFFIX));
        state.logs.sort();
        for (log, path) in state.logs.iter().enumerate() {
            let file = File::open(path).with_context(cannot)?;
            let (size, mut offset) = (file.metadata()?.len(), 0);
            while let Some((digest, length)) = whole_entry(&file, offset, size) {
                offset += HEAD_BYTES as u64;
                state.index.entry(digest).or_insert(Entry { log, offset, length });
                offset += length as u64;
            }
        }
        Ok(Self { folder: folder.to_owned(), state: Mutex::new(state), _scratch: None })
    }

    /// A store that lasts as long as the value.
    pub fn temporary() -> Result<Self> {
        let scratch = tempfile::tempdir().context("cannot make a temporary folder; set TMPDIR")?;
        Ok(Self {
            folder: scratch.path().to_owned(),
            state: Mutex::default(),
            _scratch: Some(scratch),
        })
    }

    fn state(&self) -> std::sync::MutexGuard<'_, State> {
        self.state.lock().expect("no holder panics")
    }

    pub fn contains(&self, digest: u128) -> bool {
        self.state().index.contains_key(&digest)
    }

    pub fn insert(&self, digest: u128, tagged: &Tagged) -> Result<()> {
        let cannot = || format!("cannot write in {}", self.folder.display());
        let body = zstd::bulk::compress(Block::encode(tagged).bytes(), 1)?;
        let head = [
            &digest.to_le_bytes()[..],
            &xxh3_64(&body).to_le_bytes(),
            &(body.len() as u64).to_le_bytes(),
        ]
        .concat();
        let state = &mut *self.state();
        let (file, size) = match &mut state.own {
            Some(own) => own,
            none => {
                let mut builder = tempfile::Builder::new();
                builder.prefix("").suffix(SUFFIX).permissions(fs::Permissions::from_mode(0o666));
                let (file, path) =
                    builder.tempfile_in(&self.folder).with_context(cannot)?.keep()?;
                state.logs.push(path);
                none.insert((file, 0))
            }
        };
        file.write_all_at(&[head.as_slice(), &body].concat(), *size).with_context(cannot)?;
        let entry = Entry {
            log: state.logs.len() - 1,
            offset: *size + HEAD_BYTES as u64,
            length: body.len(),
        };
        *size = entry.offset + body.len() as u64;
        state.index.insert(digest, entry);
        Ok(())
    }

    pub fn get(&self, digest: u128) -> Result<Option<Tagged>> {
        let state = self.state();
        let Some((entry, path)) =
            state.index.get(&digest).map(|&entry| (entry, state.logs[entry.log].clone()))
        else {
            return Ok(None);
        };
        drop(state);
        let mut body = vec![0; entry.length];
        let read = File::open(&path).and_then(|file| file.read_exact_at(&mut body, entry.offset));
        read.with_context(|| format!("cannot read {}; run the command again", path.display()))?;
        decode(&unpack(&body)?).map(Some)
    }
}

pub fn unpack(bytes: &[u8]) -> Result<Vec<u8>> {
    let size = zstd::zstd_safe::get_frame_content_size(bytes)
        .ok()
        .flatten()
        .context("not a zstd frame")?;
    Ok(zstd::bulk::decompress(bytes, size as usize)?)
}

fn whole_entry(file: &File, offset: u64, size: u64) -> Option<(u128, usize)> {
    let mut head = [0; HEAD_BYTES];
    file.read_exact_at(&mut head, offset).ok()?;
    let [_, _, checksum, length] =
        std::array::from_fn(|i| u64::from_le_bytes(head.as_chunks().0[i]));
    let mut body = vec![0; Some(length).filter(|&length| (1..size).contains(&length))? as usize];
    file.read_exact_at(&mut body, offset + HEAD_BYTES as u64).ok()?;
    (xxh3_64(&body) == checksum).then_some((u128::from_le_bytes(head.as_chunks().0[0]), body.len()))
}
