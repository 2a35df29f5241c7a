//! Validation, and the artifact of held-out decisions.

use std::path::Path;

use anyhow::{Result, ensure};
use bincode::{Decode, Encode};
use lexcat_artifact::{Artifact, Block, Digest, Kind, Shard, ShardOf, Writer, progress};
use lexcat_features::Counts;
use serde::{Deserialize, Serialize};

use crate::budget::at_once;
use crate::calibration::Evidence;
use crate::classifier::{Classifier, Rule};
use crate::fit::{Plan, fit};
use crate::linear::Linear;
use crate::notices;
use crate::train::NO_TERM_LEFT;
use crate::tuning::tune;
use crate::{
    PrecisionCurve, Scored, Split, Splitter, Task, TrainSettings, ValidateSettings,
    map_within_budget,
};

const TRUTH: &str = "truth";
const SPLITS: &str = "splits";
/// Scores are kept for this many best labels, besides the true and the predicted ones.
pub const TOP: usize = 5;

/// The documents that decisions are about.
#[derive(Clone, Default, Encode, Decode)]
pub struct Truth {
    pub labels: Vec<String>,
    pub ids: Vec<String>,
    pub given: Vec<Vec<u32>>,
    /// Child and parent, if a document with only the parent is not scored on the child.
    pub unrefined_parents: Vec<(u32, u32)>,
}

/// One split's decisions.
#[derive(Encode, Decode)]
pub struct Decided {
    pub digest: Digest,
    pub training_documents: usize,
    /// How many training documents carry each label.
    pub training_sizes: Vec<u32>,
    pub features: usize,
    /// The mean number of terms in a training document: all, and distinct.
    pub terms_per_document: [f64; 2],
    pub unconverged: usize,
    pub chosen: String,
    /// Present if the scores are probabilities.
    pub curve: Option<PrecisionCurve>,
    /// The test documents, by their place in the [`Truth`], and their scores, best first.
    pub documents: Vec<u32>,
    pub scores: Vec<Vec<Scored>>,
}

/// Trains under each recipe on one split and decides its test documents. `then` gets a recipe's
/// place and its decisions.
pub fn decide_split(
    task: &Task,
    split: &Split,
    recipes: &[&TrainSettings],
    mut then: impl FnMut(usize, Decided) -> Result<()>,
) -> Result<()> {
    let tuned = recipes
        .iter()
        .map(|settings| tune(task, &split.train, settings))
        .collect::<Result<Vec<_>>>()?;
    let plans: Vec<Plan> = recipes
        .iter()
        .zip(&tuned)
        .map(|(settings, tuned)| Plan { settings, choice: &tuned.choice })
        .collect();
    let labels: Vec<u32> = (0..task.labels.len() as u32).collect();
    let (digest, training_sizes) = (split.digest(task), task.label_sizes(&split.train));
    fit(task, &split.train, &plans, &labels, |space, fitted| {
        let (mut classifiers, mut decided) = (Vec::new(), Vec::new());
        for fitted in fitted {
            let rule = Rule::new(
                task,
                &split.train,
                &space,
                recipes[fitted.plan],
                tuned[fitted.plan].calibration.as_ref(),
            );
            let blank = Decided {
                digest,
                training_documents: split.train.len(),
                training_sizes: training_sizes.clone(),
                features: fitted.features,
                terms_per_document: space.terms_per_document(),
                unconverged: fitted.labels.iter().filter(|label| !label.converged).count(),
                chosen: tuned[fitted.plan].choice.to_string(),
                curve: rule.curve().cloned(),
                documents: split.test.clone(),
                scores: Vec::with_capacity(split.test.len()),
            };
            decided.push((fitted.plan, blank));
            let linear = Linear::new(space.columns(), &fitted.labels);
            let word_columns = space.word_columns(task.counts)?;
            classifiers.push(Classifier::new(linear, rule, word_columns, recipes[fitted.plan]));
        }
        let rows = space.map_vectors(
            task.counts,
            &split.test,
            Evidence::default,
            |evidence, document, row| {
                classifiers
                    .iter()
                    .map(|classifier| {
                        classifier.decide(row, TOP, task.labels_of(document), evidence)
                    })
                    .collect::<Vec<_>>()
            },
        )?;
        rows.into_iter().for_each(|row| {
            decided
                .iter_mut()
                .zip(row)
                .for_each(|((_, decided), scores)| decided.scores.push(scores))
        });
        decided.into_iter().try_for_each(|(plan, decided)| then(plan, decided))
    })
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Summary {
    pub documents: usize,
    pub unlabelled: usize,
    pub labels: usize,
    pub splits: usize,
}

/// Writes the decisions of every split, or of a shard's splits.
pub fn validate(
    counts: &Counts,
    train: &TrainSettings,
    settings: &ValidateSettings,
    shard: Option<Shard>,
    output: &Path,
) -> Result<()> {
    let task = Task::new(counts, train)?;
    task.describe();
    notices::describe_rules(&task, train);
    let splitter = Splitter::new(&task, settings)?;
    let mut writer =
        Writer::create(output, if shard.is_some() { Kind::Shard } else { Kind::HeldOut })?;
    writer.push(TRUTH, &Block::encode(&task.truth()))?;
    let numbers: Vec<usize> = shard.unwrap_or(Shard::WHOLE).of(splitter.count()).collect();
    let bar = progress("splits", Some(numbers.len()));
    let work = |&number: &usize| {
        let mut blocks = Vec::new();
        decide_split(&task, &splitter.split(number)?, &[train], |_, decided| {
            ensure!(decided.features > 0, NO_TERM_LEFT);
            let missed = notices::missed_precision(decided.curve.as_ref(), train);
            blocks.push((Block::encode(&decided), decided.unconverged, missed));
            Ok(())
        })?;
        bar.inc(1);
        Ok(blocks)
    };
    let mut unconverged = 0;
    let mut missed_precisions = Vec::new();
    for numbers in numbers.chunks(8 * at_once(task.bytes())) {
        for (block, count, missed) in
            map_within_budget(numbers, task.bytes(), work)?.into_iter().flatten()
        {
            writer.push(SPLITS, &block)?;
            unconverged += count;
            missed_precisions.extend(missed);
        }
    }
    drop(bar);
    notices::warn_unconverged(unconverged, numbers.len() * task.labels.len(), train);
    if let Some(best) = missed_precisions.iter().copied().reduce(f64::min) {
        let consequence = format!(
            "{} of {} splits give no label; in the weakest split the best precision was {best}",
            missed_precisions.len(),
            numbers.len()
        );
        notices::warn_of_missed_precision(best, &consequence, train);
    }
    let summary = Summary {
        documents: task.documents.len(),
        unlabelled: counts.catalogue.unlabelled(),
        labels: task.labels.len(),
        splits: splitter.count(),
    };
    log::info!(
        "validated {} labels on {} documents in {} splits",
        summary.labels,
        summary.documents,
        numbers.len()
    );
    let provenance = counts
        .artifact
        .as_input("counts")
        .with_settings("train", train)
        .with_settings("validate", settings);
    match shard {
        Some(shard) => {
            writer.finish(&provenance, &ShardOf { stage: "validate".into(), shard, job: summary })
        }
        None => writer.finish(&provenance, &summary),
    }
}

pub fn merge_validation_shards(shards: &[Artifact], output: &Path) -> Result<()> {
    let mut writer = Writer::create(output, Kind::HeldOut)?;
    writer.push(TRUTH, &shards[0].block(TRUTH, 0)?)?;
    shards.iter().try_for_each(|shard| shard.copy_to(&mut writer, |section| section == SPLITS))?;
    writer.finish(&shards[0].provenance, &shards[0].summary::<ShardOf<Summary>>()?.job)
}

pub struct HeldOut {
    pub artifact: Artifact,
    pub summary: Summary,
    pub truth: Truth,
}

impl HeldOut {
    pub fn open(path: &Path) -> Result<Self> {
        let artifact = Artifact::open(path, Kind::HeldOut)?;
        Ok(Self { summary: artifact.summary()?, truth: artifact.get(TRUTH, 0)?, artifact })
    }

    pub fn split(&self, number: usize) -> Result<Decided> {
        self.artifact.get(SPLITS, number)
    }
}
