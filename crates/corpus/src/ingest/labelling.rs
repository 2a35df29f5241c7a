//! Which labels a document gets when several records give it some.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;

use foldhash::HashSet;

use super::corrections::saves::are_saves_of_one_queue;
use super::drafts::Draft;
use super::input::Input;
use super::spellings::LabelNumbers;
use crate::catalogue::Catalogue;
use crate::read::format::is_named_as_document;

/// The labels that one record gives a draft.
pub(super) struct Labelling {
    pub draft: usize,
    pub input: Input,
    pub file: Arc<str>,
    /// If the label is a folder's name: how many folders lie between the input and the file.
    pub folders: usize,
    /// It is a row of the user's own table.
    pub is_row: bool,
    /// The numbers of their spellings.
    pub labels: Vec<u32>,
}

impl Labelling {
    /// The label folders of one input count as one file.
    fn is_in_same_file(&self, other: &Self) -> bool {
        let are_in_folders = self.folders > 0 && other.folders > 0;
        self.input.number == other.input.number && (are_in_folders || self.file == other.file)
    }

    /// A later save from one page is meant to overrule, so it is no news.
    fn overrules_review(&self, earlier: &Self) -> bool {
        let are_reviews = self.input.is_corrections && earlier.input.is_corrections;
        are_reviews && !are_saves_of_one_queue(&self.file, &earlier.file)
    }

    pub fn folder(&self) -> &str {
        self.file.rsplit_once('/').map_or("", |(folder, _)| folder)
    }

    pub fn is_text_file(&self) -> bool {
        self.file.ends_with(".txt")
    }

    pub fn is_whole_file(&self) -> bool {
        self.is_text_file() || is_named_as_document(Path::new(&*self.file))
    }

    /// The paths of the folders between the file and its input, innermost first.
    pub fn folder_paths(&self) -> impl Iterator<Item = &str> {
        self.file.rmatch_indices('/').take(self.folders).map(|(end, _)| &self.file[..end])
    }
}

/// Within one file repeats add their labels. A later file's labels replace an earlier one's.
pub(super) fn apply_labellings(mut labellings: Vec<Labelling>, drafts: &mut [Draft]) {
    let mut latest: Vec<Option<&Labelling>> = vec![None; drafts.len()];
    let mut relabelled = HashSet::default();
    let mut overruled = BTreeMap::new();
    for labelling in &mut labellings {
        let new = std::mem::take(&mut labelling.labels);
        let draft = labelling.draft;
        let labels = drafts[draft].document.labels.get_or_insert_default();
        match latest[draft] {
            Some(before) if before.is_in_same_file(labelling) => labels.extend(new),
            Some(before) if BTreeSet::from_iter(&*labels) != BTreeSet::from_iter(&new) => {
                relabelled.insert(draft);
                if labelling.overrules_review(before) {
                    *overruled.entry((&before.file, labelling.file.clone())).or_insert(0) += 1;
                }
                *labels = new;
            }
            _ => *labels = new,
        }
        latest[draft] = Some(labelling);
    }
    for ((earlier, later), documents) in overruled {
        log::warn!(
            "{earlier} and {later} disagree on {documents} documents, and the second holds as its name sorts later; if it is the older one, rename it"
        );
    }
    if !relabelled.is_empty() {
        log::info!(
            "{} documents took the labels of a later record with their id",
            relabelled.len()
        );
    }
}

/// The spellings that documents use, and those that corrections use.
#[derive(Default)]
pub(super) struct SpellingsBySource {
    documents: HashSet<u32>,
    corrections: HashSet<u32>,
}

impl SpellingsBySource {
    pub fn of(labellings: &[Labelling]) -> Self {
        let mut by_source = Self::default();
        // Without corrections there is nothing to compare, and a large corpus is spared the work.
        if !labellings.iter().any(|labelling| labelling.input.is_corrections) {
            return by_source;
        }
        for labelling in labellings {
            if labelling.input.is_corrections {
                by_source.corrections.extend(&labelling.labels);
            } else {
                by_source.documents.extend(&labelling.labels);
            }
        }
        by_source
    }

    /// A slip of the pen in a correction would otherwise become a label unnoticed.
    pub fn warn_of_new_labels(self, catalogue: &Catalogue, numbers: &LabelNumbers) {
        // A vocabulary tells a slip from a concept that is used for the first time.
        if self.corrections.is_empty() || catalogue.concepts.is_some() {
            return;
        }
        let labels_of = |spellings: &HashSet<u32>| -> BTreeSet<u32> {
            spellings.iter().filter_map(|&spelling| numbers.of(spelling)).collect()
        };
        let known = labels_of(&self.documents);
        let sizes = catalogue.label_counts();
        let mut suspects = Vec::new();
        for &label in labels_of(&self.corrections).difference(&known) {
            // Where all labels come from corrections, only one that is used once is suspect.
            if !self.documents.is_empty() || sizes[label as usize] == 1 {
                suspects.push(format!("'{}'", catalogue.label_name(label)));
            }
        }
        if !suspects.is_empty() {
            log::warn!(
                "corrections give labels that no other document has; check the spelling of {}",
                suspects.join(", ")
            );
        }
    }
}
