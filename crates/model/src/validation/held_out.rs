//! Validating a recipe on all its splits, whole or in shards.

use std::path::Path;

use lexcat_artifact::{
    Artifact, Block, Kind, Provenance, Save, Shard, ShardOf, Storage, Writer, progress,
};
use lexcat_features::Counts;
use lexcat_output::Output;
use serde::{Deserialize, Serialize};

use super::decisions::{SplitDecisions, Truth};
use super::settings::ValidateSettings;
use super::split_validation::SplitValidation;
use super::splitter::Splitter;
use crate::budget::{MemoryBudget, map_at_once};
use crate::error::{Error, Result};
use crate::notices;
use crate::settings::TrainSettings;
use crate::split::Side;
use crate::stored::decisions::{
    is_of_truth, read_sides, read_split, read_truth, split_blocks, write_truth,
};
use crate::task::Task;
use crate::workload::Workload;

/// Each thread decides about this many splits before they are written, to keep them all busy.
const SPLITS_IN_HAND: usize = 8;

/// A recipe's decisions on documents that it was not trained on. Each split is read when needed.
pub struct HeldOut {
    pub artifact: Artifact,
    pub summary: HeldOutSummary,
    pub truth: Truth,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct HeldOutSummary {
    pub documents: usize,
    pub unlabelled: usize,
    pub labels: usize,
    pub splits: usize,
    /// Release 0.1.0 did not count them.
    #[serde(flatten)]
    pub copies: Option<CopyCounts>,
}

/// Of documents that are a copy or a near copy of another.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct CopyCounts {
    /// How many documents follow one that they are a copy of.
    pub near_copies: usize,
    /// How many test documents have one that is learned from.
    pub near_copies_in_training: usize,
}

impl CopyCounts {
    pub fn of(splitter: &Splitter) -> Result<Self> {
        let near_copies_in_training = splitter.copies_across()?;
        Ok(Self { near_copies: splitter.near_copies(), near_copies_in_training })
    }
}

impl HeldOut {
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Self::in_artifact(Artifact::open(path.as_ref(), Kind::HeldOut)?)
    }

    fn in_artifact(artifact: Artifact) -> Result<Self> {
        Ok(Self { summary: artifact.summary()?, truth: read_truth(&artifact)?, artifact })
    }

    pub fn split(&self, number: usize) -> Result<SplitDecisions> {
        Ok(read_split(&self.artifact, number)?)
    }

    /// Where a split put each document. `None` for decisions of release 0.1.0, which do not say.
    pub fn sides(&self, number: usize) -> Result<Option<Vec<Option<Side>>>> {
        Ok(read_sides(&self.artifact, number)?)
    }
}

impl Save for HeldOut {
    fn kind(&self) -> Kind {
        Kind::HeldOut
    }

    fn save_to(&self, output: &Output) -> lexcat_artifact::Result<()> {
        self.artifact.save_to(output)
    }
}

/// Trains and decides on every split.
pub fn validate(
    counts: &Counts,
    train: &TrainSettings,
    settings: &ValidateSettings,
    memory: MemoryBudget,
    storage: &Storage,
) -> Result<HeldOut> {
    validate_task(Task::new(counts, train)?, train, settings, memory, storage)
}

/// As [`validate`], for a task that may have fewer documents than its counts.
pub fn validate_task(
    task: Task,
    train: &TrainSettings,
    settings: &ValidateSettings,
    memory: MemoryBudget,
    storage: &Storage,
) -> Result<HeldOut> {
    let validation = Validation::new(task, train, settings, memory)?;
    let mut writer = Writer::new(storage, Kind::HeldOut)?;
    let (truth, summary) = validation.run(Shard::WHOLE, &mut writer)?;
    let artifact = writer.finish(&validation.provenance(), &summary)?;
    Ok(HeldOut { artifact, summary, truth })
}

/// Does one part of the splits, for [`merge_validation_shards`] to join with the others.
pub fn validate_shard(
    counts: &Counts,
    train: &TrainSettings,
    settings: &ValidateSettings,
    memory: MemoryBudget,
    shard: Shard,
    storage: &Storage,
) -> Result<Artifact> {
    let validation = Validation::new(Task::new(counts, train)?, train, settings, memory)?;
    let mut writer = Writer::new(storage, Kind::Shard)?;
    let (_, job) = validation.run(shard, &mut writer)?;
    let summary = ShardOf { stage: "validate".into(), shard, job };
    Ok(writer.finish(&validation.provenance(), &summary)?)
}

/// What [`validate`] gives, from all shards in their order.
pub fn merge_validation_shards(shards: &[Artifact], storage: &Storage) -> Result<HeldOut> {
    let first = shards.first().ok_or(lexcat_artifact::Error::NoShards)?;
    let mut writer = Writer::new(storage, Kind::HeldOut)?;
    writer.copy_from(first, is_of_truth)?;
    for shard in shards {
        writer.copy_from(shard, |section| !is_of_truth(section))?;
    }
    let summary = first.summary::<ShardOf<HeldOutSummary>>()?.job;
    HeldOut::in_artifact(writer.finish(&first.provenance, &summary)?)
}

struct Validation<'a> {
    task: Task<'a>,
    train: &'a TrainSettings,
    settings: &'a ValidateSettings,
}

struct FinishedSplit {
    blocks: Vec<(&'static str, Block)>,
    unconverged: usize,
    /// The best precision, if the recipe aims at a higher one.
    missed_precision: Option<f64>,
}

impl<'a> Validation<'a> {
    fn new(
        mut task: Task<'a>,
        train: &'a TrainSettings,
        settings: &'a ValidateSettings,
        memory: MemoryBudget,
    ) -> Result<Self> {
        let splits = settings.count(&task.counts.catalogue);
        let workload = Workload { recipes: vec![train], labels: task.used, splits };
        task.at_once = workload.at_once(&task, memory)?;
        Ok(Self { task, train, settings })
    }

    /// Writes the truth and a shard's splits.
    fn run(&self, shard: Shard, writer: &mut Writer) -> Result<(Truth, HeldOutSummary)> {
        let task = &self.task;
        notices::describe(task, self.train);
        let splitter = Splitter::new(task, self.settings)?;
        let truth = Truth::of(task);
        write_truth(&truth, writer)?;

        let numbers: Vec<usize> = shard.of(splitter.count()).collect();
        let bar = progress("splits", Some(numbers.len()));
        let finish = |&number: &usize| self.finish(&splitter, number).inspect(|_| bar.inc(1));
        let mut unconverged = 0;
        let mut missed_precisions = Vec::new();
        for some in numbers.chunks(SPLITS_IN_HAND * task.at_once.splits) {
            for split in map_at_once(some, task.at_once.splits, finish)? {
                for (section, block) in &split.blocks {
                    writer.push(section, block)?;
                }
                unconverged += split.unconverged;
                missed_precisions.extend(split.missed_precision);
            }
        }
        drop(bar);
        self.describe(numbers.len(), unconverged, &missed_precisions);
        Ok((truth, self.summary(&splitter)?))
    }

    fn finish(&self, splitter: &Splitter, number: usize) -> Result<FinishedSplit> {
        let split = splitter.split(number)?;
        let sides = split.sides(&self.task, self.train);
        let validation = SplitValidation::new(&self.task, split, &[self.train])?;
        let decisions = validation.decide(&[0])?.remove(0);
        if decisions.features == 0 {
            return Err(Error::NoTermLeft);
        }
        Ok(FinishedSplit {
            unconverged: decisions.unconverged,
            missed_precision: notices::missed_precision(decisions.review.as_ref(), self.train),
            blocks: split_blocks(decisions, &sides),
        })
    }

    fn describe(&self, splits: usize, unconverged: usize, missed_precisions: &[f64]) {
        let labels = self.task.used;
        notices::warn_unconverged(unconverged, splits * labels, self.train);
        if let Some(best) = missed_precisions.iter().copied().reduce(f64::min) {
            let consequence = format!(
                "{} of {splits} splits give no label; in the weakest split the best precision was {best}",
                missed_precisions.len()
            );
            notices::warn_of_missed_precision(best, &consequence, self.train);
        }
        let documents = self.task.documents.len();
        log::info!("validated {labels} labels on {documents} documents in {splits} splits");
    }

    fn summary(&self, splitter: &Splitter) -> Result<HeldOutSummary> {
        Ok(HeldOutSummary {
            documents: self.task.documents.len(),
            unlabelled: self.task.counts.catalogue.unlabelled(),
            labels: self.task.used,
            splits: splitter.count(),
            copies: Some(CopyCounts::of(splitter)?),
        })
    }

    fn provenance(&self) -> Provenance {
        let provenance = self.task.counts.artifact.as_input("counts");
        provenance.with_settings("train", self.train).with_settings("validate", self.settings)
    }
}
