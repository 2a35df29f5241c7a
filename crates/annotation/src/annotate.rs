//! Making the annotations of a corpus, at once or in shards.

use lexcat_artifact::{
    Artifact, Kind, Provenance, Shard, ShardOf, Storage, Writer, map_in_order, progress,
};
use lexcat_corpus::Corpus;

use crate::annotations::{Annotations, AnnotationsSummary};
use crate::error::Result;
use crate::learned::tagger::Tagger;
use crate::part::Part;
use crate::settings::AnnotateSettings;
use crate::stored::annotations::{Listing, PackedBlock, count_blocks};
use crate::tags::Tags;

/// Gathers the tags of a corpus's documents, or of a sample with about `sample_words` words.
pub fn annotate(
    corpus: &Corpus,
    tags: &Tags,
    sample_words: Option<u64>,
    settings: &AnnotateSettings,
    storage: &Storage,
) -> Result<Annotations> {
    let job = Job { corpus, tags, part: Part::new(corpus, None, sample_words), settings };
    let mut writer = Writer::new(storage, Kind::Annotations)?;
    let provenance = job.write_tagger(&mut writer)?;
    let summary = job.write_blocks(&mut writer)?;
    Ok(Annotations { artifact: writer.finish(&provenance, &summary)?, summary })
}

/// One shard of what [`annotate`] makes, for [`merge_shards`].
pub fn annotate_shard(
    corpus: &Corpus,
    tags: &Tags,
    sample_words: Option<u64>,
    shard: Shard,
    settings: &AnnotateSettings,
    storage: &Storage,
) -> Result<Artifact> {
    let job = Job { corpus, tags, part: Part::new(corpus, Some(shard), sample_words), settings };
    let mut writer = Writer::new(storage, Kind::Shard)?;
    let provenance = job.write_tagger(&mut writer)?;
    job.write_blocks(&mut writer)?;
    // Shards that belong together have equal summaries, so the counting is left to the merge.
    let summary = ShardOf { stage: "annotate".into(), shard, job: job.uncounted_summary()? };
    Ok(writer.finish(&provenance, &summary)?)
}

/// Joins all shards of one job, in their order, as [`lexcat_artifact::open_shards`] gives them.
pub fn merge_shards(shards: &[Artifact], storage: &Storage) -> Result<Annotations> {
    let first = shards.first().ok_or(lexcat_artifact::Error::NoShards)?;
    let mut summary = first.summary::<ShardOf<AnnotationsSummary>>()?.job;
    let mut writer = Writer::new(storage, Kind::Annotations)?;
    Tagger::copy(first, &mut writer)?;
    for shard in shards {
        for index in 0..count_blocks(shard) {
            let block = PackedBlock::read(shard, index)?;
            summary.count(&block.listing);
            block.write(&mut writer)?;
        }
    }
    Ok(Annotations { artifact: writer.finish(&first.provenance, &summary)?, summary })
}

struct Job<'a> {
    corpus: &'a Corpus,
    tags: &'a Tags,
    part: Part,
    settings: &'a AnnotateSettings,
}

impl Job<'_> {
    /// Embeds the learned tagger, if the tags are from one, and returns the job's provenance.
    fn write_tagger(&self, writer: &mut Writer) -> Result<Provenance> {
        let provenance = self.corpus.artifact.as_input("corpus");
        let provenance = provenance.with_settings("annotate", self.settings);
        let Some(tagger) = self.tags.learned_tagger() else { return Ok(provenance) };
        let block = tagger.to_block();
        writer.push(Tagger::SECTION, &block)?;
        Ok(provenance.with_input("tagger", block.digest()))
    }

    fn uncounted_summary(&self) -> Result<AnnotationsSummary> {
        let language = self.settings.language_for(self.corpus.summary.language.as_deref())?;
        Ok(AnnotationsSummary {
            source: self.tags.source.clone(),
            language: language.map(str::to_owned),
            is_sample: self.part.is_sample(),
            ..AnnotationsSummary::default()
        })
    }

    fn write_blocks(&self, writer: &mut Writer) -> Result<AnnotationsSummary> {
        let mut summary = self.uncounted_summary()?;
        let blocks = self.part.blocks(self.corpus);
        let bar = progress("blocks", Some(blocks.len()));
        map_in_order(
            blocks,
            |index| self.tag_block(index),
            |block| {
                bar.inc(1);
                summary.count(&block.listing);
                Ok(block.write(writer)?)
            },
        )?;
        drop(bar);
        log::info!("annotated {} documents with {} words", summary.documents, summary.words);
        Ok(summary)
    }

    fn tag_block(&self, index: usize) -> Result<PackedBlock> {
        let mut lookup = self.tags.lookup();
        let mut buffer = Vec::new();
        let mut texts = Vec::new();
        let mut listing = Listing::default();
        for (document, text) in self.part.texts(self.corpus, index, &mut buffer)? {
            let tagged = lookup.of(&document.id, text)?;
            listing.documents.push((document.id.clone(), document.text_digest));
            listing.words += tagged.len() as u64;
            listing.has_chunks |= tagged.has_chunks();
            texts.push(tagged);
        }
        Ok(PackedBlock::new(&texts, listing))
    }
}
