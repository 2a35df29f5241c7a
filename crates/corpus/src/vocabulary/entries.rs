//! What a vocabulary's file says of a concept, and where.

use unicode_normalization::UnicodeNormalization;

use super::concept::ConceptName;
use crate::place::Place;

/// A row of a table, or all that SKOS says of one resource. Several rows may be one concept.
pub(super) struct Entry {
    /// Empty if the file gives none.
    pub id: String,
    pub place: Place,
    pub codes: Vec<String>,
    pub names: Vec<PlacedName>,
    pub references: Vec<Reference>,
    pub is_retired: bool,
}

pub(super) struct PlacedName {
    pub name: ConceptName,
    pub place: Place,
}

/// What another concept is to this one.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Relation {
    Broader,
    Narrower,
    Successor,
    Predecessor,
}

pub(super) struct Reference {
    pub relation: Relation,
    /// An id or a name.
    pub target: String,
    pub place: Place,
}

impl Entry {
    pub fn new(id: &str, place: Place) -> Self {
        Self {
            id: id.to_owned(),
            place,
            codes: Vec::new(),
            names: Vec::new(),
            references: Vec::new(),
            is_retired: false,
        }
    }

    /// A blank text is no name.
    pub fn add_name(&mut self, text: &str, language: &str, is_synonym: bool, place: &Place) {
        let words: Vec<&str> = text.split_whitespace().collect();
        if words.is_empty() {
            return;
        }
        let text = words.join(" ").nfc().collect();
        let name = ConceptName { is_synonym, language: language.to_lowercase(), text };
        self.names.push(PlacedName { name, place: place.clone() });
    }

    pub fn refer(&mut self, relation: Relation, target: &str, place: &Place) {
        self.references.push(Reference { relation, target: target.into(), place: place.clone() });
    }

    pub fn preferred(&self) -> impl Iterator<Item = &PlacedName> {
        self.names.iter().filter(|placed| !placed.name.is_synonym)
    }
}
