//! The annotations artifact: one block of tagged texts for each block of its corpus.

use std::path::Path;

use lexcat_artifact::{Artifact, Kind, Save};
use lexcat_corpus::Corpus;
use lexcat_output::Output;
use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::part::documents_of;
use crate::stored::annotations::{Listing, count_blocks, read_texts};
use crate::tagged::Tagged;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct AnnotationsSummary {
    /// See [`Tags::source`](crate::Tags::source).
    pub source: String,
    pub language: Option<String>,
    /// Only some documents were tagged, to learn a tagger from.
    pub is_sample: bool,
    pub documents: usize,
    pub words: u64,
    pub has_chunks: bool,
}

impl AnnotationsSummary {
    pub(crate) fn count(&mut self, block: &Listing) {
        self.documents += block.documents.len();
        self.words += block.words;
        self.has_chunks |= block.has_chunks;
    }
}

/// The tagged texts of a corpus.
pub struct Annotations {
    pub artifact: Artifact,
    pub summary: AnnotationsSummary,
}

impl Annotations {
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let artifact = Artifact::open(path.as_ref(), Kind::Annotations)?;
        Ok(Self { summary: artifact.summary()?, artifact })
    }

    pub fn blocks(&self) -> usize {
        count_blocks(&self.artifact)
    }

    /// The tagged texts of a block's documents.
    pub fn block(&self, block: usize) -> Result<Vec<Tagged>> {
        Ok(read_texts(&self.artifact, block)?)
    }

    /// The ids and text digests of a block's documents.
    pub fn documents(&self, block: usize) -> Result<Vec<(String, u128)>> {
        Ok(Listing::read(&self.artifact, block)?.documents)
    }

    /// Only the texts must be the same, so annotations outlast a correction of labels.
    pub fn check_belongs_to(&self, corpus: &Corpus) -> Result<()> {
        let annotations = self.artifact.name.clone();
        if self.summary.is_sample {
            return Err(Error::OnlyASample { annotations });
        }
        if !self.has_texts_of(corpus)? {
            return Err(Error::OtherTexts { annotations, corpus: corpus.artifact.name.clone() });
        }
        Ok(())
    }

    fn has_texts_of(&self, corpus: &Corpus) -> Result<bool> {
        let mut is_same = self.blocks() == corpus.blocks();
        for block in 0..self.blocks().min(corpus.blocks()) {
            let found = self.documents(block)?.into_iter().map(|(_id, digest)| digest);
            let expected = documents_of(corpus, block).iter().map(|document| document.text_digest);
            is_same &= found.eq(expected);
        }
        Ok(is_same)
    }
}

impl Save for Annotations {
    fn kind(&self) -> Kind {
        Kind::Annotations
    }

    fn save_to(&self, output: &Output) -> lexcat_artifact::Result<()> {
        self.artifact.save_to(output)
    }
}
