//! A corpus: blocks of texts, and their catalogue.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::Path;

use lexcat_artifact::{Artifact, Kind, Save};
use lexcat_output::Output;
use serde::{Deserialize, Serialize};

use crate::catalogue::Catalogue;
use crate::error::{Error, Result};
use crate::record::Record;
use crate::refusal::SetAsideReason;
use crate::spot_check::SpotChecks;
use crate::stored::corpus::{BLOCK_ENDS, read_texts};
use crate::text::{Text, TextField};

/// The figures of a corpus, which can be read without its catalogue.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct CorpusSummary {
    pub documents: usize,
    pub unlabelled: usize,
    pub labels: usize,
    pub text_bytes: u64,
    pub language: Option<String>,
    pub texts_from: BTreeMap<TextField, usize>,
    pub set_aside: BTreeMap<SetAsideReason, usize>,
    /// By the file name of each review queue that has any.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub spot_checks: BTreeMap<String, SpotChecks>,
}

impl CorpusSummary {
    /// The figures that a catalogue tells.
    pub(crate) fn of(catalogue: &Catalogue) -> Self {
        let mut summary = Self {
            documents: catalogue.documents.len(),
            unlabelled: catalogue.unlabelled(),
            labels: catalogue.labels.len(),
            ..Self::default()
        };
        for document in &catalogue.documents {
            summary.text_bytes += u64::from(document.text_bytes);
            *summary.texts_from.entry(document.field).or_default() += 1;
        }
        summary
    }
}

/// Documents with their labels. The texts stay in the artifact, and are read a block at a time.
pub struct Corpus {
    pub artifact: Artifact,
    pub summary: CorpusSummary,
    pub catalogue: Catalogue,
    /// For each block, how many documents lie in it and before it.
    pub(crate) block_ends: Vec<u32>,
}

impl Corpus {
    /// Opens a corpus that was saved.
    pub fn open(path: &Path) -> Result<Self> {
        let artifact = Artifact::open(path, Kind::Corpus)?;
        let catalogue = Catalogue::read(&artifact)?;
        let block_ends = artifact.get(BLOCK_ENDS, 0)?;
        let summary = artifact.summary()?;
        Ok(Self { artifact, summary, catalogue, block_ends })
    }

    /// The number of blocks of texts.
    pub fn blocks(&self) -> usize {
        self.block_ends.len()
    }

    /// Which documents a block holds.
    pub fn block_range(&self, block: usize) -> Range<usize> {
        let start = if block == 0 { 0 } else { self.block_ends[block - 1] };
        start as usize..self.block_ends[block] as usize
    }

    /// A block's texts, read into a buffer that the caller reuses.
    pub fn texts<'a>(&self, block: usize, buffer: &'a mut Vec<u8>) -> Result<Vec<Text<'a>>> {
        Ok(read_texts(&self.artifact, block, buffer)?)
    }

    /// The documents of a block, as they would be read again.
    pub fn records(&self, block: usize) -> Result<Vec<Record>> {
        let mut buffer = Vec::new();
        let texts = self.block_range(block).zip(self.texts(block, &mut buffer)?);
        Ok(texts.map(|(at, text)| self.catalogue.record(at, text)).collect())
    }

    /// Visits every text in order, with its document's number.
    pub fn for_each_text<E: From<Error>>(
        &self,
        mut visit: impl FnMut(usize, Text) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut buffer = Vec::new();
        for block in 0..self.blocks() {
            let texts = self.texts(block, &mut buffer)?;
            for (document, text) in self.block_range(block).zip(texts) {
                visit(document, text)?;
            }
        }
        Ok(())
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
