//! Warning when a later input replaces the labels of a corpus.
//!
//! A corpus does not store which of its labels were corrections, so any of them may have been.

use std::collections::BTreeSet;

use foldhash::{HashMap, HashSet};

use super::drafts::Draft;
use super::labelling::Labelling;

const SHOWN_IDS: usize = 50;

/// The labels that the corpora among the inputs gave.
#[derive(Default)]
pub(super) struct StoredLabels {
    /// The numbers of their spellings, by draft.
    by_draft: Vec<(usize, Vec<u32>)>,
    /// The drafts that a correction labels, which is meant to replace what they had.
    corrected: HashSet<usize>,
}

impl StoredLabels {
    pub fn of(labellings: &[Labelling]) -> Self {
        let mut stored = Self::default();
        for labelling in labellings {
            if labelling.input.is_corpus {
                stored.by_draft.push((labelling.draft, labelling.labels.clone()));
            } else if labelling.input.is_corrections {
                stored.corrected.insert(labelling.draft);
            }
        }
        stored
    }

    /// The drafts must have their final labels.
    pub fn warn_of_replaced(self, drafts: &[Draft]) {
        let ids = self.replaced_ids(drafts);
        if ids.is_empty() {
            return;
        }
        let shown: Vec<&str> = ids.iter().copied().take(SHOWN_IDS).collect();
        let more = if ids.len() > SHOWN_IDS { ", ..." } else { "" };
        log::warn!(
            "later inputs replaced the labels that {} documents had in a corpus ({}{more}); if those were corrections, give their queues again with --corrections",
            ids.len(),
            shown.join(", ")
        );
    }

    fn replaced_ids<'a>(&self, drafts: &'a [Draft]) -> BTreeSet<&'a str> {
        let newest = self.newest_versions(drafts);
        let mut ids = BTreeSet::new();
        for (at, stored) in &self.by_draft {
            let id = drafts[*at].document.id.as_str();
            let kept = newest.get(id).copied().unwrap_or(*at);
            let now: BTreeSet<&u32> = drafts[kept].document.labels.iter().flatten().collect();
            if now != stored.iter().collect() && !self.corrected.contains(&kept) {
                ids.insert(id);
            }
        }
        ids
    }

    /// For each ruling of a corpus that has a newer version, the draft of that.
    fn newest_versions<'a>(&self, drafts: &'a [Draft]) -> HashMap<&'a str, usize> {
        let stored = self.by_draft.iter().map(|(at, _)| &drafts[*at]);
        let superseded: HashSet<&String> =
            stored.filter(|draft| draft.is_superseded).map(|draft| &draft.document.id).collect();
        let mut newest = HashMap::default();
        for (at, draft) in drafts.iter().enumerate() {
            if !draft.is_superseded && superseded.contains(&draft.document.id) {
                newest.insert(draft.document.id.as_str(), at);
            }
        }
        newest
    }
}
