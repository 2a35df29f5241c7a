//! Documents to train on, and others to test on. Identical texts always stay on one side.

use foldhash::{HashMap, HashMapExt};
use lexcat_artifact::{Block, Digest};

use crate::task::Task;

pub struct Split {
    pub train: Vec<u32>,
    pub test: Vec<u32>,
}

impl Split {
    /// `is_test` is asked about each place in `documents`.
    pub(crate) fn of(documents: &[u32], is_test: impl Fn(usize) -> bool) -> Self {
        let mut split = Self { train: Vec::new(), test: Vec::new() };
        for (at, &document) in documents.iter().enumerate() {
            let side = if is_test(at) { &mut split.test } else { &mut split.train };
            side.push(document);
        }
        split
    }

    pub(crate) fn has_both_sides(&self) -> bool {
        !self.train.is_empty() && !self.test.is_empty()
    }

    /// Equal for two runs only if they trained and tested on the same ids.
    pub fn digest(&self, task: &Task) -> Digest {
        let ids = |side: &[u32]| -> Vec<&str> {
            side.iter().map(|&document| task.document(document).id.as_str()).collect()
        };
        Block::encode(&[ids(&self.train), ids(&self.test)]).digest()
    }
}

/// For each place in `documents`, the place of the first document with the same text.
pub(crate) fn originals(task: &Task, documents: &[u32]) -> Vec<usize> {
    let mut first_places = HashMap::with_capacity(documents.len());
    let mut originals = Vec::with_capacity(documents.len());
    for (at, &document) in documents.iter().enumerate() {
        originals.push(*first_places.entry(task.document(document).text_digest).or_insert(at));
    }
    originals
}
