//! What was true of some documents, and what was decided.

use lexcat_artifact::Digest;
use lexcat_corpus::Catalogue;

use crate::calibration::review_rule::ReviewRule;
use crate::classifier::LabelScore;
use crate::task::Task;

/// Scores are kept for this many best labels, besides the true and the predicted ones.
pub const TOP: usize = 5;

/// The documents that decisions are about.
#[derive(Clone, Default)]
pub struct Truth {
    pub labels: Vec<String>,
    pub ids: Vec<String>,
    /// By document.
    pub true_labels: Vec<Vec<u32>>,
    /// Child and parent, if a document with only the parent is not scored on the child.
    pub unrefined_parents: Vec<(u32, u32)>,
    /// The names of the sources, and each document's. Both may be empty.
    pub groups: Vec<String>,
    pub group_of: Vec<Option<u32>>,
}

impl Truth {
    pub fn of(task: &Task) -> Self {
        let documents = 0..task.counts.catalogue.documents.len() as u32;
        Self {
            labels: task.labels.clone(),
            ids: documents.clone().map(|document| task.document(document).id.clone()).collect(),
            true_labels: documents.map(|document| task.labels_of(document).to_vec()).collect(),
            unrefined_parents: if task.skips_unrefined { task.parents.clone() } else { Vec::new() },
            ..Self::with_sources_of(&task.counts.catalogue)
        }
    }

    pub(crate) fn with_sources_of(catalogue: &Catalogue) -> Self {
        let group_of = catalogue.documents.iter().map(|document| document.group).collect();
        Self { groups: catalogue.groups.clone(), group_of, ..Self::default() }
    }

    pub fn group(&self, document: u32) -> Option<u32> {
        *self.group_of.get(document as usize)?
    }
}

/// What one classifier made of its test documents.
#[derive(Clone)]
pub struct SplitDecisions {
    /// Equal for decisions that can be paired.
    pub digest: Digest,
    pub training_documents: usize,
    /// How many training documents carry each label.
    pub training_sizes: Vec<u32>,
    pub features: usize,
    /// The mean number of terms in a training document: all, and distinct.
    pub terms_per_document: [f64; 2],
    pub unconverged: usize,
    pub chosen: String,
    /// Present if the scores are probabilities.
    pub review: Option<ReviewRule>,
    /// The test documents, by their place in the [`Truth`].
    pub documents: Vec<u32>,
    /// For each of those, best first.
    pub scores: Vec<Vec<LabelScore>>,
    /// Those that were labelled by their passages. Sorted.
    pub by_passages: Vec<u32>,
}
