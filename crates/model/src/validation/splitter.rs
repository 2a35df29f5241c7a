//! The splits of a validation scheme.

use lexcat_corpus::Date;
use lexcat_svm::Random;

use super::stratify::{Parts, stratify};
use crate::error::{Error, Result};
use crate::settings::{Scheme, ValidateSettings};
use crate::split::{Split, originals};
use crate::task::Task;

/// Of the two parts of a hold-out.
const TESTED_PART: usize = 1;

pub struct Splitter<'a> {
    task: &'a Task<'a>,
    settings: &'a ValidateSettings,
    originals: Vec<usize>,
    /// For k-fold, each document's fold.
    folds: Vec<usize>,
}

impl<'a> Splitter<'a> {
    pub fn new(task: &'a Task, settings: &'a ValidateSettings) -> Result<Self> {
        settings.validate()?;
        let originals = originals(task, &task.documents);
        let texts = originals.iter().enumerate().filter(|&(at, &original)| original == at).count();
        let parts = if settings.scheme == Scheme::KFold { settings.splits } else { 2 };
        if texts < parts {
            return Err(Error::TooFewTexts { texts, parts });
        }
        let mut folds = Vec::new();
        if settings.scheme == Scheme::KFold {
            folds = stratify(task, &originals, Parts::Folds(parts), Random::new(settings.seed, 0));
        }
        Ok(Self { task, settings, originals, folds })
    }

    pub fn count(&self) -> usize {
        self.settings.count()
    }

    pub fn split(&self, number: usize) -> Result<Split> {
        let documents = &self.task.documents;
        let split = match self.settings.scheme {
            Scheme::KFold => Split::of(documents, |at| self.folds[at] == number),
            Scheme::Repeated => {
                let random = Random::new(self.settings.seed, number as u64);
                let parts = Parts::HoldOut { test_share: self.settings.test_share };
                let sides = stratify(self.task, &self.originals, parts, random);
                Split::of(documents, |at| sides[at] == TESTED_PART)
            }
            Scheme::ByDate => self.by_date()?,
        };
        if split.has_both_sides() { Ok(split) } else { Err(Error::EmptySide) }
    }

    /// No day is on both sides.
    fn by_date(&self) -> Result<Split> {
        let (documents, dates): (Vec<u32>, Vec<Date>) = self.dated()?.into_iter().unzip();
        let mut sorted = dates.clone();
        sorted.sort_unstable();
        let tested = ((sorted.len() as f64 * self.settings.test_share).round() as usize).max(1);
        let first_tested = sorted[sorted.len() - tested];
        Ok(Split::of(&documents, |at| dates[at] >= first_tested && dates[at] > sorted[0]))
    }

    /// The documents that have a date, each with the date on which its text first appeared.
    fn dated(&self) -> Result<Vec<(u32, Date)>> {
        let documents = &self.task.documents;
        let dates: Vec<Option<Date>> =
            documents.iter().map(|&document| self.task.document(document).date).collect();
        let undated = dates.iter().filter(|date| date.is_none()).count();
        if 2 * undated >= dates.len() {
            return Err(Error::TooFewDates { undated, documents: dates.len() });
        }
        if undated > 0 {
            log::warn!("leaving out {undated} documents without a date");
        }
        let mut earliest = dates.clone();
        for (date, &original) in dates.iter().zip(&self.originals) {
            earliest[original] = earliest[original].into_iter().chain(*date).min();
        }
        let with_date =
            |at: usize| Some((documents[at], dates[at].and(earliest[self.originals[at]])?));
        Ok((0..documents.len()).filter_map(with_date).collect())
    }
}
