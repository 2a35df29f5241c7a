//! What the training documents say of the labels, apart from their weights.

use std::collections::BTreeMap;

use super::lengths::Lengths;
use super::name_records::NameRecord;
use super::rates::{GroupRates, YearRates};
use crate::settings::TrainSettings;
use crate::task::Task;

/// Pairs grow with the square of a document's labels, and very long lists say little.
const MOST_PAIRED_LABELS: usize = 64;
/// As if each label had this many more documents without company, so that one pair proves little.
const DOUBT: u32 = 2;

pub struct LabelStatistics {
    /// How many training documents carry each label.
    pub sizes: Vec<u32>,
    /// By label: the others that it comes with, and in what share of its documents.
    pub companions: Vec<Vec<(u32, f32)>>,
    /// By label. A model of release 0.1.0 has none.
    pub name_records: Vec<NameRecord>,
    pub groups: GroupRates,
    pub years: YearRates,
    pub lengths: Lengths,
}

impl LabelStatistics {
    pub fn new(
        task: &Task,
        documents: &[u32],
        name_records: Vec<NameRecord>,
        lengths: Lengths,
        settings: &TrainSettings,
    ) -> Self {
        let sizes = task.label_sizes(documents);
        let mut together = vec![BTreeMap::<u32, f32>::new(); task.labels.len()];
        let label_lists = documents.iter().map(|&document| task.labels_of(document));
        for labels in label_lists.filter(|labels| labels.len() <= MOST_PAIRED_LABELS) {
            for &label in labels {
                for &other in labels {
                    *together[label as usize].entry(other).or_default() += 1.0;
                }
            }
        }
        let shares = |(counts, &size): (BTreeMap<u32, f32>, &u32)| {
            counts
                .into_iter()
                .map(|(other, count)| (other, count / (size + DOUBT) as f32))
                .collect()
        };
        let companions = together.into_iter().zip(&sizes).map(shares).collect();
        Self {
            sizes,
            companions,
            name_records,
            groups: GroupRates::new(task, if settings.by_source { documents } else { &[] }),
            years: YearRates::new(task, documents),
            lengths,
        }
    }

    /// The share of a label's documents that also carry `other`.
    pub fn share_with(&self, label: u32, other: u32) -> f32 {
        let companions = &self.companions[label as usize];
        let found = companions.binary_search_by_key(&other, |&(companion, _)| companion);
        found.map_or(0.0, |at| companions[at].1)
    }

    pub fn name_record(&self, label: u32) -> NameRecord {
        self.name_records.get(label as usize).copied().unwrap_or_default()
    }

    pub fn has_examples(&self, label: u32) -> bool {
        self.sizes[label as usize] > 0
    }
}
