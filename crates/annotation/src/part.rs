//! Which of a corpus's documents a run annotates.

use std::ops::Range;

use lexcat_artifact::Shard;
use lexcat_corpus::{Corpus, DocumentInfo};

use crate::error::Result;

/// The usual length of a word with its space. The words of a text are not known before it is tagged.
const BYTES_A_WORD: u64 = 6;

/// A corpus, a shard of it, a sample of it, or a shard's share of a sample.
#[derive(Clone, Copy)]
pub struct Part {
    shard: Shard,
    /// Texts whose digest is at most this are in the sample. Digests are as good as random.
    last_sampled: Option<u128>,
}

impl Part {
    /// `sample_words` draws documents until they hold about that many words.
    pub fn new(corpus: &Corpus, shard: Option<Shard>, sample_words: Option<u64>) -> Self {
        Self {
            shard: shard.unwrap_or(Shard::WHOLE),
            last_sampled: sample_words.map(|words| last_sampled(corpus, words)),
        }
    }

    pub(crate) fn is_sample(self) -> bool {
        self.last_sampled.is_some()
    }

    pub(crate) fn blocks(self, corpus: &Corpus) -> Range<usize> {
        self.shard.of(corpus.blocks())
    }

    pub(crate) fn count_documents(self, corpus: &Corpus) -> usize {
        let documents = self.blocks(corpus).flat_map(|block| documents_of(corpus, block));
        documents.filter(|document| self.includes(document)).count()
    }

    /// The chosen documents of a block, with their texts.
    pub(crate) fn texts<'a>(
        self,
        corpus: &'a Corpus,
        block: usize,
        buffer: &'a mut Vec<u8>,
    ) -> Result<impl Iterator<Item = (&'a DocumentInfo, &'a str)>> {
        let texts = corpus.texts(block, buffer)?.into_iter().map(|text| text.text);
        let documents = documents_of(corpus, block).iter().zip(texts);
        Ok(documents.filter(move |(document, _)| self.includes(document)))
    }

    fn includes(self, document: &DocumentInfo) -> bool {
        self.last_sampled.is_none_or(|last| document.text_digest <= last)
    }
}

pub(crate) fn documents_of(corpus: &Corpus, block: usize) -> &[DocumentInfo] {
    &corpus.catalogue.documents[corpus.block_range(block)]
}

fn last_sampled(corpus: &Corpus, words: u64) -> u128 {
    let mut drawn: Vec<&DocumentInfo> = corpus.catalogue.documents.iter().collect();
    drawn.sort_unstable_by_key(|document| document.text_digest);
    let mut bytes = 0;
    for document in drawn {
        bytes += u64::from(document.text_bytes);
        if bytes / BYTES_A_WORD >= words {
            return document.text_digest;
        }
    }
    u128::MAX
}
