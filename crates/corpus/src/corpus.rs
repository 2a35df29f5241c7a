//! The corpus artifact: blocks of texts, then their catalogue.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::Path;

use crate::error::{Error, Result};
use lexcat_artifact::{Artifact, Block, Kind, Provenance, Save, Storage, Writer};
use lexcat_output::Output;
use serde::{Deserialize, Serialize};

use crate::{Catalogue, Section, SetAsideReason, TextField};

const TEXTS: &str = "texts";
const CATALOGUE: &str = "catalogue";
const BLOCK_ENDS: &str = "block ends";
/// Small enough to stay in a core's cache and to give a small corpus several blocks.
const BLOCK_BYTES: usize = 256 << 10;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct CorpusSummary {
    pub documents: usize,
    pub unlabelled: usize,
    pub labels: usize,
    pub text_bytes: u64,
    pub language: Option<String>,
    pub texts_from: BTreeMap<TextField, usize>,
    pub set_aside: BTreeMap<SetAsideReason, usize>,
}

pub struct Text<'a> {
    pub text: &'a str,
    pub sections: Vec<Section>,
}

pub struct Corpus {
    pub artifact: Artifact,
    pub summary: CorpusSummary,
    pub catalogue: Catalogue,
    block_ends: Vec<u32>,
}

impl Corpus {
    pub fn open(path: &Path) -> Result<Self> {
        Self::of(Artifact::open(path, Kind::Corpus)?)
    }

    fn of(artifact: Artifact) -> Result<Self> {
        let (catalogue, block_ends) = (artifact.get(CATALOGUE, 0)?, artifact.get(BLOCK_ENDS, 0)?);
        Ok(Self { summary: artifact.summary()?, catalogue, block_ends, artifact })
    }

    pub fn blocks(&self) -> usize {
        self.block_ends.len()
    }

    /// Which documents a block holds.
    pub fn block_range(&self, block: usize) -> Range<usize> {
        let start = block.checked_sub(1).map_or(0, |before| self.block_ends[before]);
        start as usize..self.block_ends[block] as usize
    }

    pub fn texts<'a>(&self, block: usize, buffer: &'a mut Vec<u8>) -> Result<Vec<Text<'a>>> {
        let stored: Vec<(&[u8], Vec<Section>)> = self.artifact.view(TEXTS, block, buffer)?;
        let text = |(bytes, sections)| {
            Some(Text { text: simdutf8::basic::from_utf8(bytes).ok()?, sections })
        };
        stored
            .into_iter()
            .map(text)
            .collect::<Option<_>>()
            .ok_or_else(|| self.artifact.unknown_layout().into())
    }

    /// Visits every text in order, with its document's number.
    pub fn for_each_text<E: From<Error>>(
        &self,
        mut visit: impl FnMut(usize, Text) -> std::result::Result<(), E>,
    ) -> std::result::Result<(), E> {
        let mut buffer = Vec::new();
        (0..self.blocks()).try_for_each(|block| {
            self.block_range(block)
                .zip(self.texts(block, &mut buffer)?)
                .try_for_each(|(at, text)| visit(at, text))
        })
    }
}

impl Save for Corpus {
    fn kind(&self) -> Kind {
        Kind::Corpus
    }

    fn save_to(&self, output: &Output) -> lexcat_artifact::Result<()> {
        self.artifact.save_to(output)
    }
}

pub(crate) struct CorpusWriter {
    writer: Writer,
    waiting: Vec<(Vec<u8>, Vec<Section>)>,
    waiting_bytes: usize,
    block_ends: Vec<u32>,
}

impl CorpusWriter {
    pub fn create(storage: &Storage) -> Result<Self> {
        let writer = Writer::new(storage, Kind::Corpus)?;
        Ok(Self { writer, waiting: Vec::new(), waiting_bytes: 0, block_ends: Vec::new() })
    }

    pub fn push(&mut self, text: String, sections: Vec<Section>) -> Result<()> {
        self.waiting_bytes += text.len();
        self.waiting.push((text.into_bytes(), sections));
        if self.waiting_bytes >= BLOCK_BYTES { self.write_block() } else { Ok(()) }
    }

    fn write_block(&mut self) -> Result<()> {
        if !self.waiting.is_empty() {
            self.writer.push(TEXTS, &Block::encode(&self.waiting))?;
            self.block_ends.push(self.block_ends.last().unwrap_or(&0) + self.waiting.len() as u32);
            self.waiting.clear();
            self.waiting_bytes = 0;
        }
        Ok(())
    }

    pub fn complete(
        mut self,
        catalogue: &Catalogue,
        provenance: &Provenance,
        summary: &CorpusSummary,
    ) -> Result<Corpus> {
        self.write_block()?;
        self.writer.push(CATALOGUE, &Block::encode(catalogue))?;
        self.writer.push(BLOCK_ENDS, &Block::encode(&self.block_ends))?;
        Corpus::of(self.writer.finish(provenance, summary)?)
    }

    /// Writes what was pushed again without some texts. A superseded ruling may have been
    /// replaced to anonymise it, so its bytes must not stay in the file.
    pub fn retain(self, storage: &Storage, keep: &[bool]) -> Result<Self> {
        let corpus = self.complete(
            &Catalogue::default(),
            &Provenance::default(),
            &CorpusSummary::default(),
        )?;
        let mut again = Self::create(storage)?;
        corpus.for_each_text(|at, text| {
            if keep[at] { again.push(text.text.to_owned(), text.sections) } else { Ok(()) }
        })?;
        Ok(again)
    }
}
