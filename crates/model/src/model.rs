//! The model artifact: the whole path from raw text to labels.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::Result;
use lexcat_annotation::Tagger;
use lexcat_artifact::{Artifact, Block, Kind, Provenance, Writer};
use lexcat_corpus::{TextField, language, text_digest};
use lexcat_features::{Analysis, Family, Space, Terms, Vocabulary, Weigher, WordColumns};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::classifier::{Classifier, Rule};
use crate::fit::Choice;
use crate::linear::{Linear, Solved};
use crate::{PrecisionCurve, Task, TrainSettings};

const LABELS: &str = "labels";
const TERMS: &str = "terms";
const WEIGHER: &str = "weigher";
const RULE: &str = "rule";
const TRAINED_ON: &str = "trained on";

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Summary {
    pub documents: usize,
    pub labels: usize,
    pub language: Option<String>,
    pub texts_from: BTreeMap<TextField, usize>,
    pub chosen: Choice,
    pub columns: usize,
    /// The columns that one label may use.
    pub features: usize,
    pub terms_per_document: [f64; 2],
    pub calibrated: bool,
    pub weights: usize,
    pub unconverged: usize,
}

pub(crate) fn write_all_but_weights(
    writer: &mut Writer,
    task: &Task,
    space: &Space,
    rule: &Rule,
    choice: &Choice,
    features: usize,
) -> Result<Summary> {
    let counts = task.counts;
    counts.analysis.write(writer)?;
    Tagger::copy(&counts.artifact, writer)?;
    writer.push(
        LABELS,
        &Block::encode(&(&task.labels, task.label_sizes(&task.documents), &task.parents)),
    )?;
    space
        .terms(counts)?
        .iter()
        .try_for_each(|(_, terms)| writer.push(TERMS, &Block::encode(terms)))?;
    writer.push(WEIGHER, &Block::encode(&space.weigher))?;
    writer.push(RULE, &Block::encode(rule))?;
    let documents =
        || task.documents.iter().map(|&document| &counts.catalogue.documents[document as usize]);
    // Digests tell a test document that was trained on, without giving away ids or texts.
    let trained_on: Vec<(u128, u128)> =
        documents().map(|document| (document.text_digest, text_digest(&document.id))).collect();
    writer.push(TRAINED_ON, &Block::encode(&trained_on))?;
    let mut texts_from = BTreeMap::new();
    documents().for_each(|document| *texts_from.entry(document.field).or_default() += 1);
    Ok(Summary {
        documents: task.documents.len(),
        labels: task.labels.len(),
        language: counts.summary.language.clone(),
        texts_from,
        chosen: choice.clone(),
        columns: space.columns(),
        features,
        terms_per_document: space.terms_per_document(),
        calibrated: rule.curve().is_some(),
        weights: 0,
        unconverged: 0,
    })
}

pub(crate) fn finish(
    mut writer: Writer,
    labels: Vec<Solved>,
    provenance: &Provenance,
    mut summary: Summary,
) -> Result<()> {
    summary.weights = labels.iter().map(|label| label.weights.len()).sum();
    summary.unconverged = labels.iter().filter(|label| !label.converged).count();
    let linear = Linear::new(summary.columns, &labels);
    drop(labels);
    linear.write(&mut writer)?;
    writer.finish(provenance, &summary)
}

pub struct Model {
    pub artifact: Artifact,
    pub summary: Summary,
    pub labels: Vec<String>,
    /// How many training documents carry each label.
    pub label_sizes: Vec<u32>,
    /// Child and parent.
    pub parents: Vec<(u32, u32)>,
    pub analysis: Analysis,
    /// One for each family. Their terms, end to end, are the columns.
    pub(crate) vocabularies: Vec<Vocabulary>,
    pub weigher: Weigher,
    pub(crate) classifier: Classifier,
}

impl Model {
    pub fn open(path: &Path) -> Result<Self> {
        let artifact = Artifact::open(path, Kind::Model)?;
        let vocabulary = |family| artifact.get::<Terms>(TERMS, family).map(Vocabulary::new);
        let (linear, vocabularies) = rayon::join(
            || Linear::read(&artifact),
            || (0..artifact.blocks(TERMS)).into_par_iter().map(vocabulary).collect::<Result<_>>(),
        );
        let (labels, label_sizes, parents) = artifact.get(LABELS, 0)?;
        let summary: Summary = artifact.summary()?;
        let settings: TrainSettings = artifact.settings("train")?;
        let vocabularies: Vec<Vocabulary> = vocabularies?;
        let terms = vocabularies.iter().map(|vocabulary| &vocabulary.terms);
        let word_columns = WordColumns::new(summary.chosen.terms.iter().copied().zip(terms));
        Ok(Self {
            summary,
            labels,
            label_sizes,
            parents,
            analysis: Analysis::read(&artifact)?,
            vocabularies,
            weigher: artifact.get(WEIGHER, 0)?,
            classifier: Classifier::new(linear?, artifact.get(RULE, 0)?, word_columns, &settings),
            artifact,
        })
    }

    pub fn families(&self) -> &[Family] {
        &self.summary.chosen.terms
    }

    /// Each column's family and term.
    pub fn terms(&self) -> impl Iterator<Item = (Family, &str)> {
        let families = self.families().iter().zip(&self.vocabularies);
        families.flat_map(|(&family, vocabulary)| {
            (0..vocabulary.len()).map(move |term| (family, vocabulary.terms.get(term)))
        })
    }

    /// The labels that have a weight in a column.
    pub fn weights(&self, column: usize) -> Vec<(u32, f32)> {
        self.classifier.linear.weights.column(column)
    }

    pub fn intercepts(&self) -> &[f32] {
        &self.classifier.linear.intercepts
    }

    /// For each label, the words and phrases of the greatest weight.
    pub fn top_terms(&self, count: usize) -> Vec<Vec<(&str, f32)>> {
        let has_words = self.families().iter().any(|&family| family != Family::Characters);
        let mut top = vec![Vec::<(&str, f32)>::new(); self.labels.len()];
        for (column, (_, term)) in self
            .terms()
            .enumerate()
            .filter(|(_, (family, _))| *family != Family::Characters || !has_words)
        {
            for (label, weight) in self.weights(column) {
                let best = &mut top[label as usize];
                let place = best.partition_point(|other| other.1 >= weight);
                if weight > 0.0
                    && place < count
                    && best[..place].iter().all(|other| other.0 != term)
                {
                    best.retain(|other| other.0 != term);
                    best.insert(place, (term, weight));
                    best.truncate(count);
                }
            }
        }
        top
    }

    /// Present if scores are probabilities.
    pub fn precision_curve(&self) -> Option<&PrecisionCurve> {
        self.classifier.rule.curve()
    }

    /// The digests of each training document's text and id.
    pub(crate) fn trained_on(&self) -> Result<Vec<(u128, u128)>> {
        self.artifact.get(TRAINED_ON, 0)
    }

    /// Warns if some texts are of another kind or in another language than the training texts.
    pub fn warn_of_other_texts(&self, texts_from: &BTreeMap<TextField, usize>, code: Option<&str>) {
        if let Some((trained, met)) =
            self.summary.language.as_deref().zip(code).filter(|(trained, met)| trained != met)
        {
            log::warn!(
                "the model was trained on {} texts, and these seem {}; its scores then mean nothing, so use a model for their language",
                language::name(trained),
                language::name(met)
            );
        }
        let usual = |counts: &BTreeMap<TextField, usize>| {
            counts.iter().max_by_key(|(_, count)| **count).map(|(field, _)| *field)
        };
        let (Some(trained), all) =
            (usual(&self.summary.texts_from), texts_from.values().sum::<usize>())
        else {
            return;
        };
        for (field, count) in texts_from.iter().filter(|(field, _)| {
            !self.summary.texts_from.contains_key(field)
                || usual(texts_from).is_some_and(|usual| usual == **field && usual != trained)
        }) {
            log::warn!(
                "the model was trained on the {} of documents, but {count} of these {all} texts are the {}; expect worse labels, or choose alike with ingest.text",
                trained.name(),
                field.name()
            );
        }
    }
}
