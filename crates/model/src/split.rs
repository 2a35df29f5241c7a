//! Documents to train on, and others to test on.

use foldhash::{HashMap, HashMapExt};
use lexcat_artifact::{Block, Digest};

use crate::settings::TrainSettings;
use crate::task::Task;

/// Near copies that make up more than this share of the documents, and are more than so many, are a
/// form that was filled in. No split could keep them on one side.
const FORM_SHARE: f64 = 0.25;
const FEWEST_IN_FORM: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Side {
    Train,
    /// For tuning and calibration, but not for fitting.
    Dev,
    Test,
}

#[derive(Default)]
pub struct Split {
    pub train: Vec<u32>,
    pub dev: Vec<u32>,
    pub test: Vec<u32>,
    /// Which repeat it belongs to, from 0. That is added to the seeds.
    pub repeat: u64,
}

impl Split {
    /// `side` is asked about each place in `documents`, and may leave a document out.
    pub(crate) fn of(documents: &[u32], side: impl Fn(usize) -> Option<Side>) -> Self {
        let mut split = Self::default();
        for (at, &document) in documents.iter().enumerate() {
            match side(at) {
                Some(Side::Train) => split.train.push(document),
                Some(Side::Dev) => split.dev.push(document),
                Some(Side::Test) => split.test.push(document),
                None => {}
            }
        }
        split
    }

    pub(crate) fn in_two(documents: &[u32], is_test: impl Fn(usize) -> bool) -> Self {
        Self::of(documents, |at| Some(if is_test(at) { Side::Test } else { Side::Train }))
    }

    /// A recipe with the seed of this split's repeat.
    pub(crate) fn seeded(&self, recipe: &TrainSettings) -> TrainSettings {
        TrainSettings { seed: recipe.seed.wrapping_add(self.repeat), ..recipe.clone() }
    }

    /// The share of the training side that a recipe trains on.
    pub fn trained_on(&self, task: &Task, recipe: &TrainSettings) -> Vec<u32> {
        task.share_of(&self.train, &self.seeded(recipe))
    }

    pub(crate) fn has_both_sides(&self) -> bool {
        !self.train.is_empty() && !self.test.is_empty()
    }

    /// What a recipe does with each document of the corpus.
    pub(crate) fn sides(&self, task: &Task, recipe: &TrainSettings) -> Vec<Option<Side>> {
        let train = self.trained_on(task, recipe);
        let mut sides = vec![None; task.counts.catalogue.documents.len()];
        for (side, own) in [(Side::Train, &train), (Side::Dev, &self.dev), (Side::Test, &self.test)]
        {
            for &document in own {
                sides[document as usize] = Some(side);
            }
        }
        sides
    }

    /// Equal for two runs only if they learned from and tested on the same ids.
    pub fn digest(&self, task: &Task) -> Digest {
        let ids = |side: &[u32]| -> Vec<&str> {
            side.iter().map(|&document| task.document(document).id.as_str()).collect()
        };
        let mut learned_from = [&self.train[..], &self.dev].concat();
        learned_from.sort_unstable();
        Block::encode(&[ids(&learned_from), ids(&self.test)]).digest()
    }
}

/// For each place in `documents`, the place of the first document with the same text.
pub(crate) fn first_of_same_text(task: &Task, documents: &[u32]) -> Vec<usize> {
    first_places(documents.iter().map(|&document| task.document(document).text_digest))
}

/// Which documents must stay on one side.
pub(crate) struct Copies {
    /// For each place, that of the first document that it is a copy or a near copy of.
    pub originals: Vec<usize>,
    /// How many documents are near copies in such numbers that they are treated as different.
    pub in_forms: usize,
}

impl Copies {
    pub fn among(task: &Task, documents: &[u32]) -> Self {
        let text_of =
            |&document: &u32| task.document(task.counts.original_of(document)).text_digest;
        let mut originals = first_places(documents.iter().map(text_of));
        let mut sizes = vec![0; documents.len()];
        for &original in &originals {
            sizes[original] += 1;
        }
        let largest = FEWEST_IN_FORM.max((FORM_SHARE * documents.len() as f64) as usize);
        let in_forms = sizes.iter().filter(|&&size| size > largest).sum();
        if in_forms > 0 {
            for (original, same) in originals.iter_mut().zip(first_of_same_text(task, documents)) {
                if sizes[*original] > largest {
                    *original = same;
                }
            }
        }
        Self { originals, in_forms }
    }
}

fn first_places(texts: impl ExactSizeIterator<Item = u128>) -> Vec<usize> {
    let mut first_places = HashMap::with_capacity(texts.len());
    let mut originals = Vec::with_capacity(texts.len());
    for (at, text) in texts.enumerate() {
        originals.push(*first_places.entry(text).or_insert(at));
    }
    originals
}
