//! Fitting a model on all documents, whole or in shards of labels.

use std::collections::BTreeMap;

use lexcat_artifact::{Artifact, Shard, Storage};
use lexcat_corpus::text_digest;
use lexcat_features::{Counts, Space, SpaceSettings};

use crate::budget::MemoryBudget;
use crate::classifier::Classifier;
use crate::error::{Error, Result};
use crate::model::{ColumnTerms, DocumentDigests, EmbeddedTagger, Model, ModelSummary, TrainedOn};
use crate::settings::TrainSettings;
use crate::svms::fit::fit;
use crate::svms::linear::{LabelWeights, Linear};
use crate::svms::plan::Plan;
use crate::task::Task;
use crate::tuning::search::first_choice;
use crate::tuning::tune::Tuned;
use crate::{notices, stored};

impl Model {
    /// Learns from the labelled documents, on the threads of the current rayon pool.
    pub fn fit(counts: &Counts, settings: &TrainSettings, memory: MemoryBudget) -> Result<Self> {
        let task = Task::new(counts, settings, memory)?;
        let (model, weights) = fit_labels(&task, settings, Shard::WHOLE)?;
        Ok(model.with_weights(weights))
    }

    /// Fits one part of the labels, for [`Self::from_shards`] to join with the others.
    pub fn fit_shard(
        counts: &Counts,
        settings: &TrainSettings,
        memory: MemoryBudget,
        shard: Shard,
        storage: &Storage,
    ) -> Result<Artifact> {
        let task = Task::new(counts, settings, memory)?;
        let (model, weights) = fit_labels(&task, settings, shard)?;
        Ok(stored::model::write_shard(&model, &weights, shard, storage)?)
    }

    /// The model that [`Self::fit`] gives, from all shards in their order.
    pub fn from_shards(shards: Vec<Artifact>) -> Result<Self> {
        let (model, weights) = stored::model::read_shards(shards)?;
        Ok(model.with_weights(weights))
    }

    /// Completes a model whose labels have no weights yet.
    fn with_weights(mut self, labels: Vec<LabelWeights>) -> Self {
        self.summary.weights = labels.iter().map(|label| label.weights.len()).sum();
        self.summary.unconverged = labels.iter().filter(|label| !label.converged).count();
        self.classifier.linear = Linear::new(self.summary.columns, &labels);
        self
    }
}

/// A model without weights, which is the same for every shard, and the weights of this shard's labels.
fn fit_labels(
    task: &Task,
    settings: &TrainSettings,
    shard: Shard,
) -> Result<(Model, Vec<LabelWeights>)> {
    notices::describe(task, settings);
    notices::warn_of_embedded_tagger(task, settings);
    let tuned = Tuned::new(task, &task.documents, settings)?;
    if settings.has_choices() {
        log::info!("chose {}", tuned.choice);
    }
    if let Some(best) = notices::missed_precision(tuned.curve(), settings) {
        let consequence = format!("the model gives no label; the best precision was {best}");
        notices::warn_of_missed_precision(best, &consequence, settings);
    }

    let labels = &task.all_labels()[shard.of(task.labels.len())];
    let mut fit = fit(task, &task.documents, &[tuned.plan()], labels)?;
    let weights = fit.plans.remove(0);
    let features = weights.features;
    if features == 0 {
        return Err(Error::NoTermLeft);
    }
    notices::warn_unconverged(weights.unconverged(), labels.len(), settings);
    let documents = task.documents.len();
    log::info!("trained {} labels on {documents} documents with {features} features", labels.len());
    Ok((without_weights(task, &tuned, fit.space, features)?, weights.labels))
}

fn without_weights(task: &Task, tuned: &Tuned, space: Space, features: usize) -> Result<Model> {
    let counts = task.counts;
    let settings = tuned.plan().settings;
    let summary = summary(task, tuned, &space, features);
    let rule = tuned.rule(task, &task.documents, &space);
    let terms = space.terms(counts)?.into_iter().map(|(_, terms)| terms);
    let columns = ColumnTerms::unindexed(terms.collect());
    let word_columns = columns.word_columns(&tuned.choice.terms);
    let digests = |&document: &u32| {
        let document = task.document(document);
        DocumentDigests { text: document.text_digest, id: text_digest(&document.id) }
    };
    Ok(Model {
        name: "the model".into(),
        digest: None,
        provenance: counts.artifact.as_input("counts").with_settings("train", settings),
        settings: settings.clone(),
        summary,
        labels: task.labels.clone(),
        label_sizes: task.label_sizes(&task.documents),
        parents: task.parents.clone(),
        analysis: counts.analysis.clone(),
        weigher: space.weigher,
        columns,
        classifier: Classifier::new(Linear::empty(), rule, word_columns, settings),
        tagger: EmbeddedTagger::in_artifact(&counts.artifact)?,
        trained_on: TrainedOn::Digests(task.documents.iter().map(digests).collect()),
    })
}

fn summary(task: &Task, tuned: &Tuned, space: &Space, features: usize) -> ModelSummary {
    let mut texts_from = BTreeMap::new();
    for &document in &task.documents {
        *texts_from.entry(task.document(document).field).or_default() += 1;
    }
    ModelSummary {
        documents: task.documents.len(),
        labels: task.labels.len(),
        language: task.counts.summary.language.clone(),
        texts_from,
        chosen: tuned.choice.clone(),
        columns: space.columns(),
        features,
        terms_per_document: space.terms_per_document(),
        calibrated: tuned.curve().is_some(),
        weights: 0,
        unconverged: 0,
    }
}

/// The vectors that a recipe trains on, where it leaves nothing to tuning.
pub fn space_settings(task: &Task, settings: &TrainSettings) -> SpaceSettings {
    let choice = first_choice(task, &task.documents, settings);
    Plan { settings, choice: &choice }.space_settings(task, &task.documents)
}
