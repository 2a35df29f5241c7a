//! The concepts of a vocabulary, and the terms that they are shown by.

use std::collections::BTreeSet;
use std::sync::OnceLock;

use foldhash::HashMap;

use super::concept::{Concept, Meaning};
use super::drafted_id::drafted_id;
use super::spelling_index::SpellingIndex;
use crate::address::without_brackets;
use crate::labels::accented_key;

/// A controlled vocabulary. [`VocabularyFile`](crate::VocabularyFile) reads one.
#[derive(Clone, Debug)]
pub struct Thesaurus {
    concepts: Vec<Concept>,
    language: Option<String>,
    /// Both are made when first needed.
    terms: OnceLock<Vec<String>>,
    index: OnceLock<SpellingIndex>,
}

impl PartialEq for Thesaurus {
    fn eq(&self, other: &Self) -> bool {
        self.concepts == other.concepts && self.language == other.language
    }
}

impl Thesaurus {
    /// `concepts` are sorted by id.
    pub(crate) fn new(concepts: Vec<Concept>, language: Option<String>) -> Self {
        Self { concepts, language, terms: OnceLock::new(), index: OnceLock::new() }
    }

    /// The same concepts, shown by their preferred terms in a language.
    pub fn shown_in(self, language: Option<&str>) -> Self {
        if self.language() == language {
            return self;
        }
        Self::new(self.concepts, language.map(str::to_owned))
    }

    pub fn language(&self) -> Option<&str> {
        self.language.as_deref()
    }

    /// The tags of its preferred terms. `pt-br` also gives `pt`.
    pub fn languages(&self) -> BTreeSet<String> {
        let names = self.concepts.iter().flat_map(|concept| &concept.names);
        let tagged = names.filter(|name| !name.is_synonym && !name.language.is_empty());
        let tags: BTreeSet<&str> = tagged.map(|name| name.language.as_str()).collect();
        let without_region = tags.iter().filter_map(|tag| tag.split('-').next());
        tags.iter().copied().chain(without_region).map(str::to_owned).collect()
    }

    pub fn concepts(&self) -> &[Concept] {
        &self.concepts
    }

    pub fn id(&self, concept: u32) -> &str {
        &self.concepts[concept as usize].id
    }

    /// The concepts that are not retired.
    pub fn current(&self) -> impl Iterator<Item = u32> {
        (0..self.concepts.len() as u32).filter(|&at| !self.concepts[at as usize].is_retired)
    }

    /// Its preferred term, with its id if another current concept has that term too.
    pub fn term(&self, concept: u32) -> &str {
        &self.terms()[concept as usize]
    }

    fn terms(&self) -> &[String] {
        self.terms.get_or_init(|| distinct_terms(&self.concepts, self.language()))
    }

    /// A label may be an id, a code, or any name in any language. One that is replaced means its
    /// successor.
    pub fn find(&self, label: &str) -> Meaning {
        let id = without_brackets(label.trim());
        let new_index = || SpellingIndex::new(&self.concepts, self.terms(), self.language());
        let by_spelling = || self.index.get_or_init(new_index).find(id);
        // pandas writes whole numbers so in a column that has empty cells.
        let by_number = || self.with_id(id.strip_suffix(".0").unwrap_or(&format!("{id}.0")));
        let found = self.with_id(id).or_else(by_spelling).or_else(by_number);
        found.or_else(|| self.with_id(&drafted_id(id))).unwrap_or(Meaning::Unknown)
    }

    fn with_id(&self, id: &str) -> Option<Meaning> {
        let at = self.concepts.binary_search_by(|concept| concept.id.as_str().cmp(id)).ok()?;
        Some(self.concepts[at].meaning(at as u32))
    }

    /// By concept: its different names, and those of the concepts that it alone replaces. Its
    /// preferred term comes first.
    pub fn names_by_concept(&self) -> Vec<Vec<&str>> {
        let mut all = vec![Vec::new(); self.concepts.len()];
        for (names, concept) in all.iter_mut().zip(&self.concepts) {
            let preferred = concept.preferred_name(self.language()).filter(|_| !concept.is_retired);
            names.extend(preferred.map(|name| name.text.as_str()));
        }
        for (number, concept) in (0..).zip(&self.concepts) {
            if let Some(current) = concept.meaning(number).concept() {
                all[current as usize].extend(concept.names.iter().map(|name| name.text.as_str()));
            }
        }
        for names in &mut all {
            let mut seen = foldhash::HashSet::default();
            names.retain(|&name| seen.insert(name));
        }
        all
    }
}

fn distinct_terms(concepts: &[Concept], language: Option<&str>) -> Vec<String> {
    let mut terms = Vec::new();
    for concept in concepts {
        let name = concept.preferred_name(language).map_or(&concept.id, |name| &name.text);
        // In a queue's cell, a semicolon would part two labels.
        terms.push(name.replace(';', ","));
    }
    let keys: Vec<String> = terms.iter().map(|term| accented_key(term)).collect();
    let mut holders = HashMap::<&str, usize>::default();
    for (key, concept) in keys.iter().zip(concepts) {
        *holders.entry(key).or_default() += usize::from(!concept.is_retired);
    }
    for ((term, key), concept) in terms.iter_mut().zip(&keys).zip(concepts) {
        if holders[key.as_str()] > 1 {
            *term = format!("{term} ({})", concept.id.replace(';', ","));
        }
    }
    terms
}
