//! Whether a corpus can serve a study.

use lexcat_annotation::Annotations;
use lexcat_corpus::{Corpus, IngestSettings};
use lexcat_features::Suffix;
use lexcat_model::DocumentChoice;
use lexcat_recipe::Recipe;
use serde_json::json;

use super::study::Study;
use crate::error::{Error, Lack, Result};

/// One to train on, and one to test.
const FEWEST_SECTIONED: usize = 2;

impl Study {
    /// A study is given its corpus, so an `[ingest]` setting that the corpus lacks would do nothing.
    pub fn check_ingest_of(&self, corpus: &Corpus) -> Result<()> {
        let wanted = json!(self.conditions[0].recipe.ingest);
        let usual = json!(IngestSettings::default());
        let used = json!(corpus.artifact.settings::<IngestSettings>("ingest")?);
        for (key, value) in wanted.as_object().into_iter().flatten() {
            if *value != usual[key] && *value != used[key] {
                return Err(Error::OtherIngest {
                    file: self.source.name.clone(),
                    key: key.clone(),
                    value: Box::new(value.clone()),
                    corpus: corpus.artifact.name.clone(),
                });
            }
        }
        Ok(())
    }

    /// Refuses the experiments that the corpus cannot serve. Only an optional one may go.
    pub fn keep_possible(
        &mut self,
        corpus: &Corpus,
        annotations: Option<&Annotations>,
    ) -> Result<()> {
        let material = Material::of(corpus, annotations);
        if self.conditions.iter().any(|condition| needs_sections(&condition.recipe)) {
            self.notes.push(material.note_on_sections());
        }
        for experiment in std::mem::take(&mut self.experiments) {
            let lack = self.recipes_of(&experiment).find_map(|recipe| material.lack_for(recipe));
            let Some(lack) = lack else {
                self.experiments.push(experiment);
                continue;
            };
            self.conditions.retain(|condition| condition.experiment != experiment.name);
            let refusal = Error::RefusedExperiment { experiment: experiment.name, lack };
            if !experiment.optional || self.conditions.is_empty() {
                return Err(refusal);
            }
            log::warn!("{refusal}");
            self.notes.push(refusal.to_string());
        }
        Ok(())
    }
}

fn needs_sections(recipe: &Recipe) -> bool {
    recipe.vectorize.needs_sections() || recipe.train.documents == DocumentChoice::Sectioned
}

/// What a study has to work with.
struct Material<'a> {
    labelled: usize,
    /// How many of the labelled documents have marked sections.
    sectioned: usize,
    annotations: Option<&'a Annotations>,
}

impl<'a> Material<'a> {
    fn of(corpus: &Corpus, annotations: Option<&'a Annotations>) -> Self {
        let labelled =
            corpus.catalogue.documents.iter().filter(|document| document.labels.is_some());
        let sectioned = labelled.clone().filter(|document| document.has_sections);
        Self { labelled: labelled.count(), sectioned: sectioned.count(), annotations }
    }

    fn note_on_sections(&self) -> String {
        let Self { labelled, sectioned, .. } = *self;
        let percent = 100.0 * sectioned as f64 / labelled.max(1) as f64;
        format!(
            "{sectioned} of {labelled} labelled documents ({percent:.0}%) have marked sections."
        )
    }

    fn lack_for(&self, recipe: &Recipe) -> Option<Lack> {
        if needs_sections(recipe) && self.sectioned < FEWEST_SECTIONED {
            return Some(Lack::Sections);
        }
        let needs_chunks = recipe.vectorize.suffix == Suffix::Chunk;
        match self.annotations {
            None if recipe.vectorize.needs_annotations() => Some(Lack::Annotations),
            Some(given) if needs_chunks && !given.summary.has_chunks => Some(Lack::Chunks),
            _ => None,
        }
    }
}
