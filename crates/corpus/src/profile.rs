//! What there is to know about a corpus before training on it.

use std::collections::BTreeMap;

use foldhash::HashMap;

use crate::Catalogue;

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
        let mut histogram: Vec<_> = (0..).zip(counts.iter().copied()).collect();
        histogram.sort_by_key(|&(_, count)| std::cmp::Reverse(count));

        let mut labels_per_document = BTreeMap::new();
        let mut companions: Vec<Option<Vec<u32>>> = vec![None; counts.len()];
        let mut by_text = HashMap::<u128, Vec<usize>>::default();
        for (at, document) in catalogue.documents.iter().enumerate() {
            by_text.entry(document.text_digest).or_default().push(at);
            let Some(labels) = &document.labels else { continue };
            *labels_per_document.entry(labels.len()).or_default() += 1;
            for &label in
                labels.iter().filter(|&&label| counts[label as usize] >= IMPLICATION_SUPPORT)
            {
                let shared = companions[label as usize].get_or_insert_with(|| labels.clone());
                shared.retain(|other| *other != label && labels.binary_search(other).is_ok());
            }
        }
        let mut duplicates: Vec<_> =
            by_text.into_values().filter(|group| group.len() > 1).collect();
        duplicates.sort();
        let implied = |&(label, _): &(u32, usize)| {
            companions[label as usize].iter().flatten().map(move |&other| (label, other))
        };
        let implications = histogram.iter().flat_map(implied).collect();
        let family = crate::Hierarchy::new(counts.len(), &catalogue.parents);
        let parent_only = catalogue
            .documents
            .iter()
            .filter(|document| family.unrefined(document.label_list()).next().is_some())
            .count();
        Self { histogram, labels_per_document, duplicates, implications, parent_only }
    }
}
