//! Streaming documents through a model, and writing its answers in their order.

use std::collections::BTreeMap;
use std::io::{self, Write};

use lexcat_artifact::{Shard, progress};
use lexcat_corpus::{Account, Batch, language, read, text_digest};
use lexcat_model::{Model, Predictor, PredictorPool};

use super::answer::Answer;
use super::format::PredictionFormat;
use super::held_back::HeldBackDocuments;
use super::inputs::NewDocuments;
use super::layout::{Layout, PredictionSettings};
use crate::error::{Error, Result};

/// Writes one model's predictions in one format.
pub struct PredictionWriter<'m> {
    model: &'m Model,
    format: PredictionFormat,
    layout: Layout,
}

struct AnsweredBatch {
    batch: Batch,
    text: Vec<u8>,
    held_back: HeldBackDocuments,
}

impl<'m> PredictionWriter<'m> {
    /// Fails if the settings ask for a precision, and the model gives no probabilities.
    pub fn new(
        model: &'m Model,
        format: PredictionFormat,
        settings: PredictionSettings,
    ) -> Result<Self> {
        Ok(Self { model, format, layout: Layout::new(model, settings)? })
    }

    /// Labels the documents on all threads, with `predictors` of the same model.
    pub fn write(
        &self,
        documents: &NewDocuments,
        predictors: &PredictorPool,
        out: &mut dyn Write,
    ) -> Result<()> {
        let NewDocuments { paths, settings, .. } = documents;
        let mut account = Account::new(paths, settings, None)?;
        let mut texts_from = BTreeMap::new();
        let mut all_held_back = HeldBackDocuments::default();
        let mut sample = language::Sample::default();
        out.write_all(&self.format.header(&self.layout)).map_err(Error::Write)?;

        let bar = progress("documents", None);
        let answer =
            |batch| predictors.lend(|predictor| self.answer(batch, settings.strict, predictor));
        read(paths, settings, Shard::WHOLE, answer, |AnsweredBatch { batch, text, held_back }| {
            all_held_back.add(held_back);
            bar.suspend(|| write_at_once(out, &text)).map_err(Error::Write)?;
            bar.inc(batch.outcomes.len() as u64);
            for (_, record) in account.admit(batch)? {
                *texts_from.entry(record.field).or_default() += 1;
                sample.offer(text_digest(&record.id), &record.text);
            }
            Ok(())
        })?;
        drop(bar);
        out.write_all(self.format.footer()).map_err(Error::Write)?;

        account.check()?;
        all_held_back.warn();
        self.model.warn_of_other_texts(&texts_from, sample.language());
        Ok(account.close()?)
    }

    fn answer(
        &self,
        batch: Batch,
        is_strict: bool,
        predictor: &mut Predictor,
    ) -> Result<AnsweredBatch> {
        let mut text = Vec::new();
        let mut held_back = HeldBackDocuments::default();
        for outcome in &batch.outcomes {
            match &outcome.record {
                Ok(record) => {
                    let answer = Answer::of(record, predictor, &self.layout)?;
                    self.format.push(&mut text, &answer, &self.layout);
                    if let Some(reason) = answer.review.and_then(|review| review.held_back) {
                        held_back.count(record, reason);
                    }
                }
                // The account ends a strict run at this record.
                Err(_) if is_strict => break,
                Err(_) => {}
            }
        }
        Ok(AnsweredBatch { batch, text, held_back })
    }
}

/// A program at the other end of a pipe may wait for an answer before it sends more.
fn write_at_once(out: &mut dyn Write, text: &[u8]) -> io::Result<()> {
    out.write_all(text)?;
    out.flush()
}
