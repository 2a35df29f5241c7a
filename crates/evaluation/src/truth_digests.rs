//! What a run was scored against, whatever the order of documents and the spelling of labels.

use std::collections::BTreeSet;

use lexcat_artifact::{Block, Digest};
use lexcat_corpus::{Hierarchy, label_key};
use lexcat_model::Truth;

#[derive(Clone)]
pub struct TruthDigests {
    pub ids: Digest,
    /// How many different documents those are.
    pub documents: usize,
    pub true_labels: Digest,
    /// The labels that each document is not scored on.
    pub skipped_labels: Digest,
}

impl TruthDigests {
    /// `scored` has the test documents of all splits, by their place in `truth`.
    pub fn new(truth: &Truth, mut scored: Vec<u32>) -> Self {
        scored.sort_unstable();
        scored.dedup();
        scored.sort_by_key(|&document| &truth.ids[document as usize]);
        let keys: Vec<String> = truth.labels.iter().map(|label| label_key(label)).collect();
        let key = |label: u32| &keys[label as usize];
        let hierarchy = Hierarchy::new(keys.len(), &truth.unrefined_parents);

        let mut ids = Vec::new();
        let mut true_labels = Vec::<BTreeSet<_>>::new();
        let mut skipped_labels = Vec::<BTreeSet<_>>::new();
        for document in scored {
            let labels = &truth.true_labels[document as usize];
            ids.push(&truth.ids[document as usize]);
            true_labels.push(labels.iter().copied().map(key).collect());
            skipped_labels.push(hierarchy.undecided(labels).map(key).collect());
        }
        Self {
            ids: Block::encode(&ids).digest(),
            documents: ids.len(),
            true_labels: Block::encode(&true_labels).digest(),
            skipped_labels: Block::encode(&skipped_labels).digest(),
        }
    }
}

/// Equal for splits that test the same ids.
pub fn test_set_digest(truth: &Truth, documents: &[u32]) -> Digest {
    let mut ids: Vec<&String> = documents.iter().map(|&at| &truth.ids[at as usize]).collect();
    ids.sort_unstable();
    Block::encode(&ids).digest()
}
