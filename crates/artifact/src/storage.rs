//! Where an artifact's bytes lie.

use std::fs::File;
use std::io::{self, Write};
use std::os::unix::fs::FileExt;
use std::path::PathBuf;
use std::sync::Mutex;

use lexcat_output::{AtomicFile, Error as OutputError, Output};

use crate::error::Result;

/// Where a new artifact lies until it is saved or dropped.
#[derive(Clone, Debug, Default)]
pub enum Storage {
    #[default]
    Memory,
    /// In a hidden file beside this path, for what is too large for memory. Saving it under that
    /// very path copies nothing.
    Beside(PathBuf),
}

impl Storage {
    pub fn for_output(output: &Output) -> Self {
        Self::Beside(output.path().to_owned())
    }
}

/// Takes the bytes of an artifact that is being written.
pub(crate) enum Sink {
    Memory(Vec<u8>),
    File(AtomicFile),
}

impl Sink {
    pub fn new(storage: &Storage) -> Result<Self> {
        Ok(match storage {
            Storage::Memory => Self::Memory(Vec::new()),
            Storage::Beside(path) => Self::File(AtomicFile::create(path)?),
        })
    }

    pub fn append(&mut self, bytes: &[u8]) -> Result<()> {
        match self {
            Self::Memory(all) => all.extend_from_slice(bytes),
            Self::File(file) => {
                file.write_all(bytes).map_err(OutputError::of_failed_write(file.path()))?
            }
        }
        Ok(())
    }

    pub fn into_source(self) -> Result<Source> {
        Ok(match self {
            Self::Memory(all) => Source::Memory(all),
            Self::File(unsaved) => {
                Source::File { file: unsaved.reader()?, unsaved: Mutex::new(Some(unsaved)) }
            }
        })
    }
}

/// The bytes of a whole artifact.
pub(crate) enum Source {
    Memory(Vec<u8>),
    File { file: File, unsaved: Mutex<Option<AtomicFile>> },
}

impl Source {
    pub fn saved(file: File) -> Self {
        Self::File { file, unsaved: Mutex::default() }
    }

    pub fn read_at(&self, bytes: &mut [u8], offset: u64) -> io::Result<()> {
        match self {
            Self::File { file, .. } => file.read_exact_at(bytes, offset),
            Self::Memory(all) => {
                let mut rest = all.get(offset as usize..).unwrap_or_default();
                io::Read::read_exact(&mut rest, bytes)
            }
        }
    }

    /// The hidden file, if it was made for this output and has not been saved yet.
    pub fn take_file_for(&self, output: &Output) -> Option<AtomicFile> {
        let Self::File { unsaved, .. } = self else { return None };
        unsaved.lock().expect("no holder panics").take_if(|file| file.path() == output.path())
    }
}
