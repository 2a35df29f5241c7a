//! What was true of some documents, and what was decided.

use lexcat_artifact::Digest;

use crate::calibration::curve::PrecisionCurve;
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
}

impl Truth {
    pub fn of(task: &Task) -> Self {
        let documents = 0..task.counts.catalogue.documents.len() as u32;
        Self {
            labels: task.labels.clone(),
            ids: documents.clone().map(|document| task.document(document).id.clone()).collect(),
            true_labels: documents.map(|document| task.labels_of(document).to_vec()).collect(),
            unrefined_parents: if task.skips_unrefined { task.parents.clone() } else { Vec::new() },
        }
    }
}

/// What one classifier made of its test documents.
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
    pub curve: Option<PrecisionCurve>,
    /// The test documents, by their place in the [`Truth`].
    pub documents: Vec<u32>,
    /// For each of those, best first.
    pub scores: Vec<Vec<LabelScore>>,
}
