//! Streaming documents through a model, and writing its answers in their order.

use std::collections::BTreeMap;
use std::io::{self, Write};

use lexcat_artifact::{Shard, progress};
use lexcat_corpus::{Account, Batch, Record, language, read, read_each_line, text_digest};
use lexcat_model::{LabelQuestion, Model, Offer, Predictor, PredictorPool, ReviewRule};

use super::answer::{Answer, Questions};
use super::format::PredictionFormat;
use super::held_back::HeldBackDocuments;
use super::inputs::NewDocuments;
use super::layout::{Layout, PredictionSettings, review_rule_of};
use super::queue::QueueTable;
use super::stream::answer_lines;
use crate::error::{Error, Result};
use crate::review::files::ReviewFiles;
use crate::review::item::EncodedItem;
use crate::review::order::lesson_of;
use crate::review::page::PageSubject;
use crate::review::queue::ReviewQueue;

/// Writes one model's predictions.
pub struct PredictionWriter<'m> {
    model: &'m Model,
    offer: &'m Offer,
    questions: Questions<'m>,
}

struct AnsweredBatch<T> {
    batch: Batch,
    answers: T,
    held_back: HeldBackDocuments,
}

impl<'m> PredictionWriter<'m> {
    /// `offer` is the model's, perhaps changed. Fails if the settings ask for a precision and the
    /// model gives no probabilities, or ask about a label that it lacks.
    pub fn new(model: &'m Model, offer: &'m Offer, settings: &PredictionSettings) -> Result<Self> {
        let questions = Questions {
            layout: Layout::new(model, offer, settings)?,
            why_not: LabelQuestion::about(&settings.why_not, model, offer)?,
            training_documents: &model.label_sizes,
        };
        Ok(Self { model, offer, questions })
    }

    /// Labels the documents on all threads, with `predictors` of the same model.
    pub fn write(
        &self,
        documents: &NewDocuments,
        predictors: &PredictorPool<'m>,
        format: PredictionFormat,
        out: &mut dyn Write,
    ) -> Result<()> {
        let layout = &self.questions.layout;
        out.write_all(&format.header(layout)).map_err(Error::Write)?;
        let push =
            |text: &mut Vec<u8>, answer: &Answer, _: &Record| format.push(text, answer, layout);
        self.answer_all(documents, predictors, push, |text, _| {
            write_at_once(out, &text).map_err(Error::Write)
        })
    }

    /// Answers each line of standard input at once. One that cannot be labelled gets an error.
    pub fn write_stream(
        &self,
        documents: &NewDocuments,
        predictors: &PredictorPool<'m>,
        out: &mut dyn Write,
    ) -> Result<()> {
        let answer = |batch: Batch| {
            predictors.lend(|predictor| {
                predictor.set_offer(self.offer);
                Ok(answer_lines(&batch, predictor, &self.questions))
            })
        };
        read_each_line(&documents.settings, answer, |lines| {
            write_at_once(out, &lines).map_err(Error::Write)
        })
    }

    /// Writes a review queue and its page, with first the documents whose checking teaches most.
    pub fn write_review(
        mut self,
        documents: &NewDocuments,
        predictors: &PredictorPool<'m>,
        files: &ReviewFiles,
    ) -> Result<()> {
        review_rule_of(self.model)?;
        self.questions.layout.is_for_page = true;
        let table = QueueTable { layout: &self.questions.layout, separator: files.separator };
        let mut queue = ReviewQueue::new(files, &table)?;
        let push = |items: &mut Vec<EncodedItem>, answer: &Answer, record: &Record| {
            items.push(EncodedItem::new(answer, record, lesson_of(answer), &table));
        };
        self.answer_all(documents, predictors, push, |items, records| queue.add(items, records))?;
        queue.finish(PageSubject {
            source: self.model.digest,
            language: self.model.summary.language.as_deref(),
            concepts: self.offer.concepts.as_ref(),
            labels: self
                .offer
                .labels()
                .map(|label| &self.offer.names[label as usize][..])
                .collect(),
            has_probabilities: true,
        })
    }

    /// `push` adds an answer to those of its batch, on any thread. `take` gets each batch's answers
    /// and records, in input order.
    fn answer_all<T: Default + Send>(
        &self,
        documents: &NewDocuments,
        predictors: &PredictorPool<'m>,
        push: impl Fn(&mut T, &Answer, &Record) + Sync,
        mut take: impl FnMut(T, Vec<Record>) -> Result<()>,
    ) -> Result<()> {
        let NewDocuments { paths, settings, .. } = documents;
        let mut account = Account::new(paths, settings, None)?;
        let mut texts_from = BTreeMap::new();
        let mut all_held_back = HeldBackDocuments::default();
        let mut sample = language::Sample::default();

        let bar = progress("documents", None);
        let answer = |batch| {
            predictors.lend(|predictor| self.answer(batch, settings.strict, predictor, &push))
        };
        read(
            paths,
            settings,
            Shard::WHOLE,
            answer,
            |AnsweredBatch { batch, answers, held_back }| {
                all_held_back.add(held_back);
                bar.inc(batch.outcomes.len() as u64);
                // A strict run still gives the answers before the record that ends it.
                let (records, ending) = match account.admit(batch) {
                    Ok(placed) => (placed.into_iter().map(|(_, record)| record).collect(), Ok(())),
                    Err(error) => (Vec::new(), Err(Error::from(error))),
                };
                for record in &records {
                    *texts_from.entry(record.field).or_default() += 1;
                    sample.offer(text_digest(&record.id), &record.text);
                }
                bar.suspend(|| take(answers, records))?;
                ending
            },
        )?;
        drop(bar);

        account.check()?;
        all_held_back.warn();
        self.model.warn_of_other_texts(&texts_from, sample.language());
        Ok(account.close()?)
    }

    fn answer<T: Default>(
        &self,
        batch: Batch,
        is_strict: bool,
        predictor: &mut Predictor<'m>,
        push: impl Fn(&mut T, &Answer, &Record),
    ) -> Result<AnsweredBatch<T>> {
        predictor.set_offer(self.offer);
        let mut answers = T::default();
        let mut held_back = HeldBackDocuments::default();
        for outcome in &batch.outcomes {
            match &outcome.record {
                Ok(record) => {
                    let answer = Answer::of(record, predictor, &self.questions)?;
                    push(&mut answers, &answer, record);
                    let is_judged_by_source = answer.review.is_some()
                        && self.model.review_rule().is_some_and(ReviewRule::goes_by_source);
                    held_back.without_source +=
                        usize::from(is_judged_by_source && record.group().is_none());
                    if let Some(reason) = answer.review.and_then(|review| review.held_back) {
                        held_back.count(record, reason);
                    }
                }
                // The account ends a strict run at this record.
                Err(_) if is_strict => break,
                Err(_) => {}
            }
        }
        Ok(AnsweredBatch { batch, answers, held_back })
    }
}

/// A program at the other end of a pipe may wait for an answer before it sends more.
fn write_at_once(out: &mut dyn Write, text: &[u8]) -> io::Result<()> {
    out.write_all(text)?;
    out.flush()
}
