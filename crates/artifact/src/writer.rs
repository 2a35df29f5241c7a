//! Writing an artifact block by block.

use serde::Serialize;

use crate::artifact::{Artifact, unchecked};
use crate::block::Block;
use crate::error::Result;
use crate::kind::Kind;
use crate::migrations::FORMAT_VERSION;
use crate::provenance::Provenance;
use crate::storage::{Sink, Storage};
use crate::stored::{Contents, Extent, Preamble};

pub struct Writer {
    name: String,
    kind: Kind,
    sink: Sink,
    length: u64,
    contents: Contents,
}

fn preamble(kind: Kind) -> Preamble {
    Preamble { version: FORMAT_VERSION, kind: kind as u32 }
}

impl Writer {
    pub fn new(storage: &Storage, kind: Kind) -> Result<Self> {
        let name = match storage {
            Storage::Memory => format!("{} in memory", kind.name()),
            Storage::Beside(path) => path.display().to_string(),
        };
        let sink = Sink::new(storage)?;
        let mut writer = Self { name, kind, sink, length: 0, contents: Contents::default() };
        writer.append(&preamble(kind).to_bytes())?;
        Ok(writer)
    }

    fn append(&mut self, bytes: &[u8]) -> Result<()> {
        self.length += bytes.len() as u64;
        self.sink.append(bytes)
    }

    /// Appends a block to a section. Sections may interleave.
    pub fn push(&mut self, section: &str, block: &Block) -> Result<()> {
        let extent = Extent {
            offset: self.length,
            length: block.bytes.len() as u64,
            digest: block.digest.0,
        };
        self.contents.sections.entry(section.to_owned()).or_default().push(extent);
        self.append(&block.bytes)
    }

    /// Copies the blocks of the `wanted` sections, in the order in which they were written.
    pub fn copy_from(&mut self, artifact: &Artifact, wanted: impl Fn(&str) -> bool) -> Result<()> {
        let mut places = Vec::new();
        for (section, blocks) in artifact.sections.iter().filter(|(section, _)| wanted(section)) {
            for (index, block) in blocks.iter().enumerate() {
                places.push((block.extent.offset, section, index));
            }
        }
        places.sort_unstable();
        for (_, section, index) in places {
            self.push(section, &artifact.block(section, index)?)?;
        }
        Ok(())
    }

    /// The artifact can be read at once. It lasts as long as the value, unless it is saved.
    pub fn finish(mut self, provenance: &Provenance, summary: &impl Serialize) -> Result<Artifact> {
        self.contents.provenance = to_json(provenance);
        self.contents.summary = to_json(summary);
        let (end, digest) = self.contents.to_end(preamble(self.kind));
        self.append(&end)?;
        Ok(Artifact {
            name: self.name,
            kind: self.kind,
            version: FORMAT_VERSION,
            digest,
            provenance: provenance.clone(),
            bytes: self.length,
            summary: self.contents.summary,
            sections: unchecked(self.contents.sections),
            source: self.sink.into_source()?,
        })
    }
}

fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("maps have string keys")
}
