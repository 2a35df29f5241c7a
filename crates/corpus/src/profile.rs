//! What there is to know about a corpus before training on it.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use foldhash::HashMap;

use crate::catalogue::{Catalogue, DocumentInfo};
use crate::hierarchy::tree::Hierarchy;

/// With fewer documents than this, one label implies another by chance.
const IMPLICATION_SUPPORT: usize = 3;

pub struct Profile {
    /// Labels with their number of documents, commonest first.
    pub histogram: Vec<(u32, usize)>,
    /// How many labelled documents have each number of labels.
    pub labels_per_document: BTreeMap<usize, usize>,
    /// Groups of documents with one text.
    pub duplicates: Vec<Vec<usize>>,
    /// A label, and another that all of its documents carry.
    pub implications: Vec<(u32, u32)>,
    /// Documents that carry a parent label but none of its children.
    pub parent_only: usize,
}

impl Profile {
    pub fn of(catalogue: &Catalogue) -> Self {
        let counts = catalogue.label_counts();
        let mut histogram: Vec<(u32, usize)> = (0..).zip(counts.iter().copied()).collect();
        histogram.sort_by_key(|&(_, count)| Reverse(count));

        let companions = companions(catalogue, &counts);
        let mut implications = Vec::new();
        for &(label, _) in &histogram {
            implications.extend(companions[label as usize].iter().map(|&other| (label, other)));
        }
        Self {
            histogram,
            labels_per_document: labels_per_document(catalogue),
            duplicates: duplicates(catalogue),
            implications,
            parent_only: parent_only(catalogue),
        }
    }
}

fn labels_per_document(catalogue: &Catalogue) -> BTreeMap<usize, usize> {
    let mut documents = BTreeMap::new();
    for labels in catalogue.documents.iter().filter_map(|document| document.labels.as_ref()) {
        *documents.entry(labels.len()).or_default() += 1;
    }
    documents
}

fn duplicates(catalogue: &Catalogue) -> Vec<Vec<usize>> {
    let mut by_text = HashMap::<u128, Vec<usize>>::default();
    for (at, document) in catalogue.documents.iter().enumerate() {
        by_text.entry(document.text_digest).or_default().push(at);
    }
    let mut groups: Vec<_> = by_text.into_values().filter(|group| group.len() > 1).collect();
    groups.sort();
    groups
}

/// For each label with enough documents, the other labels that all of those carry.
fn companions(catalogue: &Catalogue, counts: &[usize]) -> Vec<Vec<u32>> {
    let mut companions: Vec<Option<Vec<u32>>> = vec![None; counts.len()];
    for labels in catalogue.documents.iter().map(DocumentInfo::label_list) {
        for &label in labels {
            if counts[label as usize] < IMPLICATION_SUPPORT {
                continue;
            }
            let shared = companions[label as usize].get_or_insert_with(|| labels.to_vec());
            shared.retain(|other| *other != label && labels.binary_search(other).is_ok());
        }
    }
    companions.into_iter().map(Option::unwrap_or_default).collect()
}

fn parent_only(catalogue: &Catalogue) -> usize {
    let hierarchy = Hierarchy::new(catalogue.labels.len(), &catalogue.parents);
    let has_unrefined_label =
        |document: &&DocumentInfo| hierarchy.unrefined(document.label_list()).next().is_some();
    catalogue.documents.iter().filter(has_unrefined_label).count()
}
