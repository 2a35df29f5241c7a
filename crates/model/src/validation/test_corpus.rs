//! Deciding a labelled corpus with a finished model.

use foldhash::HashSet;
use lexcat_annotation::Tags;
use lexcat_artifact::{Block, Provenance, map_in_order};
use lexcat_corpus::{Corpus, LabelFinder, text_digest};
use serde::Serialize;

use super::decisions::{SplitDecisions, TOP, Truth};
use crate::error::{Error, Result};
use crate::model::Model;
use crate::prediction::outcome::Prediction;
use crate::prediction::pool::PredictorPool;
use crate::prediction::predictor::{NewText, Predictor};
use crate::stored::model::trained_on;

/// What became of a test corpus's documents.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct TestCounts {
    pub unlabelled: usize,
    /// Left out: the model was trained on the same id and text.
    pub trained_on: usize,
    /// Kept: the model was trained on the text under another id.
    pub training_text_under_another_id: usize,
}

pub struct TestDecisions {
    pub truth: Truth,
    pub decisions: SplitDecisions,
    pub counts: TestCounts,
    pub provenance: Provenance,
}

/// `tags` are needed for a model on tagged words, unless it has a learned tagger.
pub fn test(model: &Model, corpus: &Corpus, tags: Option<&Tags>) -> Result<TestDecisions> {
    let predictors = PredictorPool::new(model, tags)?;
    let truth = truth_of(corpus, model);
    let (documents, counts) = scored_documents(corpus, model)?;
    model.warn_of_other_texts(&corpus.summary.texts_from, corpus.summary.language.as_deref());

    let mut scores = Vec::with_capacity(documents.len());
    let test = CorpusTest { model, corpus, truth: &truth, documents: &documents };
    let decide = |block| predictors.lend(|predictor| test.decide_block(block, predictor));
    let mut by_passages = Vec::new();
    map_in_order(0..corpus.blocks(), decide, |predictions| {
        for prediction in predictions {
            if prediction.is_by_passages {
                by_passages.push(documents[scores.len()]);
            }
            scores.push(prediction.scores);
        }
        Ok(())
    })?;

    let ids: Vec<&String> = documents.iter().map(|&at| &truth.ids[at as usize]).collect();
    let mut training_sizes = model.label_sizes.clone();
    training_sizes.resize(truth.labels.len(), 0);
    let decisions = SplitDecisions {
        digest: Block::encode(&ids).digest(),
        training_documents: model.summary.documents,
        training_sizes,
        features: model.summary.features,
        terms_per_document: model.summary.terms_per_document,
        unconverged: model.summary.unconverged,
        chosen: model.summary.chosen.to_string(),
        review: model.review_rule().cloned(),
        documents,
        scores,
        by_passages,
    };
    let provenance = model.as_input().with_input("test corpus", corpus.artifact.digest);
    Ok(TestDecisions { truth, decisions, counts, provenance })
}

/// The corpus's labels join the model's by their ids or spellings. The others follow those, unless
/// the model is about some labels only, or they are outside the corpus's vocabulary.
fn truth_of(corpus: &Corpus, model: &Model) -> Truth {
    let catalogue = &corpus.catalogue;
    let mut truth = Truth { labels: model.labels.clone(), ..Truth::with_sources_of(catalogue) };
    let known = LabelFinder::new(&model.labels, model.concepts.as_ref());
    let mut numbers = Vec::new();
    for (label, name) in (0..).zip(&catalogue.labels) {
        let mut number = known.find(catalogue.id_or_name(label)).or_else(|| known.find(name));
        if number.is_none() && !model.settings.limits_labels() && !catalogue.is_outside(label) {
            number = Some(truth.labels.len() as u32);
            truth.labels.push(name.clone());
        }
        numbers.push(number);
    }
    for document in &corpus.catalogue.documents {
        let labels = document.label_list().iter().filter_map(|&label| numbers[label as usize]);
        let mut labels: Vec<u32> = labels.collect();
        labels.sort_unstable();
        labels.dedup();
        truth.ids.push(document.id.clone());
        truth.true_labels.push(labels);
    }
    if model.settings.skip_unrefined {
        truth.unrefined_parents = model.parents.clone();
    }
    truth
}

/// Those that are labelled and were not trained on.
fn scored_documents(corpus: &Corpus, model: &Model) -> Result<(Vec<u32>, TestCounts)> {
    let training: HashSet<(u128, u128)> =
        trained_on(model)?.iter().map(|it| (it.text, it.id)).collect();
    let training_texts: HashSet<u128> = training.iter().map(|&(text, _)| text).collect();
    let mut counts = TestCounts::default();
    let mut scored = Vec::new();
    for (number, document) in (0..).zip(&corpus.catalogue.documents) {
        if !corpus.catalogue.is_labelled(document) {
            counts.unlabelled += 1;
        } else if training.contains(&(document.text_digest, text_digest(&document.id))) {
            counts.trained_on += 1;
        } else {
            counts.training_text_under_another_id +=
                usize::from(training_texts.contains(&document.text_digest));
            scored.push(number);
        }
    }
    if scored.is_empty() {
        return Err(Error::NothingToScore {
            corpus: corpus.artifact.name.clone(),
            unlabelled: counts.unlabelled,
            trained_on: counts.trained_on,
        });
    }
    Ok((scored, counts))
}

struct CorpusTest<'a> {
    model: &'a Model,
    corpus: &'a Corpus,
    truth: &'a Truth,
    documents: &'a [u32],
}

impl CorpusTest<'_> {
    fn decide_block<'m>(
        &self,
        block: usize,
        predictor: &mut Predictor<'m>,
    ) -> Result<Vec<Prediction<'m>>> {
        predictor.set_top(TOP);
        let mut buffer = Vec::new();
        let mut predictions = Vec::new();
        for (at, text) in self.corpus.block_range(block).zip(self.corpus.texts(block, &mut buffer)?)
        {
            if self.documents.binary_search(&(at as u32)).is_err() {
                continue;
            }
            let true_labels = &self.truth.true_labels[at];
            let learned =
                true_labels.partition_point(|&label| (label as usize) < self.model.labels.len());
            let document = &self.corpus.catalogue.documents[at];
            let text = NewText {
                id: &document.id,
                text: text.text,
                sections: &text.sections,
                group: self.corpus.catalogue.group_name(document),
                year: document.date.map(|date| date.year()),
            };
            predictions.push(predictor.predict_with(text, &true_labels[..learned])?);
        }
        Ok(predictions)
    }
}
