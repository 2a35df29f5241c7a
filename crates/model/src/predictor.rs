//! Applying a model to raw text.

use std::sync::Mutex;

use anyhow::{Result, ensure};
use foldhash::{HashMap, HashSet};
use lexcat_annotation::{Lookup, Tagged, Tags};
use lexcat_artifact::{Block, Digest, map_in_order};
use lexcat_corpus::{Corpus, Section, label_key, text_digest};
use lexcat_features::{Counter, Input};
use lexcat_svm::Entry;
use serde::Serialize;

use crate::calibration::Evidence;
use crate::explain::{Origins, Reason};
use crate::heldout::TOP;
use crate::{Decided, Model, Scored, TrainSettings, Truth};

/// A model with one thread's buffers.
pub struct Predictor<'a> {
    model: &'a Model,
    lookup: Option<Lookup<'a>>,
    counter: Counter<'a>,
    /// The first column of each family.
    offsets: Vec<u32>,
    evidence: Evidence,
    /// Of the latest document.
    row: Vec<Entry>,
    sections: Vec<Section>,
    tagged: Option<Tagged>,
}

impl<'a> Predictor<'a> {
    /// `tags` must be given if the model's terms need annotations.
    pub fn new(model: &'a Model, tags: Option<&'a Tags>) -> Self {
        let offsets = model.vocabularies.iter().scan(0, |next, vocabulary| {
            Some(std::mem::replace(next, *next + vocabulary.len() as u32))
        });
        Self {
            model,
            lookup: tags.map(Tags::lookup),
            counter: Counter::new(&model.analysis, model.families()),
            offsets: offsets.collect(),
            evidence: Evidence::default(),
            row: Vec::new(),
            sections: Vec::new(),
            tagged: None,
        }
    }

    /// Lends one of the predictors in `idle`, so that jobs reuse buffers and remembered words.
    pub fn lend<T>(
        idle: &Mutex<Vec<Self>>,
        model: &'a Model,
        tags: Option<&'a Tags>,
        work: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let held = idle.lock().expect("no holder panics").pop();
        let mut predictor = held.unwrap_or_else(|| Self::new(model, tags));
        let result = work(&mut predictor);
        idle.lock().expect("no holder panics").push(predictor);
        result
    }

    /// The predicted labels, the `top` best and those `asked` for, best first.
    pub fn decide(
        &mut self,
        id: &str,
        text: &str,
        sections: &[Section],
        top: usize,
        asked: &[u32],
    ) -> Result<Vec<Scored>> {
        ensure!(
            self.lookup.is_some() || self.model.analysis.tagger.is_none(),
            "the model needs annotations"
        );
        self.tagged = self.lookup.as_mut().map(|lookup| lookup.of(id, text)).transpose()?;
        sections.clone_into(&mut self.sections);
        self.counter.count(
            Input { text, sections, tagged: self.tagged.as_ref() },
            &self.model.vocabularies,
            &mut [],
        );
        self.row.clear();
        self.model.weigher.vector(&mut self.row, |family, row| {
            row.extend(self.counter.drain(family).map(|(term, count)| Entry {
                column: self.offsets[family] + term,
                value: count as f32,
            }));
        });
        Ok(self.model.classifier.decide(&self.row, top, asked, &mut self.evidence))
    }

    /// For each of `labels`, the `count` words of the latest document that speak most for it.
    pub fn explain<'t>(
        &mut self,
        text: &'t str,
        labels: &[u32],
        count: usize,
    ) -> Vec<Vec<Reason<'t>>> {
        let origins = self.origins(text);
        let linear = &self.model.classifier.linear;
        let scales = linear.row_scales(&self.row);
        let reasons = |&label: &u32| {
            let scale = scales.get(label as usize).copied().unwrap_or(1.0);
            let contribution =
                |entry: &Entry| linear.weights.value(entry.column, label) * entry.value * scale;
            let contributions: Vec<f32> = self.row.iter().map(contribution).collect();
            origins.best(&contributions, count)
        };
        labels.iter().map(reasons).collect()
    }

    /// Where each entry of the latest document's vector stands in its text.
    fn origins<'t>(&mut self, text: &'t str) -> Origins<'t> {
        let model = self.model;
        let entry_of_column: HashMap<u32, usize> =
            self.row.iter().enumerate().map(|(at, entry)| (entry.column, at)).collect();
        let mut origins = Origins::new(self.row.len());
        let input = Input { text, sections: &self.sections, tagged: self.tagged.as_ref() };
        self.counter.analyzer().trace(input, model.families(), |family, term, source| {
            let Some(term) = model.vocabularies[family].get(term) else { return };
            if let Some(&entry) = entry_of_column.get(&(self.offsets[family] + term)) {
                origins.add(entry, text.get(source).unwrap_or_default());
            }
        });
        origins
    }
}

/// What became of a test corpus's documents.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct TestCounts {
    pub unlabelled: usize,
    /// Left out: the model was trained on the same id and text.
    pub trained_on: usize,
    /// Kept: the model was trained on the text under another id.
    pub training_text_under_another_id: usize,
}

/// Decides a labelled corpus. Its labels join the model's by their keys; the others follow those.
pub fn test(
    model: &Model,
    corpus: &Corpus,
    tags: Option<&Tags>,
) -> Result<(Truth, Decided, TestCounts)> {
    let settings: TrainSettings = model.artifact.settings("train")?;
    let mut truth = Truth { labels: model.labels.clone(), ..Truth::default() };
    let known: HashMap<String, u32> =
        model.labels.iter().map(|label| label_key(label)).zip(0..).collect();
    let mut number = |name: &String| match known.get(&label_key(name)) {
        None if !settings.limits_labels() => {
            truth.labels.push(name.clone());
            Some(truth.labels.len() as u32 - 1)
        }
        found => found.copied(),
    };
    let numbers: Vec<Option<u32>> = corpus.catalogue.labels.iter().map(&mut number).collect();
    if settings.skip_unrefined {
        truth.unrefined_parents = model.parents.clone();
    }

    let trained_on: HashSet<(u128, u128)> = model.trained_on()?.into_iter().collect();
    let texts: HashSet<u128> = trained_on.iter().map(|(text, _)| *text).collect();
    let (mut counts, mut is_scored) = (TestCounts::default(), Vec::new());
    for document in &corpus.catalogue.documents {
        let is_known = trained_on.contains(&(document.text_digest, text_digest(&document.id)));
        match (&document.labels, is_known) {
            (None, _) => counts.unlabelled += 1,
            (_, true) => counts.trained_on += 1,
            _ => {
                counts.training_text_under_another_id +=
                    usize::from(texts.contains(&document.text_digest))
            }
        }
        is_scored.push(document.labels.is_some() && !is_known);
        let mut given: Vec<u32> =
            document.label_list().iter().filter_map(|&label| numbers[label as usize]).collect();
        given.sort_unstable();
        truth.ids.push(document.id.clone());
        truth.given.push(given);
    }
    let documents: Vec<u32> =
        (0..).zip(&is_scored).filter(|(_, is_scored)| **is_scored).map(|(at, _)| at).collect();
    ensure!(
        !documents.is_empty(),
        "{} has no document to score: {} are unlabelled and the model was trained on {}; test on other documents, or use lexcat-train --validate",
        corpus.artifact.path.display(),
        counts.unlabelled,
        counts.trained_on
    );
    model.warn_of_other_texts(&corpus.summary.texts_from, corpus.summary.language.as_deref());

    let (idle, mut scores) = (Mutex::default(), Vec::with_capacity(documents.len()));
    let work = |block: usize| {
        Predictor::lend(&idle, model, tags, |predictor| {
            let mut buffer = Vec::new();
            let texts = corpus
                .block_range(block)
                .zip(corpus.texts(block, &mut buffer)?)
                .filter(|(at, _)| is_scored[*at]);
            let known = |at: usize| {
                &truth.given[at][..truth.given[at]
                    .partition_point(|&label| (label as usize) < model.labels.len())]
            };
            texts
                .map(|(at, text)| {
                    predictor.decide(&truth.ids[at], text.text, &text.sections, TOP, known(at))
                })
                .collect::<Result<Vec<_>>>()
        })
    };
    map_in_order(0..corpus.blocks(), work, |more| {
        scores.extend(more);
        Ok(())
    })?;
    let mut training_sizes = model.label_sizes.clone();
    training_sizes.resize(truth.labels.len(), 0);
    let decided = Decided {
        digest: Digest::of(
            Block::encode(&documents.iter().map(|&at| &truth.ids[at as usize]).collect::<Vec<_>>())
                .bytes(),
        ),
        training_documents: model.summary.documents,
        training_sizes,
        features: model.summary.features,
        terms_per_document: model.summary.terms_per_document,
        unconverged: model.summary.unconverged,
        chosen: model.summary.chosen.to_string(),
        curve: model.precision_curve().cloned(),
        documents,
        scores,
    };
    Ok((truth, decided, counts))
}
