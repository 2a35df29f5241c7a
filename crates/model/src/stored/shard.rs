//! A shard of train: the SVMs of its labels, and their scores on the inner folds. The first shard also
//! has all sections of the counts, from which merging makes the rest of the model.

use lexcat_artifact::{Artifact, Block, Kind, Provenance, Shard, ShardOf, Storage, Writer};
use lexcat_features::{Counts, CountsSummary};
use serde::{Deserialize, Serialize};

use super::weights::{read_shard_weights, write_shard_weights};
use crate::error::Result;
use crate::svms::linear::LabelWeights;
use crate::svms::plan::Choice;
use crate::svms::probes::FoldScores;

const OWN_LABELS: &str = "own labels";
const FOLD_SCORES: &str = "fold scores";

/// Equal among the shards that belong together.
#[derive(Serialize, Deserialize)]
pub struct TrainJob {
    pub counts: CountsSummary,
    pub chosen: Choice,
}

#[derive(Default)]
pub struct LabelShard {
    pub labels: Vec<u32>,
    /// In the order of `labels`.
    pub weights: Vec<LabelWeights>,
    pub fold_scores: FoldScores,
}

impl LabelShard {
    pub fn write(
        &self,
        counts: &Counts,
        job: ShardOf<TrainJob>,
        provenance: &Provenance,
        storage: &Storage,
    ) -> Result<Artifact> {
        let mut writer = Writer::new(storage, Kind::Shard)?;
        if job.shard.number == Shard::WHOLE.number {
            writer.copy_from(&counts.artifact, |_| true)?;
        }
        writer.push(OWN_LABELS, &Block::encode(&self.labels))?;
        write_shard_weights(&self.weights, &mut writer)?;
        writer.push(FOLD_SCORES, &Block::encode(&self.fold_scores))?;
        Ok(writer.finish(provenance, &job)?)
    }

    pub fn read(shard: &Artifact) -> Result<Self> {
        Ok(Self {
            labels: shard.get(OWN_LABELS, 0)?,
            weights: read_shard_weights(shard)?,
            fold_scores: shard.get(FOLD_SCORES, 0)?,
        })
    }
}

/// The weights of all labels, if these are shards of release 0.1.0, which have them in order.
pub fn weights_in_order(shards: &[Artifact]) -> Result<Option<Vec<LabelWeights>>> {
    let mut weights = Vec::new();
    for shard in shards {
        if shard.blocks(OWN_LABELS) > 0 {
            return Ok(None);
        }
        weights.extend(read_shard_weights(shard)?);
    }
    Ok(Some(weights))
}
