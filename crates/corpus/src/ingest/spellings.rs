//! Numbering every spelling of a label as it is met, and in the end grouping them into labels.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use foldhash::{HashMap, HashSet};
use unicode_normalization::UnicodeNormalization;

use crate::catalogue::{Catalogue, DocumentInfo};
use crate::labels::label_key;
use crate::record::{ParentLink, Record};

#[derive(Default)]
pub(super) struct Spellings {
    numbers: HashMap<String, u32>,
    /// Child and parent.
    parents: HashSet<(u32, u32)>,
}

struct Spelling {
    /// With plain spacing and composed accents.
    tidy: String,
    number: usize,
}

/// The label of each spelling, unless no document has that label.
pub(super) struct LabelNumbers(Vec<Option<u32>>);

impl LabelNumbers {
    pub fn of(&self, spelling: u32) -> Option<u32> {
        self.0[spelling as usize]
    }

    /// Turns a document's spellings into its sorted labels.
    fn renumber(&self, list: &mut Vec<u32>) {
        *list = std::mem::take(list).into_iter().filter_map(|spelling| self.of(spelling)).collect();
        list.sort_unstable();
        list.dedup();
    }
}

impl Spellings {
    fn number(&mut self, spelling: String) -> u32 {
        let next = self.numbers.len() as u32;
        *self.numbers.entry(spelling).or_insert(next)
    }

    pub fn add_parent(&mut self, child: String, parent: String) {
        let child = self.number(child);
        let parent = self.number(parent);
        self.parents.insert((child, parent));
    }

    /// Takes a record's labels and parents out, and returns the numbers of its spellings.
    pub fn take_from(&mut self, record: &mut Record) -> Option<Vec<u32>> {
        for ParentLink { child, parent } in std::mem::take(&mut record.parents) {
            self.add_parent(child, parent);
        }
        let labels = record.labels.take()?;
        // Collected in place, the numbers would keep the names' much larger buffer.
        let mut numbers = Vec::with_capacity(labels.len());
        for label in labels {
            numbers.push(self.number(label));
        }
        Some(numbers)
    }

    pub fn keys(&self) -> HashSet<String> {
        self.numbers.keys().map(|spelling| label_key(spelling)).collect()
    }

    /// The `documents` come with the numbers of spellings, and get those of labels.
    pub fn into_catalogue(self, documents: Vec<DocumentInfo>) -> (Catalogue, LabelNumbers) {
        let mut uses = vec![0; self.numbers.len()];
        for &spelling in documents.iter().flat_map(DocumentInfo::label_list) {
            uses[spelling as usize] += 1;
        }
        let mut catalogue = Catalogue { documents, ..Catalogue::default() };
        let mut numbers = LabelNumbers(vec![None; uses.len()]);
        for group in by_key(self.numbers).values() {
            let label = add_label(&mut catalogue, group, &uses);
            for spelling in group {
                numbers.0[spelling.number] = label;
            }
        }
        for list in catalogue.documents.iter_mut().filter_map(|document| document.labels.as_mut()) {
            numbers.renumber(list);
        }
        catalogue.parents = parents_among_labels(self.parents, &numbers);
        (catalogue, numbers)
    }
}

/// A spelling with an empty key, such as a lone stop, is no label.
fn by_key(numbers: HashMap<String, u32>) -> BTreeMap<String, Vec<Spelling>> {
    let mut groups = BTreeMap::<String, Vec<Spelling>>::new();
    for (spelling, number) in numbers {
        let words: Vec<&str> = spelling.split_whitespace().collect();
        let tidy = words.join(" ").nfc().collect();
        let group = groups.entry(label_key(&spelling)).or_default();
        group.push(Spelling { tidy, number: number as usize });
    }
    groups.remove("");
    groups
}

/// Names a label by its commonest spelling; of equally common ones, the first in sorted order.
/// There is no label if no document uses any spelling.
fn add_label(catalogue: &mut Catalogue, group: &[Spelling], uses: &[usize]) -> Option<u32> {
    let mut used = BTreeMap::<&str, usize>::new();
    for spelling in group.iter().filter(|spelling| uses[spelling.number] > 0) {
        *used.entry(&spelling.tidy).or_default() += uses[spelling.number];
    }
    let (&name, _) = used.iter().min_by_key(|&(_, &count)| Reverse(count))?;
    let label = catalogue.labels.len() as u32;
    catalogue.labels.push(name.to_owned());
    for other in used.into_keys().filter(|&other| other != name) {
        catalogue.merges.push((other.to_owned(), label));
    }
    Some(label)
}

fn parents_among_labels(spelt: HashSet<(u32, u32)>, numbers: &LabelNumbers) -> Vec<(u32, u32)> {
    let mut pairs = BTreeSet::new();
    for (child, parent) in spelt {
        let Some(child) = numbers.of(child) else { continue };
        let Some(parent) = numbers.of(parent) else { continue };
        if child != parent {
            pairs.insert((child, parent));
        }
    }
    pairs.into_iter().collect()
}
