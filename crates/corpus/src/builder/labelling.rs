//! Which labels a document gets when several records give it some.

use std::collections::BTreeSet;
use std::sync::Arc;

use foldhash::HashSet;

use super::Input;
use super::drafts::Draft;
use crate::Catalogue;

/// The labels that one record gives a draft.
pub struct Labelling {
    pub draft: usize,
    pub input: Input,
    pub file: Arc<str>,
    /// If the label is a folder's name: how many folders lie between the input and the file.
    pub folders: usize,
    pub labels: Vec<u32>,
}

impl Labelling {
    /// The label folders of one input count as one file.
    fn is_in_same_file(&self, other: &Self) -> bool {
        let are_in_folders = self.folders > 0 && other.folders > 0;
        self.input.number == other.input.number && (are_in_folders || self.file == other.file)
    }

    /// The paths of the folders between the file and its input, innermost first.
    pub fn folder_paths(&self) -> impl Iterator<Item = &str> {
        self.file.rmatch_indices('/').take(self.folders).map(|(end, _)| &self.file[..end])
    }
}

/// In the order in which they apply.
#[derive(Default)]
pub struct Labellings {
    pub all: Vec<Labelling>,
}

impl Labellings {
    pub fn push(&mut self, labelling: Labelling) {
        self.all.push(labelling);
    }

    fn sources(&self) -> LabelSources {
        let spellings = |is_corrections: bool| {
            let own = self.all.iter().filter(|one| one.input.is_corrections == is_corrections);
            HashSet::from_iter(own.flat_map(|labelling| &labelling.labels).copied())
        };
        let corrections = spellings(true);
        // Without corrections there is nothing to compare, and a large corpus is spared the work.
        let documents = if corrections.is_empty() { HashSet::default() } else { spellings(false) };
        LabelSources { documents, corrections }
    }

    /// Within one file repeats add their labels. A later file's labels replace an earlier one's.
    pub fn apply(mut self, drafts: &mut [Draft]) -> LabelSources {
        let sources = self.sources();
        let mut latest: Vec<Option<usize>> = vec![None; drafts.len()];
        let mut relabelled = HashSet::default();
        for at in 0..self.all.len() {
            let new = std::mem::take(&mut self.all[at].labels);
            let labelling = &self.all[at];
            let labels = drafts[labelling.draft].document.labels.get_or_insert_default();
            let before = latest[labelling.draft].replace(at);
            if before.is_some_and(|before| self.all[before].is_in_same_file(labelling)) {
                labels.extend(new);
                continue;
            }
            if before.is_some() && *labels != new {
                relabelled.insert(labelling.draft);
            }
            *labels = new;
        }
        if !relabelled.is_empty() {
            log::info!(
                "{} documents took the labels of a later record with their id",
                relabelled.len()
            );
        }
        sources
    }
}

/// The spellings that documents use, and those that corrections use.
pub struct LabelSources {
    documents: HashSet<u32>,
    corrections: HashSet<u32>,
}

impl LabelSources {
    /// A slip of the pen in a correction would otherwise become a label unnoticed.
    pub fn warn_of_new_labels(self, catalogue: &Catalogue, label: impl Fn(u32) -> Option<u32>) {
        if self.corrections.is_empty() {
            return;
        }
        let has_other_labels = !self.documents.is_empty();
        let known = BTreeSet::from_iter(self.documents.into_iter().filter_map(&label));
        let corrected = BTreeSet::from_iter(self.corrections.into_iter().filter_map(&label));
        let sizes = catalogue.label_counts();
        let new: Vec<_> = corrected
            .difference(&known)
            .filter(|&&label| has_other_labels || sizes[label as usize] == 1)
            .map(|&label| format!("'{}'", catalogue.labels[label as usize]))
            .collect();
        if !new.is_empty() {
            log::warn!(
                "corrections give labels that no other document has; check the spelling of {}",
                new.join(", ")
            );
        }
    }
}
