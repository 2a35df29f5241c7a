//! Validating a recipe on all its splits, whole or in shards.

use std::path::Path;

use lexcat_artifact::{
    Artifact, Block, Kind, Provenance, Save, Shard, ShardOf, Storage, Writer, progress,
};
use lexcat_features::Counts;
use lexcat_output::Output;
use serde::{Deserialize, Serialize};

use super::decisions::{SplitDecisions, Truth};
use super::split_validation::SplitValidation;
use super::splitter::Splitter;
use crate::budget::{MemoryBudget, map_at_once};
use crate::error::{Error, Result};
use crate::notices;
use crate::settings::{TrainSettings, ValidateSettings};
use crate::stored::decisions::{SPLITS, TRUTH, read_split, read_truth, split_block, truth_block};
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
    let validation = Validation::new(counts, train, settings, memory)?;
    let mut writer = Writer::new(storage, Kind::HeldOut)?;
    let truth = validation.run(Shard::WHOLE, &mut writer)?;
    let summary = validation.summary();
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
    let validation = Validation::new(counts, train, settings, memory)?;
    let mut writer = Writer::new(storage, Kind::Shard)?;
    validation.run(shard, &mut writer)?;
    let summary = ShardOf { stage: "validate".into(), shard, job: validation.summary() };
    Ok(writer.finish(&validation.provenance(), &summary)?)
}

/// What [`validate`] gives, from all shards in their order.
pub fn merge_validation_shards(shards: &[Artifact], storage: &Storage) -> Result<HeldOut> {
    let first = shards.first().ok_or(lexcat_artifact::Error::NoShards)?;
    let mut writer = Writer::new(storage, Kind::HeldOut)?;
    writer.copy_from(first, |section| section == TRUTH)?;
    for shard in shards {
        writer.copy_from(shard, |section| section == SPLITS)?;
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
    block: Block,
    unconverged: usize,
    /// The best precision, if the recipe aims at a higher one.
    missed_precision: Option<f64>,
}

impl<'a> Validation<'a> {
    fn new(
        counts: &'a Counts,
        train: &'a TrainSettings,
        settings: &'a ValidateSettings,
        memory: MemoryBudget,
    ) -> Result<Self> {
        let mut task = Task::new(counts, train)?;
        let workload =
            Workload { recipes: vec![train], labels: task.labels.len(), splits: settings.count() };
        task.at_once = workload.at_once(&task, memory)?;
        Ok(Self { task, train, settings })
    }

    /// Writes the truth and a shard's splits.
    fn run(&self, shard: Shard, writer: &mut Writer) -> Result<Truth> {
        let task = &self.task;
        notices::describe(task, self.train);
        let splitter = Splitter::new(task, self.settings)?;
        let truth = Truth::of(task);
        writer.push(TRUTH, &truth_block(&truth))?;

        let numbers: Vec<usize> = shard.of(splitter.count()).collect();
        let bar = progress("splits", Some(numbers.len()));
        let finish = |&number: &usize| self.finish(&splitter, number).inspect(|_| bar.inc(1));
        let mut unconverged = 0;
        let mut missed_precisions = Vec::new();
        for some in numbers.chunks(SPLITS_IN_HAND * task.at_once.splits) {
            for split in map_at_once(some, task.at_once.splits, finish)? {
                writer.push(SPLITS, &split.block)?;
                unconverged += split.unconverged;
                missed_precisions.extend(split.missed_precision);
            }
        }
        drop(bar);
        self.describe(numbers.len(), unconverged, &missed_precisions);
        Ok(truth)
    }

    fn finish(&self, splitter: &Splitter, number: usize) -> Result<FinishedSplit> {
        let validation = SplitValidation::new(&self.task, splitter.split(number)?, &[self.train])?;
        let decisions = validation.decide(&[0])?.remove(0);
        if decisions.features == 0 {
            return Err(Error::NoTermLeft);
        }
        Ok(FinishedSplit {
            unconverged: decisions.unconverged,
            missed_precision: notices::missed_precision(decisions.curve.as_ref(), self.train),
            block: split_block(decisions),
        })
    }

    fn describe(&self, splits: usize, unconverged: usize, missed_precisions: &[f64]) {
        let labels = self.task.labels.len();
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

    fn summary(&self) -> HeldOutSummary {
        HeldOutSummary {
            documents: self.task.documents.len(),
            unlabelled: self.task.counts.catalogue.unlabelled(),
            labels: self.task.labels.len(),
            splits: self.settings.count(),
        }
    }

    fn provenance(&self) -> Provenance {
        let provenance = self.task.counts.artifact.as_input("counts");
        provenance.with_settings("train", self.train).with_settings("validate", self.settings)
    }
}
