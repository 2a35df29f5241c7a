//! Which concept each label of a corpus or a model stands for.

use std::sync::Arc;

use foldhash::HashMap;

use super::concept::Concept;
use super::thesaurus::Thesaurus;
use crate::labels::LabelKeys;

#[derive(Clone, Debug, PartialEq)]
pub struct LabelConcepts {
    pub thesaurus: Arc<Thesaurus>,
    /// `None` for a label outside the vocabulary.
    pub by_label: Vec<Option<u32>>,
}

impl LabelConcepts {
    pub fn id_of(&self, label: u32) -> Option<&str> {
        Some(&self.concept_of(label)?.id)
    }

    pub fn concept_of(&self, label: u32) -> Option<&Concept> {
        Some(&self.thesaurus.concepts()[self.by_label[label as usize]? as usize])
    }
}

/// Finds one of some labels, by whatever spelling, id or synonym it is named.
pub struct LabelFinder<'a> {
    thesaurus: Option<&'a Thesaurus>,
    by_concept: HashMap<u32, u32>,
    keys: LabelKeys,
    by_key: HashMap<String, u32>,
}

impl<'a> LabelFinder<'a> {
    pub fn new(labels: &[String], concepts: Option<&'a LabelConcepts>) -> Self {
        let keys = LabelKeys::among(labels);
        let mut by_key = HashMap::default();
        let mut by_concept = HashMap::default();
        for (number, label) in (0..).zip(labels) {
            by_key.entry(keys.of(label)).or_insert(number);
            if let Some(concept) = concepts.and_then(|it| it.by_label[number as usize]) {
                by_concept.entry(concept).or_insert(number);
            }
        }
        Self { thesaurus: concepts.map(|it| &*it.thesaurus), by_concept, keys, by_key }
    }

    pub fn find(&self, spelling: &str) -> Option<u32> {
        match self.thesaurus.and_then(|thesaurus| thesaurus.find(spelling).concept()) {
            Some(concept) => self.by_concept.get(&concept).copied(),
            None => self.by_key.get(&self.keys.of(spelling)).copied(),
        }
    }
}
