//! Writing an artifact block by block.

use std::io::Write;
use std::path::Path;

use anyhow::Result;
use lexcat_output::AtomicFile;
use serde::Serialize;

use crate::format::{Contents, Extent, MAGIC, PREAMBLE_BYTES, preamble, seal};
use crate::{Block, Kind, Provenance};

pub struct Writer {
    file: AtomicFile,
    kind: Kind,
    offset: u64,
    contents: Contents,
}

impl Writer {
    pub fn create(path: &Path, kind: Kind) -> Result<Self> {
        Self::new(AtomicFile::create(path)?, kind)
    }

    pub fn new(mut file: AtomicFile, kind: Kind) -> Result<Self> {
        file.write_all(&preamble(kind))?;
        Ok(Self { file, kind, offset: PREAMBLE_BYTES as u64, contents: Contents::default() })
    }

    /// Appends a block to a section. Sections may interleave.
    pub fn push(&mut self, section: &str, block: &Block) -> Result<()> {
        self.file.write_all(&block.bytes)?;
        let length = block.bytes.len() as u64;
        let extent = Extent { offset: self.offset, length, digest: block.digest };
        self.contents.sections.entry(section.to_owned()).or_default().push(extent);
        self.offset += length;
        Ok(())
    }

    pub fn finish(self, provenance: &Provenance, summary: &impl Serialize) -> Result<()> {
        Ok(self.complete(provenance, summary)?.commit()?)
    }

    /// Completes the file but leaves it under its temporary name.
    pub fn complete(
        mut self,
        provenance: &Provenance,
        summary: &impl Serialize,
    ) -> Result<AtomicFile> {
        self.contents.provenance = serde_json::to_string(provenance)?;
        self.contents.summary = serde_json::to_string(summary)?;
        let contents = Block::encode(&self.contents).bytes;
        let digest = seal(&preamble(self.kind), &contents);
        let length = (contents.len() as u64).to_le_bytes();
        self.file.write_all(&[&contents[..], &length, &digest.0, MAGIC].concat())?;
        Ok(self.file)
    }
}
