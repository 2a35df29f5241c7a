//! Opening an artifact and reading its blocks, from any number of threads.

use std::collections::BTreeMap;
use std::fs::File;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use bincode::{BorrowDecode, Decode};
use rayon::prelude::*;
use serde::de::DeserializeOwned;

use crate::block::{BINCODE, Block, decode};
use crate::digest::Digest;
use crate::error::{Damage, Error, Result};
use crate::kind::Kind;
use crate::migrations::{self, FORMAT_VERSION, OLDEST_VERSION};
use crate::provenance::Provenance;
use crate::storage::Source;
use crate::stored::{Contents, Extent, Preamble};

pub struct Artifact {
    /// For messages: its path, or what it holds if it is in memory.
    pub name: String,
    pub kind: Kind,
    /// The format version that it was written in.
    pub version: u32,
    /// Covers every byte.
    pub digest: Digest,
    pub provenance: Provenance,
    pub bytes: u64,
    pub(crate) summary: String,
    pub(crate) sections: BTreeMap<String, Vec<StoredBlock>>,
    pub(crate) source: Source,
}

pub(crate) struct StoredBlock {
    pub extent: Extent,
    /// Training reads blocks many times over; each is checked once.
    is_checked: AtomicBool,
}

pub(crate) fn unchecked(
    sections: BTreeMap<String, Vec<Extent>>,
) -> BTreeMap<String, Vec<StoredBlock>> {
    let block = |extent| StoredBlock { extent, is_checked: AtomicBool::new(false) };
    let section =
        |(name, extents): (String, Vec<_>)| (name, extents.into_iter().map(block).collect());
    sections.into_iter().map(section).collect()
}

impl Artifact {
    /// Whether a path names a file that begins like an artifact.
    pub fn is_one(path: &Path) -> bool {
        path.is_file() && File::open(path).is_ok_and(|file| Preamble::read(&file).is_some())
    }

    pub fn open(path: &Path, wanted: Kind) -> Result<Self> {
        let artifact = Self::open_as(path, Some(wanted))?;
        match artifact.kind {
            found if found == wanted => Ok(artifact),
            Kind::Shard => Err(Error::UnmergedShard { file: artifact.name, wanted }),
            found => Err(Error::WrongKind { file: artifact.name, found, wanted }),
        }
    }

    pub fn open_any(path: &Path) -> Result<Self> {
        Self::open_as(path, None)
    }

    fn open_as(path: &Path, wanted: Option<Kind>) -> Result<Self> {
        let name = path.display().to_string();
        let cannot_open = |source| Error::CannotOpen { file: name.clone(), source };
        let file = File::open(path).map_err(cannot_open)?;
        let about = file.metadata().map_err(cannot_open)?;
        if about.is_dir() {
            return Err(Error::Folder { file: name, wanted });
        }
        let preamble = Preamble::read(&file).filter(|preamble| preamble.version >= OLDEST_VERSION);
        let Some(preamble) = preamble else {
            return Err(Error::NotAnArtifact { file: name, wanted });
        };
        if preamble.version > FORMAT_VERSION {
            return Err(Error::NewerVersion { file: name, version: preamble.version });
        }
        let Some(kind) = Kind::from_code(preamble.kind) else {
            return Err(Error::UnknownKind { file: name });
        };
        let Some((contents, digest)) = Contents::read(&file, about.len(), preamble) else {
            return Err(Error::Damaged { file: name, kind, damage: Damage::End });
        };
        let Ok(provenance) = serde_json::from_str(&contents.provenance) else {
            return Err(Error::Damaged { file: name, kind, damage: Damage::UnknownLayout });
        };
        Ok(Self {
            name,
            kind,
            version: preamble.version,
            digest,
            provenance,
            bytes: about.len(),
            summary: contents.summary,
            sections: unchecked(contents.sections),
            source: Source::saved(file),
        })
    }

    pub fn summary<T: DeserializeOwned>(&self) -> Result<T> {
        serde_json::from_str(&self.summary).map_err(|_| self.unknown_layout())
    }

    /// The recorded settings of a stage.
    pub fn settings<T: DeserializeOwned>(&self, table: &str) -> Result<T> {
        self.provenance.settings_of(table).ok_or_else(|| self.unknown_layout())
    }

    /// The provenance to start from for an artifact made of this one.
    pub fn as_input(&self, name: &str) -> Provenance {
        self.provenance.clone().with_input(name, self.digest)
    }

    /// The number of blocks in a section.
    pub fn blocks(&self, section: &str) -> usize {
        self.sections.get(section).map_or(0, Vec::len)
    }

    /// A block's bytes, checked and in today's layout, read into a buffer that the caller reuses.
    pub fn read<'a>(
        &self,
        section: &str,
        index: usize,
        buffer: &'a mut Vec<u8>,
    ) -> Result<&'a [u8]> {
        let length = self.read_as_stored(section, index, buffer)?;
        if self.version == FORMAT_VERSION {
            return Ok(&buffer[..length]);
        }
        buffer.truncate(length);
        let upgraded =
            migrations::upgrade(self.version, self.kind, section, std::mem::take(buffer));
        *buffer = upgraded.ok_or_else(|| self.unknown_layout())?;
        Ok(buffer)
    }

    /// Fills the start of the buffer, which never shrinks, and returns how many bytes that took.
    fn read_as_stored(&self, section: &str, index: usize, buffer: &mut Vec<u8>) -> Result<usize> {
        let block = self.sections.get(section).and_then(|blocks| blocks.get(index));
        let Some(block) = block.filter(|block| block.extent.length <= self.bytes) else {
            return Err(self.unknown_layout());
        };
        let length = block.extent.length as usize;
        if buffer.len() < length {
            buffer.resize(length, 0);
        }
        let bytes = &mut buffer[..length];
        self.read_at(bytes, block.extent.offset)?;
        if !block.is_checked.load(Ordering::Relaxed) {
            if Digest::of(bytes).0 != block.extent.digest {
                return Err(self.damaged(Damage::Checksum));
            }
            block.is_checked.store(true, Ordering::Relaxed);
        }
        Ok(length)
    }

    pub(crate) fn read_at(&self, bytes: &mut [u8], offset: u64) -> Result<()> {
        let read = self.source.read_at(bytes, offset);
        read.map_err(|source| Error::CannotRead { file: self.name.clone(), source })
    }

    /// A block decoded in place: the value may borrow from the buffer.
    pub fn view<'a, T: BorrowDecode<'a, ()>>(
        &self,
        section: &str,
        index: usize,
        buffer: &'a mut Vec<u8>,
    ) -> Result<T> {
        decode(self.read(section, index, buffer)?).ok_or_else(|| self.unknown_layout())
    }

    /// A block decoded into a value of its own.
    pub fn get<T: Decode<()>>(&self, section: &str, index: usize) -> Result<T> {
        let mut buffer = Vec::new();
        let bytes = self.read(section, index, &mut buffer)?;
        let (value, _length) =
            bincode::decode_from_slice(bytes, BINCODE).map_err(|_| self.unknown_layout())?;
        Ok(value)
    }

    /// A block's bytes, to copy into another artifact.
    pub fn block(&self, section: &str, index: usize) -> Result<Block> {
        let mut bytes = Vec::new();
        self.read(section, index, &mut bytes)?;
        if self.version != FORMAT_VERSION {
            return Ok(Block::new(bytes));
        }
        Ok(Block { bytes, digest: Digest(self.sections[section][index].extent.digest) })
    }

    /// Checks every block.
    pub fn verify(&self) -> Result<()> {
        for (section, blocks) in &self.sections {
            (0..blocks.len()).into_par_iter().try_for_each_init(Vec::new, |buffer, index| {
                self.read_as_stored(section, index, buffer).map(drop)
            })?;
        }
        Ok(())
    }

    /// The error for contents that are whole, but not what a reader expects.
    pub fn unknown_layout(&self) -> Error {
        self.damaged(Damage::UnknownLayout)
    }

    fn damaged(&self, damage: Damage) -> Error {
        Error::Damaged { file: self.name.clone(), kind: self.kind, damage }
    }
}
