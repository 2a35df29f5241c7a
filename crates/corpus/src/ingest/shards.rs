//! Ingest in shards. Each parses its share of the batches, and merging joins their records.

use lexcat_artifact::{Artifact, Kind, Shard, ShardOf, Storage, Writer, map_in_order};
use lexcat_output::Output;
use serde::{Deserialize, Serialize};

use super::intake::{STAGE, provenance};
use super::sources::Sources;
use crate::corpus::Corpus;
use crate::error::{Error, Result};
use crate::read::census::MissingFields;
use crate::read::fingerprint::fingerprint;
use crate::read::inputs::read_with_corrections;
use crate::settings::IngestSettings;
use crate::stored::shard::{
    BATCHES, BatchBlocks, MISSING_FIELDS, missing_fields_block, read_batch, read_missing_fields,
};

/// Equal among the shards that belong together.
#[derive(Serialize, Deserialize)]
struct Job {
    #[serde(flatten)]
    sources: Sources,
    fingerprint: String,
}

impl Sources {
    /// Reads every n-th batch of records, for [`merge_shards`] to join.
    pub fn ingest_shard(
        &self,
        settings: &IngestSettings,
        shard: Shard,
        storage: &Storage,
    ) -> Result<Artifact> {
        let paths = self.paths();
        if paths.iter().any(|path| path == "-") {
            return Err(Error::ShardedStandardInput);
        }
        let job = Job { sources: self.clone(), fingerprint: fingerprint(&paths)?.to_string() };

        let mut writer = Writer::new(storage, Kind::Shard)?;
        let encode = |batch| Ok(BatchBlocks::of(batch));
        let write = |blocks: BatchBlocks| blocks.write(&mut writer).map_err(Error::from);
        let missing = read_with_corrections(
            &self.documents(),
            &self.corrections,
            settings,
            shard,
            encode,
            write,
        )?;
        writer.push(MISSING_FIELDS, &missing_fields_block(missing))?;
        Ok(writer.finish(&provenance(settings), &ShardOf { stage: STAGE.into(), shard, job })?)
    }
}

/// Gives the corpus that [`Sources::ingest`] gives. It takes all the shards in order, as
/// [`open_shards`](lexcat_artifact::open_shards) returns them.
pub fn merge_shards(
    shards: &[Artifact],
    storage: &Storage,
    list: Option<&Output>,
) -> Result<Corpus> {
    let first = shards.first().ok_or(lexcat_artifact::Error::NoShards)?;
    let sources = first.summary::<ShardOf<Job>>()?.job.sources;
    let missing = missing_from_all(shards)?;
    let settings: IngestSettings = first.settings(STAGE)?;

    let mut intake = sources.intake(&settings, storage, list)?;
    let batches: usize = shards.iter().map(|shard| shard.blocks(BATCHES)).sum();
    // The batches were dealt to the shards in turn.
    let read = |batch: usize| Ok(read_batch(&shards[batch % shards.len()], batch / shards.len())?);
    map_in_order(0..batches, read, |batch| intake.add(batch))?;
    intake.finish(&missing)
}

fn missing_from_all(shards: &[Artifact]) -> Result<MissingFields> {
    let mut by_shard = Vec::new();
    for shard in shards {
        by_shard.extend(read_missing_fields(shard)?);
    }
    Ok(by_shard.into_iter().reduce(MissingFields::merge).unwrap_or_default())
}
