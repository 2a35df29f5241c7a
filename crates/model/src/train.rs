//! The train stage: a model from all documents, whole or in shards of labels.

use std::path::Path;

use anyhow::{Result, ensure};
use lexcat_artifact::{Artifact, Block, Kind, Shard, ShardOf, Writer};
use lexcat_features::{Counts, SpaceSettings};

use crate::classifier::Rule;
use crate::fit::{Plan, fit};
use crate::linear::Solved;
use crate::tuning::{first_choice, tune};
use crate::{Summary, Task, TrainSettings, model, notices};

pub(crate) const NO_TERM_LEFT: &str = "no term is left to train on; add documents, set train.min_word_documents=1 to learn words that only one document has, lower train.threshold, or drop fewer words in [vectorize]";
const SOLVED: &str = "solved";

pub fn train(
    counts: &Counts,
    settings: &TrainSettings,
    shard: Option<Shard>,
    output: &Path,
) -> Result<()> {
    let task = Task::new(counts, settings)?;
    task.describe();
    notices::describe_rules(&task, settings);
    notices::warn_of_embedded_tagger(&task, settings);
    let mut writer =
        Some(Writer::create(output, if shard.is_some() { Kind::Shard } else { Kind::Model })?);
    let tuned = tune(&task, &task.documents, settings)?;
    if settings.has_choices() {
        log::info!("chose {}", tuned.choice);
    }
    let curve = tuned.calibration.as_ref().map(|calibration| &calibration.curve);
    if let Some(best) = notices::missed_precision(curve, settings) {
        let consequence = format!("the model gives no label; the best precision was {best}");
        notices::warn_of_missed_precision(best, &consequence, settings);
    }
    let labels: Vec<u32> =
        shard.unwrap_or(Shard::WHOLE).of(task.labels.len()).map(|label| label as u32).collect();
    fit(
        &task,
        &task.documents,
        &[Plan { settings, choice: &tuned.choice }],
        &labels,
        |space, mut fitted| {
            let (fitted, mut writer) =
                (fitted.remove(0), writer.take().expect("one plan is one group"));
            ensure!(fitted.features > 0, NO_TERM_LEFT);
            let rule =
                Rule::new(&task, &task.documents, &space, settings, tuned.calibration.as_ref());
            let summary = model::write_all_but_weights(
                &mut writer,
                &task,
                &space,
                &rule,
                &tuned.choice,
                fitted.features,
            )?;
            let provenance = counts.artifact.as_input("counts").with_settings("train", settings);
            notices::warn_unconverged(
                fitted.labels.iter().filter(|label| !label.converged).count(),
                labels.len(),
                settings,
            );
            log::info!(
                "trained {} labels on {} documents with {} features",
                labels.len(),
                summary.documents,
                summary.features
            );
            match shard {
                Some(shard) => {
                    writer.push(SOLVED, &Block::encode(&fitted.labels))?;
                    writer.finish(
                        &provenance,
                        &ShardOf { stage: "train".into(), shard, job: summary },
                    )
                }
                None => model::finish(writer, fitted.labels, &provenance, summary),
            }
        },
    )
}

pub fn merge_model_shards(shards: &[Artifact], output: &Path) -> Result<()> {
    let mut writer = Writer::create(output, Kind::Model)?;
    shards[0].copy_to(&mut writer, |section| section != SOLVED)?;
    let labels = shards
        .iter()
        .map(|shard| shard.get::<Vec<Solved>>(SOLVED, 0))
        .collect::<Result<Vec<_>>>()?;
    model::finish(
        writer,
        labels.concat(),
        &shards[0].provenance,
        shards[0].summary::<ShardOf<Summary>>()?.job,
    )
}

/// The vectors that a recipe trains on, where it leaves nothing to tuning.
pub fn space_settings(task: &Task, settings: &TrainSettings) -> SpaceSettings {
    Plan { settings, choice: &first_choice(task, &task.documents, settings) }
        .space_settings(task, &task.documents)
}
