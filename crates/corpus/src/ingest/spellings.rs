//! Numbering every spelling of a label as it is met, and in the end grouping them into labels.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use unicode_normalization::UnicodeNormalization;

use crate::address::is_address;
use crate::catalogue::{Catalogue, DocumentInfo};
use crate::labels::label_key;
use crate::record::{ParentLink, Record};
use crate::vocabulary::label_concepts::LabelConcepts;
use crate::vocabulary::thesaurus::Thesaurus;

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

/// Equal for the spellings of one label. Labels are sorted by it.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Identity {
    key: String,
    concept: Option<u32>,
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
    pub fn number(&mut self, spelling: String) -> u32 {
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

    /// By their numbers.
    pub fn texts(&self) -> Vec<&str> {
        let mut texts = vec![""; self.numbers.len()];
        for (text, &number) in &self.numbers {
            texts[number as usize] = text;
        }
        texts
    }

    pub fn keys(&self) -> HashSet<String> {
        self.numbers.keys().map(|spelling| label_key(spelling)).collect()
    }

    /// The `documents` come with the numbers of spellings, and get those of labels.
    pub fn into_catalogue(
        self,
        documents: Vec<DocumentInfo>,
        thesaurus: Option<Thesaurus>,
    ) -> (Catalogue, LabelNumbers) {
        let mut uses = vec![0; self.numbers.len()];
        for &spelling in documents.iter().flat_map(DocumentInfo::label_list) {
            uses[spelling as usize] += 1;
        }
        let mut catalogue = Catalogue { documents, ..Catalogue::default() };
        let mut numbers = LabelNumbers(vec![None; uses.len()]);
        let mut by_label = Vec::new();
        for (identity, group) in by_identity(self.numbers, thesaurus.as_ref()) {
            let term = thesaurus.as_ref().zip(identity.concept).map(|(all, it)| all.term(it));
            let label = add_label(&mut catalogue, &group, &uses, term);
            by_label.extend(label.map(|_| identity.concept));
            for spelling in group {
                numbers.0[spelling.number] = label;
            }
        }
        for list in catalogue.documents.iter_mut().filter_map(|document| document.labels.as_mut()) {
            numbers.renumber(list);
        }
        catalogue.concepts =
            thesaurus.map(|thesaurus| LabelConcepts { thesaurus: Arc::new(thesaurus), by_label });
        let mut parents = parents_among_labels(self.parents, &numbers);
        parents.extend(catalogue.concepts.iter().flat_map(broader_among_labels));
        catalogue.parents = parents.into_iter().collect();
        (catalogue, numbers)
    }
}

/// A spelling with an empty key, such as a lone stop, is no label.
fn by_identity(
    numbers: HashMap<String, u32>,
    thesaurus: Option<&Thesaurus>,
) -> BTreeMap<Identity, Vec<Spelling>> {
    let mut groups = BTreeMap::<Identity, Vec<Spelling>>::new();
    for (spelling, number) in numbers {
        let words: Vec<&str> = spelling.split_whitespace().collect();
        let tidy = words.join(" ").nfc().collect();
        let concept = thesaurus.and_then(|thesaurus| thesaurus.find(&spelling).concept());
        let name = thesaurus.zip(concept).map_or(&spelling[..], |(all, it)| all.term(it));
        let identity = Identity { key: label_key(name), concept };
        groups.entry(identity).or_default().push(Spelling { tidy, number: number as usize });
    }
    groups.remove(&Identity { key: String::new(), concept: None });
    groups
}

/// Names a label by its concept's `term`, or else by its commonest spelling; of equally common
/// ones, the first in sorted order. There is no label if no document uses any spelling.
fn add_label(
    catalogue: &mut Catalogue,
    group: &[Spelling],
    uses: &[usize],
    term: Option<&str>,
) -> Option<u32> {
    let mut used = BTreeMap::<&str, usize>::new();
    for spelling in group.iter().filter(|spelling| uses[spelling.number] > 0) {
        *used.entry(&spelling.tidy).or_default() += uses[spelling.number];
    }
    let (&commonest, _) = used.iter().min_by_key(|&(_, &count)| Reverse(count))?;
    let name = term.unwrap_or(commonest);
    let label = catalogue.labels.len() as u32;
    catalogue.labels.push(name.to_owned());
    // A concept's address is no other spelling of its term.
    for other in used.into_keys().filter(|&other| other != name && !is_address(other)) {
        catalogue.merges.push((other.to_owned(), label));
    }
    Some(label)
}

fn parents_among_labels(
    spelt: HashSet<(u32, u32)>,
    numbers: &LabelNumbers,
) -> BTreeSet<(u32, u32)> {
    let mut pairs = BTreeSet::new();
    for (child, parent) in spelt {
        let Some(child) = numbers.of(child) else { continue };
        let Some(parent) = numbers.of(parent) else { continue };
        if child != parent {
            pairs.insert((child, parent));
        }
    }
    pairs
}

/// Child and parent.
fn broader_among_labels(concepts: &LabelConcepts) -> Vec<(u32, u32)> {
    let with_label = (0..).zip(&concepts.by_label).filter_map(|(label, it)| Some(((*it)?, label)));
    let labels: HashMap<u32, u32> = with_label.collect();
    let mut pairs = Vec::new();
    for (&concept, &child) in &labels {
        let broader = &concepts.thesaurus.concepts()[concept as usize].broader;
        pairs.extend(broader.iter().filter_map(|broader| Some((child, *labels.get(broader)?))));
    }
    pairs
}
