//! The annotations artifact: one block of tagged texts for each block of its corpus.

use std::path::Path;

use anyhow::{Result, ensure};
use foldhash::HashMap;
use lexcat_artifact::{
    Artifact, Block, Kind, Shard, ShardOf, Writer, decode, map_in_order, progress,
};
use lexcat_corpus::{Corpus, Document};
use serde::{Deserialize, Serialize};

use crate::store::unpack;
use crate::tags::Origin;
use crate::{AnnotateSettings, Tagged, Tagger, Tags};

/// At its usual levels, zstd takes a fifth of the time of the learned tagger.
const FAST_COMPRESSION: i32 = -4;
const WORDS: &str = "words";
/// For each block, its documents' ids and text digests, its number of words, and whether any has a chunk.
const DOCUMENTS: &str = "documents";
type Listing = (Vec<(String, u128)>, u64, bool);

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Summary {
    pub source: String,
    pub language: Option<String>,
    /// Only some documents were tagged, to learn a tagger from.
    pub is_sample: bool,
    pub documents: usize,
    pub words: u64,
    pub has_chunks: bool,
}

/// Which of a corpus's documents a run annotates.
#[derive(Clone, Copy)]
pub struct Part {
    pub shard: Option<Shard>,
    /// Texts whose digest is at most this are in the sample.
    sample: Option<u128>,
}

impl Part {
    /// `sample_words` draws documents until they hold about that many words.
    pub fn new(corpus: &Corpus, shard: Option<Shard>, sample_words: Option<u64>) -> Self {
        const BYTES_A_WORD: u64 = 6;
        let sample = sample_words.map(|words| {
            let mut drawn: Vec<_> =
                corpus.catalogue.documents.iter().map(|d| (d.text_digest, d.text_bytes)).collect();
            drawn.sort_unstable();
            let mut bytes = 0;
            let is_enough = |&(_, size): &(u128, u32)| {
                bytes += u64::from(size);
                bytes / BYTES_A_WORD >= words
            };
            drawn.into_iter().find(is_enough).map_or(u128::MAX, |(digest, _)| digest)
        });
        Self { shard, sample }
    }

    pub(crate) fn blocks(self, corpus: &Corpus) -> std::ops::Range<usize> {
        self.shard.unwrap_or(Shard::WHOLE).of(corpus.blocks())
    }

    /// Visits the chosen documents of a block.
    pub(crate) fn visit(
        self,
        corpus: &Corpus,
        block: usize,
        mut visit: impl FnMut(&Document, &str) -> Result<()>,
    ) -> Result<()> {
        let mut buffer = Vec::new();
        let documents = corpus.catalogue.documents[corpus.block_range(block)]
            .iter()
            .zip(corpus.texts(block, &mut buffer)?);
        documents
            .filter(|(document, _)| self.includes(document))
            .try_for_each(|(document, text)| visit(document, text.text))
    }

    pub(crate) fn includes(self, document: &Document) -> bool {
        self.sample.is_none_or(|last| document.text_digest <= last)
    }
}

/// Writes the tags of a corpus's documents.
pub fn annotate(
    corpus: &Corpus,
    tags: &Tags,
    part: Part,
    settings: &AnnotateSettings,
    output: &Path,
) -> Result<()> {
    let mut writer =
        Writer::create(output, if part.shard.is_some() { Kind::Shard } else { Kind::Annotations })?;
    let mut provenance = corpus.artifact.as_input("corpus").with_settings("annotate", settings);
    if let Origin::Learned(tagger) = &tags.origin {
        let block = tagger.to_block()?;
        provenance = provenance.with_input("tagger", lexcat_artifact::Digest::of(block.bytes()));
        writer.push(Tagger::SECTION, &block)?;
    }
    let language = settings.language_for(corpus.summary.language.as_deref())?.map(str::to_owned);
    let blank = Summary {
        source: tags.source.clone(),
        language,
        is_sample: part.sample.is_some(),
        ..Summary::default()
    };
    let mut summary = blank.clone();
    let work = |block: usize| {
        let (mut lookup, mut texts, mut listing) = (tags.lookup(), Vec::new(), Listing::default());
        part.visit(corpus, block, |document, text| {
            let tagged = lookup.of(&document.id, text)?;
            listing.0.push((document.id.clone(), document.text_digest));
            listing.1 += tagged.len() as u64;
            listing.2 |= tagged.words().next().is_some_and(|word| !word.chunk.is_empty());
            texts.push(tagged);
            Ok(())
        })?;
        Ok((
            Block::new(zstd::bulk::compress(Block::encode(&texts).bytes(), FAST_COMPRESSION)?),
            listing,
        ))
    };
    let bar = progress("blocks", Some(part.blocks(corpus).len()));
    map_in_order(part.blocks(corpus), work, |(words, listing)| {
        bar.inc(1);
        append(&mut writer, &mut summary, &words, &listing)
    })?;
    drop(bar);
    log::info!("annotated {} documents with {} words", summary.documents, summary.words);
    match part.shard {
        Some(shard) => {
            writer.finish(&provenance, &ShardOf { stage: "annotate".into(), shard, job: blank })
        }
        None => writer.finish(&provenance, &summary),
    }
}

fn append(
    writer: &mut Writer,
    summary: &mut Summary,
    words: &Block,
    listing: &Listing,
) -> Result<()> {
    summary.documents += listing.0.len();
    summary.words += listing.1;
    summary.has_chunks |= listing.2;
    writer.push(WORDS, words)?;
    writer.push(DOCUMENTS, &Block::encode(listing))
}

pub fn merge_shards(shards: &[Artifact], output: &Path) -> Result<()> {
    let ShardOf::<Summary> { job: mut summary, .. } = shards[0].summary()?;
    let mut writer = Writer::create(output, Kind::Annotations)?;
    Tagger::copy(&shards[0], &mut writer)?;
    for shard in shards {
        for block in 0..shard.blocks(WORDS) {
            append(
                &mut writer,
                &mut summary,
                &shard.block(WORDS, block)?,
                &shard.get(DOCUMENTS, block)?,
            )?;
        }
    }
    writer.finish(&shards[0].provenance, &summary)
}

pub struct Annotations {
    pub artifact: Artifact,
    pub summary: Summary,
}

impl Annotations {
    pub fn open(path: &Path) -> Result<Self> {
        let artifact = Artifact::open(path, Kind::Annotations)?;
        Ok(Self { summary: artifact.summary()?, artifact })
    }

    pub fn blocks(&self) -> usize {
        self.artifact.blocks(WORDS)
    }

    pub fn block(&self, block: usize) -> Result<Vec<Tagged>> {
        decode(&unpack(self.artifact.read(WORDS, block, &mut Vec::new())?)?)
    }

    /// The ids and text digests of a block's documents.
    pub fn documents(&self, block: usize) -> Result<Vec<(String, u128)>> {
        Ok(self.artifact.get::<Listing>(DOCUMENTS, block)?.0)
    }

    /// Each text's block and place in it.
    pub(crate) fn places(&self) -> Result<HashMap<u128, (usize, usize)>> {
        let mut places = HashMap::default();
        for block in 0..self.blocks() {
            places.extend(
                self.documents(block)?
                    .into_iter()
                    .enumerate()
                    .map(|(at, (_, digest))| (digest, (block, at))),
            );
        }
        Ok(places)
    }

    /// Only the texts must be the same, so annotations outlast a correction of labels.
    pub fn check_belongs_to(&self, corpus: &Corpus) -> Result<()> {
        let (own, other) = (self.artifact.path.display(), corpus.artifact.path.display());
        ensure!(
            !self.summary.is_sample,
            "{own} holds only a sample; learn a tagger from it with lexcat-annotate --learn, and apply that"
        );
        let mut same = self.blocks() == corpus.blocks();
        for block in 0..self.blocks().min(corpus.blocks()) {
            let expected = corpus.catalogue.documents[corpus.block_range(block)]
                .iter()
                .map(|document| document.text_digest);
            same &= self.documents(block)?.into_iter().map(|(_, digest)| digest).eq(expected);
        }
        ensure!(
            same,
            "{own} was made from other texts than those in {other}; run lexcat-annotate on {other}"
        );
        Ok(())
    }
}
