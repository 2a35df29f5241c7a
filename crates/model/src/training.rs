//! Fitting a model on all documents.

use std::collections::BTreeMap;

use lexcat_artifact::Provenance;
use lexcat_features::{Counts, Space, SpaceSettings};

use crate::budget::MemoryBudget;
use crate::classifier::Classifier;
use crate::error::{Error, Result};
use crate::learning::{Learned, TrainAndDev, learn};
use crate::model::{ColumnTerms, DocumentDigests, EmbeddedTagger, Model, ModelSummary, TrainedOn};
use crate::notices;
use crate::settings::TrainSettings;
use crate::svms::fit::PlanWeights;
use crate::svms::linear::Linear;
use crate::svms::plan::{Choice, Plan};
use crate::task::Task;
use crate::tuning::first_choice::first_choice;
use crate::tuning::search::choose;
use crate::workload::Workload;

impl Model {
    /// Learns from the labelled documents, on the threads of the current rayon pool.
    pub fn fit(counts: &Counts, settings: &TrainSettings, memory: MemoryBudget) -> Result<Self> {
        let mut task = Task::for_model(counts, settings)?;
        task.at_once = Workload::one_fit(settings, task.used).at_once(&task, memory)?;
        let choice = start(&task, settings)?;
        let plan = Plan { settings, choice: &choice };
        let learned = learn(&task, TrainAndDev::all_of(&task), &[plan])?;
        into_model(&task, plan, learned, provenance(counts, settings))
    }
}

/// Tells the user what is to be learned, and chooses how.
pub(crate) fn start(task: &Task, settings: &TrainSettings) -> Result<Choice> {
    notices::describe(task, settings);
    notices::warn_of_embedded_tagger(task, settings);
    let choice = choose(task, TrainAndDev::all_of(task), settings)?;
    if settings.has_choices() {
        log::info!("chose {choice}");
    }
    Ok(choice)
}

pub(crate) fn provenance(counts: &Counts, settings: &TrainSettings) -> Provenance {
    counts.artifact.as_input("counts").with_settings("train", settings)
}

/// `learned` is of this one plan, on all documents.
pub(crate) fn into_model(
    task: &Task,
    plan: Plan,
    learned: Learned,
    provenance: Provenance,
) -> Result<Model> {
    let Learned { space, mut plans } = learned;
    let (weights, rule) = plans.remove(0);
    if weights.features == 0 {
        return Err(Error::NoTermLeft);
    }
    let summary = summary(task, plan, &space, &weights);
    notices::describe_model(&summary, rule.review(), plan.settings);

    let linear = Linear::new(space.columns(), &weights.labels);
    drop(weights);
    let terms = space.terms(task.counts)?.into_iter().map(|(_, terms)| terms);
    let columns = ColumnTerms::unindexed(terms.collect());
    let word_columns = columns.word_columns(&plan.choice.terms);
    let digests = DocumentDigests::of_all(&task.counts.catalogue);
    let digests = task.documents.iter().map(|&document| digests[document as usize]);
    Ok(Model {
        name: "the model".into(),
        digest: None,
        provenance,
        settings: plan.settings.clone(),
        summary,
        labels: task.labels.clone(),
        concepts: task.concepts.clone(),
        label_sizes: task.label_sizes(&task.documents),
        parents: task.parents.clone(),
        analysis: task.counts.analysis.clone(),
        weigher: space.weigher,
        columns,
        classifier: Classifier::new(linear, rule, word_columns, plan.settings),
        tagger: EmbeddedTagger::in_artifact(&task.counts.artifact)?,
        trained_on: TrainedOn::Digests(digests.collect()),
    })
}

fn summary(task: &Task, plan: Plan, space: &Space, weights: &PlanWeights) -> ModelSummary {
    let mut texts_from = BTreeMap::new();
    for &document in &task.documents {
        *texts_from.entry(task.document(document).field).or_default() += 1;
    }
    let mut summary = ModelSummary {
        documents: task.documents.len(),
        labels: task.used,
        language: task.counts.summary.language.clone(),
        texts_from,
        chosen: plan.choice.clone(),
        columns: space.columns(),
        features: weights.features,
        terms_per_document: space.terms_per_document(),
        calibrated: plan.settings.calibrate,
        weights: 0,
        unconverged: 0,
    };
    summary.count_weights(&weights.labels);
    summary
}

/// The vectors that a recipe trains on, where it leaves nothing to tuning.
pub fn space_settings(task: &Task, documents: &[u32], settings: &TrainSettings) -> SpaceSettings {
    let choice = first_choice(task, documents, settings);
    Plan { settings, choice: &choice }.space_settings(task, documents)
}
