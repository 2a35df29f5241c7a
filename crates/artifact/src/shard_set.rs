//! Checking that some shards are all those of one job.

use std::path::PathBuf;

use crate::artifact::Artifact;
use crate::digest::Digest;
use crate::error::{Error, Result};
use crate::kind::Kind;
use crate::shard::{Shard, ShardOf};

struct OpenShard {
    artifact: Artifact,
    shard: Shard,
    /// Equal among the shards that belong together.
    job: Digest,
}

/// Opens all shards of one job, in their order, whatever the order of the paths.
pub fn open_shards(paths: &[PathBuf]) -> Result<Vec<Artifact>> {
    let mut shards = Vec::new();
    for path in paths {
        let artifact = Artifact::open(path, Kind::Shard)?;
        let ShardOf::<serde_json::Value> { stage, shard, job } = artifact.summary()?;
        let job = Digest::of_json(&(stage, shard.count, job, &artifact.provenance));
        shards.push(OpenShard { artifact, shard, job });
    }
    ensure_one_job(&shards)?;
    shards.sort_by_key(|open| open.shard.number);
    ensure_each_once(&shards)?;
    Ok(shards.into_iter().map(|open| open.artifact).collect())
}

/// The foreign shard is one that disagrees with the most common job.
fn ensure_one_job(shards: &[OpenShard]) -> Result<()> {
    let agreeing = |open: &&OpenShard| shards.iter().filter(|other| other.job == open.job).count();
    let usual = shards.iter().rev().max_by_key(agreeing).ok_or(Error::NoShards)?;
    match shards.iter().find(|open| open.job != usual.job) {
        Some(odd) => Err(Error::ForeignShard {
            file: odd.artifact.name.clone(),
            other: usual.artifact.name.clone(),
        }),
        None => Ok(()),
    }
}

fn ensure_each_once(sorted: &[OpenShard]) -> Result<()> {
    for [first, second] in sorted.array_windows() {
        if first.shard == second.shard {
            return Err(Error::RepeatedShard {
                shard: first.shard,
                first: first.artifact.name.clone(),
                second: second.artifact.name.clone(),
            });
        }
    }
    let count = sorted[0].shard.count;
    for number in 1..=count {
        if sorted.get(number - 1).is_none_or(|open| open.shard.number != number) {
            return Err(Error::MissingShard(Shard { number, count }));
        }
    }
    Ok(())
}
