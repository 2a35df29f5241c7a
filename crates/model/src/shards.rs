//! Training in shards of labels. Each fits only its own SVMs, and merging calibrates once.

use std::cmp::Reverse;

use lexcat_artifact::{Artifact, Shard, ShardOf, Storage};
use lexcat_features::Counts;
use lexcat_svm::LANES;

use crate::budget::MemoryBudget;
use crate::error::Result;
use crate::learning::{fit_some_labels, learn_from_fitted};
use crate::model::Model;
use crate::settings::TrainSettings;
use crate::stored::model::read_in_shard;
use crate::stored::shard::{LabelShard, TrainJob, weights_in_order};
use crate::svms::linear::LabelWeights;
use crate::svms::plan::Plan;
use crate::svms::probes::FoldScores;
use crate::task::Task;
use crate::training::{into_model, provenance, start};
use crate::workload::Workload;

impl Model {
    /// Fits one part of the labels, for [`Self::from_shards`] to join with the others.
    pub fn fit_shard(
        counts: &Counts,
        settings: &TrainSettings,
        memory: MemoryBudget,
        shard: Shard,
        storage: &Storage,
    ) -> Result<Artifact> {
        let mut task = Task::for_model(counts, settings)?;
        let labels = labels_of_shard(&task, shard);
        task.at_once = Workload::one_fit(settings, labels.len()).at_once(&task, memory)?;
        let chosen = start(&task, settings)?;
        let mut own = LabelShard::default();
        if !labels.is_empty() {
            let fitted = fit_some_labels(&task, Plan { settings, choice: &chosen }, &labels)?;
            own = LabelShard { labels, weights: fitted.labels, fold_scores: fitted.fold_scores };
        }
        log::info!("trained {} of {} labels", own.labels.len(), task.used);
        let job = TrainJob { counts: counts.summary.clone(), chosen };
        let job = ShardOf { stage: "train".into(), shard, job };
        own.write(counts, job, &provenance(counts, settings), storage)
    }

    /// The model that [`Self::fit`] gives, from all shards in their order.
    pub fn from_shards(mut shards: Vec<Artifact>) -> Result<Self> {
        if shards.is_empty() {
            return Err(lexcat_artifact::Error::NoShards.into());
        }
        if let Some(weights) = weights_in_order(&shards)? {
            return Ok(read_in_shard(shards.swap_remove(0), &weights)?);
        }
        let parts = shards.iter().map(LabelShard::read).collect::<Result<Vec<_>>>()?;
        let first = shards.swap_remove(0);
        let TrainJob { counts, chosen } = first.summary::<ShardOf<TrainJob>>()?.job;
        let settings: TrainSettings = first.settings("train")?;
        let provenance = first.provenance.clone();
        let counts = Counts::within(first, counts)?;

        let task = Task::for_model(&counts, &settings)?;
        let plan = Plan { settings: &settings, choice: &chosen };
        let (labels, fold_scores) = join(parts, task.used);
        let learned = learn_from_fitted(&task, plan, labels, fold_scores)?;
        into_model(&task, plan, learned, provenance)
    }
}

/// The solver takes as long for one label as for sixteen of its size, so such groups are dealt whole.
/// Sorted.
fn labels_of_shard(task: &Task, shard: Shard) -> Vec<u32> {
    let sizes = task.label_sizes(&task.documents);
    let mut all = task.used_labels();
    all.sort_by_key(|&label| Reverse(sizes[label as usize]));
    let own = all.chunks(LANES).enumerate().filter(|&(group, _)| shard.is_dealt(group));
    let mut labels: Vec<u32> = own.flat_map(|(_, labels)| labels).copied().collect();
    labels.sort_unstable();
    labels
}

/// The best scores of all labels are among the best of each shard. The others do no harm.
fn join(parts: Vec<LabelShard>, labels: usize) -> (Vec<LabelWeights>, FoldScores) {
    let mut weights = vec![LabelWeights::never(); labels];
    let mut fold_scores = FoldScores::new();
    for part in parts {
        for (label, own) in part.labels.into_iter().zip(part.weights) {
            weights[label as usize] = own;
        }
        if fold_scores.is_empty() {
            fold_scores = part.fold_scores;
            continue;
        }
        let more = part.fold_scores.into_iter().flatten();
        for (scores, more) in fold_scores.iter_mut().flatten().zip(more) {
            scores.extend(more);
        }
    }
    (weights, fold_scores)
}
