//! Writing a corpus: its texts as they come, and then their catalogue.

use lexcat_artifact::{Block, Kind, Provenance, Storage, Writer};

use crate::catalogue::Catalogue;
use crate::corpus::{Corpus, CorpusSummary};
use crate::error::Result;
use crate::stored::corpus::{BLOCK_ENDS, StoredText, TEXTS};
use crate::text::{Section, Text};

/// Small enough to stay in a core's cache and to give a small corpus several blocks.
const BLOCK_BYTES: usize = 256 << 10;

pub(crate) struct CorpusWriter {
    storage: Storage,
    writer: Writer,
    waiting: Vec<StoredText<Vec<u8>>>,
    waiting_bytes: usize,
    block_ends: Vec<u32>,
}

impl CorpusWriter {
    pub fn new(storage: &Storage) -> Result<Self> {
        Ok(Self {
            storage: storage.clone(),
            writer: Writer::new(storage, Kind::Corpus)?,
            waiting: Vec::new(),
            waiting_bytes: 0,
            block_ends: Vec::new(),
        })
    }

    pub fn push(&mut self, text: String, sections: Vec<Section>) -> Result<()> {
        self.waiting_bytes += text.len();
        self.waiting.push(StoredText::new(text, sections));
        if self.waiting_bytes >= BLOCK_BYTES {
            self.write_block()?;
        }
        Ok(())
    }

    fn write_block(&mut self) -> Result<()> {
        if self.waiting.is_empty() {
            return Ok(());
        }
        self.writer.push(TEXTS, &Block::encode(&self.waiting))?;
        let written_before = self.block_ends.last().copied().unwrap_or(0);
        self.block_ends.push(written_before + self.waiting.len() as u32);
        self.waiting.clear();
        self.waiting_bytes = 0;
        Ok(())
    }

    /// Writes what was pushed again without some texts. A superseded ruling may have been
    /// replaced to anonymise it, so its bytes must not stay in the file.
    pub fn retain(self, keep: &[bool]) -> Result<Self> {
        let storage = self.storage.clone();
        let all =
            self.finish(Catalogue::default(), &Provenance::default(), CorpusSummary::default())?;
        let mut kept = Self::new(&storage)?;
        all.for_each_text(|document, Text { text, sections }| {
            if keep[document] { kept.push(text.to_owned(), sections) } else { Ok(()) }
        })?;
        Ok(kept)
    }

    pub fn finish(
        mut self,
        catalogue: Catalogue,
        provenance: &Provenance,
        summary: CorpusSummary,
    ) -> Result<Corpus> {
        self.write_block()?;
        catalogue.write(&mut self.writer)?;
        self.writer.push(BLOCK_ENDS, &Block::encode(&self.block_ends))?;
        let artifact = self.writer.finish(provenance, &summary)?;
        Ok(Corpus { artifact, summary, catalogue, block_ends: self.block_ends })
    }
}
