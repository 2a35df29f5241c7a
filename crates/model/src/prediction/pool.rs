//! Predictors for many threads.

use std::sync::{Mutex, MutexGuard};

use lexcat_annotation::Tags;

use super::predictor::Predictor;
use crate::error::Result;
use crate::model::Model;

/// Lends predictors to jobs, so that they reuse buffers and remembered words.
pub struct PredictorPool<'m> {
    model: &'m Model,
    tags: Option<&'m Tags>,
    idle: Mutex<Vec<Predictor<'m>>>,
}

impl<'m> PredictorPool<'m> {
    /// `tags` are needed for a model on tagged words, unless it has a learned tagger.
    pub fn new(model: &'m Model, tags: Option<&'m Tags>) -> Result<Self> {
        Ok(Self { model, tags: model.usable_tags(tags)?, idle: Mutex::default() })
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Predictor<'m>>> {
        self.idle.lock().expect("no holder panics")
    }

    pub fn lend<T>(&self, work: impl FnOnce(&mut Predictor<'m>) -> T) -> T {
        let held = self.idle().pop();
        let mut predictor = held.unwrap_or_else(|| Predictor::tagging_with(self.model, self.tags));
        let result = work(&mut predictor);
        self.idle().push(predictor);
        result
    }
}
