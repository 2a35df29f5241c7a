//! Opening an artifact and reading its blocks, from any number of threads.

use std::fs::File;
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Error, Result, anyhow, bail, ensure};
use bincode::BorrowDecode;
use rayon::prelude::*;
use serde::de::DeserializeOwned;

use crate::format::{Contents, MAGIC, PREAMBLE_BYTES, TRAILER_BYTES, seal};
use crate::{Block, Digest, FORMAT_VERSION, Kind, Provenance, Writer, decode};

pub struct Artifact {
    pub path: PathBuf,
    pub kind: Kind,
    /// Covers every byte of the file.
    pub digest: Digest,
    pub provenance: Provenance,
    pub bytes: u64,
    file: File,
    contents: Contents,
    /// Training reads blocks many times over; each is checked once.
    checked: Vec<Vec<AtomicBool>>,
}

impl Artifact {
    /// Whether a path names a file that begins like an artifact.
    pub fn is_one(path: &Path) -> bool {
        let mut magic = [0; 8];
        path.is_file()
            && File::open(path).is_ok_and(|file| file.read_exact_at(&mut magic, 0).is_ok())
            && &magic == MAGIC
    }

    pub fn open(path: &Path, kind: Kind) -> Result<Self> {
        Self::open_as(path, Some(kind))
    }

    pub fn open_any(path: &Path) -> Result<Self> {
        Self::open_as(path, None)
    }

    fn open_as(path: &Path, wanted: Option<Kind>) -> Result<Self> {
        let name = path.display();
        let remedy = match wanted {
            Some(kind) => format!("give the output of {}", kind.maker()),
            None => "give the output of a lexcat stage".to_owned(),
        };
        let file = File::open(path).with_context(|| format!("cannot open {name}"))?;
        ensure!(!path.is_dir(), "{name} is a folder; {remedy}, which may lie in it");
        let bytes = file.metadata()?.len();
        let mut preamble = [0; PREAMBLE_BYTES];
        if file.read_exact_at(&mut preamble, 0).is_err() || !preamble.starts_with(MAGIC) {
            bail!("{name} is not a lexcat artifact, or its start is damaged; {remedy}");
        }
        let [_, _, version, kind] =
            std::array::from_fn(|i| u32::from_le_bytes(preamble.as_chunks().0[i]));
        ensure!(
            version <= FORMAT_VERSION,
            "{name} has the newer format version {version}, and this lexcat reads up to \
             {FORMAT_VERSION}; upgrade lexcat, or make the file again with this one"
        );
        let kind = Kind::from_code(kind)
            .with_context(|| format!("{name} is damaged or from a newer lexcat; make it again"))?;
        let (digest, contents) = read_contents(&file, bytes, &preamble)
            .ok_or_else(|| damaged(path, kind, "is cut off or damaged"))?;
        if let Some(wanted) = wanted.filter(|&wanted| wanted != kind) {
            let remedy =
                if kind == Kind::Shard { "join the shards with lexcat merge" } else { &remedy };
            bail!("{name} holds {}, not {}; {remedy}", kind.name(), wanted.name());
        }
        let provenance = serde_json::from_str(&contents.provenance)
            .map_err(|_| damaged(path, kind, "is damaged"))?;
        let unchecked = |extents: &Vec<_>| extents.iter().map(|_| AtomicBool::new(false)).collect();
        let checked = contents.sections.values().map(unchecked).collect();
        Ok(Self { path: path.to_owned(), kind, digest, provenance, bytes, file, contents, checked })
    }

    pub fn summary<T: DeserializeOwned>(&self) -> Result<T> {
        serde_json::from_str(&self.contents.summary).map_err(|_| self.unknown_layout())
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
        self.contents.sections.get(section).map_or(0, Vec::len)
    }

    /// A block's bytes, checked, read into a buffer that the caller reuses.
    pub fn read<'a>(
        &self,
        section: &str,
        index: usize,
        buffer: &'a mut Vec<u8>,
    ) -> Result<&'a [u8]> {
        let mut sections = self.contents.sections.iter().zip(&self.checked);
        let (extent, checked) = sections
            .find(|((name, _), _)| *name == section)
            .and_then(|((_, extents), checked)| extents.get(index).zip(checked.get(index)))
            .filter(|(extent, _)| extent.length <= self.bytes)
            .ok_or_else(|| self.unknown_layout())?;
        let length = extent.length as usize;
        if buffer.len() < length {
            buffer.resize(length, 0);
        }
        let bytes = &mut buffer[..length];
        self.file
            .read_exact_at(bytes, extent.offset)
            .with_context(|| format!("cannot read {}", self.path.display()))?;
        if !checked.load(Ordering::Relaxed) {
            if Digest::of(bytes) != extent.digest {
                return Err(damaged(&self.path, self.kind, "is damaged (a checksum differs)"));
            }
            checked.store(true, Ordering::Relaxed);
        }
        Ok(bytes)
    }

    /// A block decoded in place: the value may borrow from the buffer.
    pub fn view<'a, T: BorrowDecode<'a, ()>>(
        &self,
        section: &str,
        index: usize,
        buffer: &'a mut Vec<u8>,
    ) -> Result<T> {
        decode(self.read(section, index, buffer)?).map_err(|_| self.unknown_layout())
    }

    pub fn get<T: for<'a> BorrowDecode<'a, ()>>(&self, section: &str, index: usize) -> Result<T> {
        self.view(section, index, &mut Vec::new())
    }

    /// A block as it is, to copy into another artifact.
    pub fn block(&self, section: &str, index: usize) -> Result<Block> {
        let mut bytes = Vec::new();
        self.read(section, index, &mut bytes)?;
        Ok(Block { bytes, digest: self.contents.sections[section][index].digest })
    }

    /// Copies the blocks of the `wanted` sections, in the order in which they were written.
    pub fn copy_to(&self, writer: &mut Writer, wanted: impl Fn(&str) -> bool) -> Result<()> {
        let sections = self.contents.sections.iter().filter(|(section, _)| wanted(section));
        let mut blocks: Vec<_> = sections
            .flat_map(|(section, extents)| {
                extents
                    .iter()
                    .enumerate()
                    .map(move |(index, extent)| (extent.offset, section, index))
            })
            .collect();
        blocks.sort_unstable();
        blocks
            .into_iter()
            .try_for_each(|(_, section, index)| writer.push(section, &self.block(section, index)?))
    }

    /// Checks every block.
    pub fn verify(&self) -> Result<()> {
        self.contents.sections.iter().try_for_each(|(section, extents)| {
            (0..extents.len()).into_par_iter().try_for_each_init(Vec::new, |buffer, index| {
                self.read(section, index, buffer).map(drop)
            })
        })
    }

    pub fn unknown_layout(&self) -> Error {
        damaged(&self.path, self.kind, "has contents that this lexcat cannot read")
    }
}

fn damaged(path: &Path, kind: Kind, what: &str) -> Error {
    anyhow!("{} {what}; make it again with {}", path.display(), kind.maker())
}

fn read_contents(file: &File, size: u64, preamble: &[u8]) -> Option<(Digest, Contents)> {
    let mut trailer = [0; TRAILER_BYTES];
    let end = size.checked_sub(TRAILER_BYTES as u64)?;
    file.read_exact_at(&mut trailer, end).ok()?;
    let (length, rest) = trailer.split_first_chunk()?;
    let length = u64::from_le_bytes(*length);
    let start = end.checked_sub(length).filter(|_| rest.ends_with(MAGIC))?;
    let mut contents = vec![0; length as usize];
    file.read_exact_at(&mut contents, start).ok()?;
    // The checksum comes first: bincode would allocate whatever a damaged length asks for.
    let digest = Some(seal(preamble, &contents)).filter(|digest| rest.starts_with(&digest.0))?;
    Some((digest, decode(&contents).ok()?))
}
