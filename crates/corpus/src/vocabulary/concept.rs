//! One concept of a vocabulary, and what a label can mean there.

/// Concepts are numbered by their places in their [`Thesaurus`](crate::Thesaurus).
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Concept {
    /// A URI or a code. In a list without any, the concept's term.
    pub id: String,
    /// Its other ids, such as a notation.
    pub codes: Vec<String>,
    /// Sorted, so that the order of a file plays no part.
    pub names: Vec<ConceptName>,
    pub broader: Vec<u32>,
    /// It may no longer be given to documents.
    pub is_retired: bool,
    /// The current concepts that replace it.
    pub successors: Vec<u32>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ConceptName {
    pub is_synonym: bool,
    /// A tag such as `pt` or `pt-br`; empty if the vocabulary gives none.
    pub language: String,
    pub text: String,
}

/// What a label stands for in a vocabulary.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Meaning {
    Concept(u32),
    /// It fits these two current concepts, and perhaps more.
    Ambiguous(u32, u32),
    /// This concept, which nothing replaces.
    Retired(u32),
    Unknown,
}

impl Meaning {
    pub fn concept(self) -> Option<u32> {
        match self {
            Self::Concept(concept) => Some(concept),
            _ => None,
        }
    }
}

impl ConceptName {
    pub(super) fn is_in(&self, language: &str) -> bool {
        self.language == language || self.language.split('-').next() == Some(language)
    }
}

impl Concept {
    /// Its preferred term, if it has one in that very language.
    pub fn term_in(&self, language: &str) -> Option<&str> {
        let name = self.preferred_name(Some(language)).filter(|name| name.is_in(language))?;
        Some(&name.text)
    }

    /// In `language`, or else without a language, in English, or in any.
    pub(super) fn preferred_name(&self, language: Option<&str>) -> Option<&ConceptName> {
        let rank = |name: &&ConceptName| {
            let wanted = [language.unwrap_or_default(), "", "en"];
            let place = wanted.iter().position(|language| name.is_in(language));
            (name.is_synonym, place.unwrap_or(wanted.len()))
        };
        self.names.iter().min_by_key(rank)
    }

    /// What a label that names this concept, whose number is `own`, stands for today.
    pub(super) fn meaning(&self, own: u32) -> Meaning {
        match self.successors[..] {
            _ if !self.is_retired => Meaning::Concept(own),
            [] => Meaning::Retired(own),
            [successor] => Meaning::Concept(successor),
            [first, second, ..] => Meaning::Ambiguous(first, second),
        }
    }
}
