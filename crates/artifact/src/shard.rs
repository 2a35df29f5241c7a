//! One job cut into parts that run apart and are joined afterwards.

use std::fmt;
use std::ops::Range;
use std::path::PathBuf;
use std::str::FromStr;

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};

use crate::{Artifact, Kind};

/// Part `number` of `count`, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shard {
    pub number: usize,
    pub count: usize,
}

impl Shard {
    pub const WHOLE: Self = Self { number: 1, count: 1 };

    /// This shard's part of a list. The parts follow each other, so joining them is concatenation.
    pub fn of(self, items: usize) -> Range<usize> {
        items * (self.number - 1) / self.count..items * self.number / self.count
    }

    /// Whether an item is this shard's, for items dealt in turn because their number is unknown.
    pub fn is_dealt(self, item: usize) -> bool {
        item % self.count == self.number - 1
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.split_once('/')
            .and_then(|(number, count)| {
                Some(Self { number: number.parse().ok()?, count: count.parse().ok()? })
            })
            .filter(|shard| (1..=shard.count).contains(&shard.number) && shard.count <= 1_000_000)
            .ok_or("write I/N with I from 1 to N, such as 2/8")
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}

/// The summary of a shard file. `job` is equal among the shards that belong together.
#[derive(Serialize, Deserialize)]
pub struct ShardOf<T> {
    pub stage: String,
    pub shard: Shard,
    pub job: T,
}

/// Opens all shards of one job, in their order, whatever the order of the paths.
pub fn open_shards(paths: &[PathBuf]) -> Result<Vec<Artifact>> {
    let mut shards = Vec::new();
    for path in paths {
        let artifact = Artifact::open(path, Kind::Shard)?;
        shards.push((artifact.summary::<ShardOf<serde_json::Value>>()?, artifact));
    }
    let job = |(part, artifact): &(ShardOf<serde_json::Value>, Artifact)| {
        crate::Digest::of_json(&(&part.stage, part.shard.count, &part.job, &artifact.provenance))
    };
    let jobs: Vec<_> = shards.iter().map(job).collect();
    // The foreign shard is the one that the fewest agree with.
    let agreeing = |&i: &usize| jobs.iter().filter(|&other| *other == jobs[i]).count();
    let usual = (0..jobs.len()).rev().max_by_key(agreeing).context("no shard was given")?;
    if let Some(odd) = jobs.iter().position(|other| *other != jobs[usual]) {
        bail!(
            "{} is a foreign shard: its stage, inputs, settings or shard count differ from those of {}; run it again",
            paths[odd].display(),
            paths[usual].display()
        );
    }
    shards.sort_by_key(|(part, _)| part.shard.number);
    for pair in shards.windows(2) {
        let (first, second) = (pair[0].1.path.display(), pair[1].1.path.display());
        let shard = pair[0].0.shard;
        ensure!(
            shard != pair[1].0.shard,
            "shard {shard} is repeated, as {first} and {second}; give it once"
        );
    }
    let count = shards[0].0.shard.count;
    let present = |&number: &usize| {
        shards.get(number - 1).is_some_and(|(part, _)| part.shard.number == number)
    };
    if let Some(number) = (1..=count).find(|number| !present(number)) {
        bail!("shard {number}/{count} is missing; run its stage with --shard {number}/{count}");
    }
    Ok(shards.into_iter().map(|(_, artifact)| artifact).collect())
}
