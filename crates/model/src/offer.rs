//! Which of a model's labels are offered today, and under what names.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use lexcat_corpus::{LabelConcepts, LabelFinder, Meaning, NearestName, Thesaurus, label_key};

use crate::error::{Error, Result};

const SHOWN_LABELS: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum LabelFate {
    /// As this label, which is itself unless they were merged.
    Offered(u32),
    Retired,
    Excluded,
}

/// A model's labels after changes that need no training. Made by [`Model::offer`](crate::Model::offer).
#[derive(Clone)]
pub struct Offer {
    /// By the model's label. Merged labels have the same.
    pub names: Vec<String>,
    pub concepts: Option<LabelConcepts>,
    /// A label with a lower score is neither given nor listed.
    pub min_score: Option<f32>,
    fates: Vec<LabelFate>,
    /// How many labels are not offered as themselves.
    withdrawn: usize,
}

impl Offer {
    pub(crate) fn new(names: Vec<String>, concepts: Option<LabelConcepts>) -> Self {
        let fates = (0..names.len() as u32).map(LabelFate::Offered).collect();
        Self { names, concepts, min_score: None, fates, withdrawn: 0 }
    }

    /// Follows a later vocabulary, in which concepts may be renamed, merged or retired.
    pub fn revised(self, thesaurus: Thesaurus) -> Result<Self> {
        let meanings: Vec<Meaning> =
            (0..self.names.len() as u32).map(|label| self.meaning_in(&thesaurus, label)).collect();
        let by_label: Vec<Option<u32>> = meanings.iter().map(|it| it.concept()).collect();
        if by_label.iter().all(Option::is_none) {
            return Err(Error::UnrelatedVocabulary { label: self.names[0].clone() });
        }
        self.ensure_ids_are_kept(&thesaurus)?;
        self.warn_of_lost(&meanings);
        let mut revised = Self { concepts: None, ..self };
        let mut first_labels = HashMap::default();
        for (label, concept) in by_label.iter().enumerate() {
            let Some(concept) = *concept else {
                revised.fates[label] = LabelFate::Retired;
                continue;
            };
            revised.names[label] = thesaurus.term(concept).to_owned();
            if matches!(revised.fates[label], LabelFate::Offered(_)) {
                let first = *first_labels.entry(concept).or_insert(label as u32);
                revised.fates[label] = LabelFate::Offered(first);
            }
        }
        revised.concepts = Some(LabelConcepts { thesaurus: Arc::new(thesaurus), by_label });
        Ok(revised.counted())
    }

    /// A concept that was merged may have left only its term behind, as a synonym.
    fn meaning_in(&self, thesaurus: &Thesaurus, label: u32) -> Meaning {
        let by_id = self.id(label).map_or(Meaning::Unknown, |id| thesaurus.find(id));
        if by_id == Meaning::Unknown { thesaurus.find(&self.names[label as usize]) } else { by_id }
    }

    /// Rows that were numbered again would give each label the name of another.
    fn ensure_ids_are_kept(&self, thesaurus: &Thesaurus) -> Result<()> {
        let own_terms: HashSet<&str> = self.names.iter().map(String::as_str).collect();
        for (label, term) in (0..).zip(&self.names) {
            let Some(id) = self.id(label) else { continue };
            let Some(holder) = thesaurus.find(id).concept() else { continue };
            let new_term = thesaurus.term(holder);
            let is_of_other_label = thesaurus.id(holder) == id && own_terms.contains(new_term);
            let has_moved = thesaurus.find(term).concept().is_some_and(|it| it != holder);
            if is_of_other_label && has_moved {
                let terms = [term.clone(), new_term.to_owned()].into();
                return Err(Error::RenumberedVocabulary { id: id.into(), terms });
            }
        }
        Ok(())
    }

    /// A retired concept is meant to go. One that is just missing may be a mistake.
    fn warn_of_lost(&self, meanings: &[Meaning]) {
        let is_lost =
            |meaning: &Meaning| matches!(meaning, Meaning::Unknown | Meaning::Ambiguous(..));
        let lost = self.names.iter().zip(meanings).filter(|(_, meaning)| is_lost(meaning));
        let lost: Vec<String> = lost.map(|(name, _)| format!("'{name}'")).collect();
        if !lost.is_empty() {
            log::warn!(
                "{} of the model's labels are not given, as the vocabulary lacks them or has split them: {}{}",
                lost.len(),
                lost[..lost.len().min(SHOWN_LABELS)].join(", "),
                if lost.len() > SHOWN_LABELS { ", …" } else { "" }
            );
        }
    }

    /// Never offers these labels.
    pub fn without(mut self, labels: &[String]) -> Result<Self> {
        let mut is_excluded = vec![false; self.names.len()];
        for (spelling, label) in labels.iter().zip(self.find_all(labels)?) {
            is_excluded[label as usize] = true;
            let name = &self.names[label as usize];
            if label_key(name) != label_key(spelling) {
                log::info!("'{spelling}' stands for '{name}', which is excluded");
            }
        }
        for fate in &mut self.fates {
            if matches!(*fate, LabelFate::Offered(label) if is_excluded[label as usize]) {
                *fate = LabelFate::Excluded;
            }
        }
        Ok(self.counted())
    }

    fn counted(self) -> Self {
        let is_withdrawn = |(label, fate): &(u32, &LabelFate)| **fate != LabelFate::Offered(*label);
        Self { withdrawn: (0..).zip(&self.fates).filter(is_withdrawn).count(), ..self }
    }

    /// The labels that some terms, synonyms or ids name. Fails at one that names none.
    pub fn find_all(&self, spellings: &[String]) -> Result<Vec<u32>> {
        if spellings.is_empty() {
            return Ok(Vec::new());
        }
        let finder = LabelFinder::new(&self.names, self.concepts.as_ref());
        let find =
            |spelling: &String| finder.find(spelling).ok_or_else(|| self.not_found(spelling));
        spellings.iter().map(find).collect()
    }

    fn not_found(&self, spelling: &str) -> Error {
        let thesaurus = self.concepts.as_ref().map(|concepts| &concepts.thesaurus);
        if thesaurus.is_some_and(|thesaurus| thesaurus.find(spelling).concept().is_some()) {
            return Error::ConceptNotInModel { label: spelling.into() };
        }
        let names = NearestName::new((0..).zip(self.names.iter().map(String::as_str)));
        let nearest = names.to(spelling).unwrap_or(0);
        Error::NoSuchLabel { label: spelling.into(), nearest: self.names[nearest as usize].clone() }
    }

    pub fn id(&self, label: u32) -> Option<&str> {
        self.concepts.as_ref()?.id_of(label)
    }

    /// Each once, though it may be merged from several.
    pub fn labels(&self) -> impl Iterator<Item = u32> {
        (0..self.fates.len() as u32).filter(|&label| self.offered_as(label) == Some(label))
    }

    pub(crate) fn fate(&self, label: u32) -> LabelFate {
        self.fates[label as usize]
    }

    pub(crate) fn offered_as(&self, label: u32) -> Option<u32> {
        match self.fate(label) {
            LabelFate::Offered(label) => Some(label),
            LabelFate::Retired | LabelFate::Excluded => None,
        }
    }

    /// A label, and those that were merged with it.
    pub(crate) fn merged_with(&self, label: u32) -> Vec<u32> {
        let is_same = |&other: &u32| self.offered_as(other) == Some(label);
        (0..self.fates.len() as u32).filter(is_same).collect()
    }

    pub(crate) fn withdrawn(&self) -> usize {
        self.withdrawn
    }
}
