//! An archive's likely labelling mistakes, as a review queue.

use std::collections::BTreeMap;

use lexcat_artifact::map_in_order;
use lexcat_corpus::{Corpus, LabelFinder, Record};
use lexcat_evaluation::{DoubtedDocument, likely_mistakes};
use lexcat_model::{Explanation, HeldOut, LabelScore, Model, PredictorPool};

use super::files::ReviewFiles;
use super::item::EncodedItem;
use super::page::PageSubject;
use super::queue::ReviewQueue;
use crate::error::{Error, Result};
use crate::predictions::answer::{Answer, NamedScore, Suggestion, words_to_mark};
use crate::predictions::layout::Layout;
use crate::predictions::queue::QueueTable;

/// Writes every document whose labels a held-out decision contradicts, surest first. A row begins
/// with the archive's own labels, so nothing changes unless a reviewer changes it. With a `model`,
/// the page marks the words behind each label.
pub fn write_mistakes(
    held_out: &HeldOut,
    corpus: &Corpus,
    model: Option<&Model>,
    files: &ReviewFiles,
) -> Result<()> {
    let catalogue = &corpus.catalogue;
    if !catalogue.documents.iter().map(|document| &document.id).eq(&held_out.truth.ids) {
        let (decisions, corpus) = (held_out.artifact.name.clone(), corpus.artifact.name.clone());
        return Err(Error::OtherCorpus { decisions, corpus });
    }
    let layout = Layout { is_for_page: true, has_advice: true, ..Layout::default() };
    let table = QueueTable { layout: &layout, separator: files.separator };
    let mistakes = Mistakes {
        corpus,
        labels: &held_out.truth.labels,
        doubted: likely_mistakes(held_out)?,
        marker: model.and_then(Marker::of),
        table: &table,
    };
    let mut queue = ReviewQueue::new(files, &table)?;
    let add = |(items, records)| queue.add(items, records);
    map_in_order(0..corpus.blocks(), |block| mistakes.in_block(block), add)?;
    log::info!("held-out decisions contradict the labels of {} documents", mistakes.doubted.len());
    queue.finish(PageSubject {
        source: Some(held_out.artifact.digest),
        language: corpus.summary.language.as_deref(),
        concepts: catalogue.concepts.as_ref(),
        labels: catalogue.labels.iter().map(String::as_str).collect(),
        has_probabilities: held_out.split(0)?.review.is_some(),
    })
}

/// Finds the words behind a label.
struct Marker<'a> {
    predictors: PredictorPool<'a>,
    labels: LabelFinder<'a>,
}

impl<'a> Marker<'a> {
    /// `None` for a model that needs an outside tagger.
    fn of(model: &'a Model) -> Option<Self> {
        let predictors = PredictorPool::new(model, None).ok()?;
        Some(Self { predictors, labels: LabelFinder::new(&model.labels, model.concepts.as_ref()) })
    }

    fn words<'t>(&self, label: &str, explanation: &Explanation<'_, 't>) -> Vec<&'t str> {
        let Some(label) = self.labels.find(label) else { return Vec::new() };
        words_to_mark(explanation, &LabelScore { label, score: 0.0, predicted: false })
    }
}

struct Mistakes<'a> {
    corpus: &'a Corpus,
    /// Of the decisions.
    labels: &'a [String],
    doubted: BTreeMap<u32, DoubtedDocument>,
    marker: Option<Marker<'a>>,
    table: &'a QueueTable<'a>,
}

impl Mistakes<'_> {
    fn in_block(&self, block: usize) -> Result<(Vec<EncodedItem>, Vec<Record>)> {
        let mut items = Vec::new();
        let mut records = Vec::new();
        for (at, record) in self.corpus.block_range(block).zip(self.corpus.records(block)?) {
            let Some(doubted) = self.doubted.get(&(at as u32)) else { continue };
            let mut answer = self.answer(at, &record, doubted);
            if let Some(marker) = &self.marker {
                marker.predictors.lend(|predictor| -> Result<()> {
                    let explanation = predictor.explain(&record)?;
                    for suggestion in &mut answer.suggestions {
                        suggestion.words = marker.words(suggestion.label, &explanation);
                    }
                    Ok(())
                })?;
            }
            items.push(EncodedItem::new(&answer, &record, doubted.sureness, self.table));
            records.push(record);
        }
        Ok((items, records))
    }

    fn answer<'r>(
        &'r self,
        at: usize,
        record: &'r Record,
        doubted: &DoubtedDocument,
    ) -> Answer<'r> {
        let catalogue = &self.corpus.catalogue;
        let labels = catalogue.label_names(&catalogue.documents[at]).unwrap_or_default();
        let suggestion = |label, score, is_doubted| Suggestion {
            label,
            score,
            training_documents: None,
            is_doubted,
            words: Vec::new(),
        };
        let mut answer = Answer { id: &record.id, text: &record.text, ..Answer::default() };
        for &LabelScore { label, score, .. } in &doubted.scores {
            let name = &self.labels[label as usize][..];
            let is_doubted = doubted.doubted.contains(&label);
            if is_doubted || labels.contains(&name) {
                answer.scores.push(NamedScore { label: name, id: None, score });
                answer.suggestions.push(suggestion(name, Some(score), is_doubted));
            }
        }
        // A label that was not learned must not get lost when the row comes back.
        for &label in &labels {
            if answer.suggestions.iter().all(|known| known.label != label) {
                answer.suggestions.push(suggestion(label, None, false));
            }
        }
        Answer { labels, ..answer }
    }
}
