//! The splits of a validation scheme.

use foldhash::HashSet;
use lexcat_corpus::GivenPart;
use lexcat_svm::Random;

use super::settings::{Scheme, ValidateSettings};
use super::stratify::{Parts, stratify};
use super::{by_date, by_group, given};
use crate::error::{Error, Result};
use crate::split::{Copies, Split, first_of_same_text};
use crate::task::Task;

/// Of the two parts of a hold-out.
const TESTED_PART: usize = 1;

pub struct Splitter<'a> {
    task: &'a Task<'a>,
    settings: &'a ValidateSettings,
    /// Which documents stay together.
    originals: Vec<usize>,
    splits_a_repeat: usize,
    /// For given splits, the part that each tests.
    tested_parts: Vec<GivenPart>,
}

impl<'a> Splitter<'a> {
    pub fn new(task: &'a Task, settings: &'a ValidateSettings) -> Result<Self> {
        settings.validate()?;
        let splits_a_repeat = settings.count(&task.counts.catalogue) / settings.repeats;
        let originals = originals(task, settings);
        let mut splitter =
            Self { task, settings, originals, splits_a_repeat, tested_parts: Vec::new() };
        match settings.scheme {
            Scheme::Given => splitter.tested_parts = given::tested_parts(task)?,
            Scheme::ByGroup => match by_group::check(task)? {
                0 => {}
                without => log::warn!("leaving out {without} documents without a source"),
            },
            Scheme::KFold => splitter.ensure_texts_for(settings.splits)?,
            Scheme::Repeated | Scheme::ByDate => splitter.ensure_texts_for(2)?,
        }
        let has_given = task.documents.iter().any(|&it| task.document(it).part.is_some());
        if has_given && settings.scheme != Scheme::Given {
            log::warn!("the documents come with splits; to use those, set validate.scheme=given");
        }
        Ok(splitter)
    }

    fn ensure_texts_for(&self, parts: usize) -> Result<()> {
        let texts = self.originals.len() - count_copies(&self.originals);
        if texts >= parts {
            return Ok(());
        }
        let same = first_of_same_text(self.task, &self.task.documents);
        let are_near_copies_to_blame = same.len() - count_copies(&same) >= parts;
        Err(if are_near_copies_to_blame {
            Error::TooManyNearCopies { texts, parts }
        } else {
            Error::TooFewTexts { texts, parts }
        })
    }

    pub fn count(&self) -> usize {
        self.splits_a_repeat * self.settings.repeats
    }

    /// How many documents are a copy or a near copy of an earlier one.
    pub fn near_copies(&self) -> usize {
        count_copies(&Copies::among(self.task, &self.task.documents).originals)
    }

    /// How many test documents of one repeat have a copy or a near copy that is learned from. Only
    /// given splits, and a recipe that ignores near copies, allow that.
    pub fn copies_across(&self) -> Result<usize> {
        if self.settings.near_copies && self.settings.scheme != Scheme::Given {
            return Ok(0);
        }
        let documents = &self.task.documents;
        let originals = Copies::among(self.task, documents).originals;
        let original = |document: &u32| originals[documents.partition_point(|it| it < document)];
        let mut count = 0;
        for number in 0..self.splits_a_repeat {
            let split = self.split(number)?;
            let learned: HashSet<usize> =
                split.train.iter().chain(&split.dev).map(original).collect();
            count += split.test.iter().filter(|it| learned.contains(&original(it))).count();
        }
        Ok(count)
    }

    pub fn split(&self, number: usize) -> Result<Split> {
        let Self { task, settings, originals, .. } = self;
        let repeat = (number / self.splits_a_repeat) as u64;
        let number = number % self.splits_a_repeat;
        let random = |stream: usize| Random::new(settings.seed.wrapping_add(repeat), stream as u64);
        let split = match settings.scheme {
            Scheme::KFold => {
                let folds = stratify(task, originals, Parts::Folds(settings.splits), random(0));
                Split::in_two(&task.documents, |at| folds[at] == number)
            }
            Scheme::Repeated => {
                let parts = Parts::HoldOut { test_share: settings.test_share };
                let sides = stratify(task, originals, parts, random(number));
                Split::in_two(&task.documents, |at| sides[at] == TESTED_PART)
            }
            Scheme::ByDate => by_date::split(task, originals, settings.test_share)?,
            Scheme::ByGroup => {
                let folds = by_group::folds(task, self.splits_a_repeat, repeat, random(0));
                by_group::split(task, originals, &folds, number)
            }
            Scheme::Given => given::split(task, self.tested_parts[number], settings.fit_on_dev),
        };
        if split.has_both_sides() { Ok(Split { repeat, ..split }) } else { Err(Error::EmptySide) }
    }
}

fn originals(task: &Task, settings: &ValidateSettings) -> Vec<usize> {
    if !settings.near_copies {
        return first_of_same_text(task, &task.documents);
    }
    let Copies { originals, in_forms } = Copies::among(task, &task.documents);
    if in_forms > 0 {
        log::warn!(
            "{in_forms} documents are near copies of each other, too many to keep on one side of a split; the scores hold only for more documents of that form"
        );
    }
    originals
}

fn count_copies(originals: &[usize]) -> usize {
    originals.iter().enumerate().filter(|&(at, &original)| original != at).count()
}
