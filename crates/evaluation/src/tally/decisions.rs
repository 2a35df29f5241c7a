//! Counting predicted labels against true ones.

use crate::scores::DecisionCounts;

/// What every [`Measure`](crate::Measure) is computed from.
#[derive(Clone)]
pub struct DecisionTally {
    pub documents: u64,
    pub labels: Vec<DecisionCounts>,
    /// "No label" as a class.
    pub no_label: DecisionCounts,
    /// The documents that got exactly their true labels.
    pub exact: u64,
}

impl DecisionTally {
    pub(crate) fn new(labels: usize) -> Self {
        Self {
            documents: 0,
            labels: vec![DecisionCounts::default(); labels],
            no_label: DecisionCounts::default(),
            exact: 0,
        }
    }

    /// Counts one document.
    pub(crate) fn count(&mut self, true_labels: &[u32], predicted: &[u32]) {
        for label in true_labels {
            self.labels[*label as usize].count(true, predicted.contains(label));
        }
        let mut is_exact = true_labels.len() == predicted.len();
        for label in predicted.iter().filter(|label| !true_labels.contains(label)) {
            self.labels[*label as usize].wrong += 1;
            is_exact = false;
        }
        self.no_label.count(true_labels.is_empty(), predicted.is_empty());
        self.exact += u64::from(is_exact);
        self.documents += 1;
    }

    pub(crate) fn add(&mut self, other: &Self) {
        self.documents += other.documents;
        self.exact += other.exact;
        self.no_label += other.no_label;
        for (counts, more) in self.labels.iter_mut().zip(&other.labels) {
            *counts += *more;
        }
    }

    pub(crate) fn documents_with_labels(&self) -> u64 {
        self.documents - self.no_label.support()
    }
}
