//! The labels of a corpus that its vocabulary lacks.

use std::cmp::Reverse;

use lexcat_output::{Output, Purpose, TextKind, remove_own};
use rayon::prelude::*;

use super::concept::Meaning;
use super::nearest::NearestName;
use super::thesaurus::Thesaurus;
use crate::catalogue::Catalogue;
use crate::error::Result;
use crate::spreadsheet::table_text;

/// The file that lists them, beside a corpus.
pub static OUTSIDE_LABELS: TextKind =
    TextKind::new("a list of labels outside the vocabulary", Purpose::Results);

const SHOWN_LABELS: usize = 20;
const HEADER: [&str; 6] =
    ["label", "documents", "first_document", "reason", "nearest", "nearest_id"];

/// Such a label stays in its corpus, and is neither learned nor scored.
pub struct OutsideLabel<'a> {
    pub label: &'a str,
    pub documents: usize,
    pub first_document: &'a str,
    pub reason: String,
    /// The term and the id of the concept that is most like it.
    pub nearest: Option<(&'a str, &'a str)>,
}

impl Catalogue {
    /// Commonest first. There are none without a vocabulary.
    pub fn outside_labels(&self) -> Vec<OutsideLabel<'_>> {
        let Some(concepts) = &self.concepts else { return Vec::new() };
        if !concepts.by_label.contains(&None) {
            return Vec::new();
        }
        let thesaurus = &*concepts.thesaurus;
        let nearest = nearest_concepts(thesaurus);
        let sizes = self.label_counts();
        let mut first_documents = vec![""; self.labels.len()];
        for document in self.documents.iter().rev() {
            for &label in document.label_list() {
                first_documents[label as usize] = &document.id;
            }
        }
        let describe = |at: usize| {
            let label = &self.labels[at];
            let (reason, known) = reason_for(label, thesaurus);
            let nearest = known.or_else(|| nearest.to(label));
            OutsideLabel {
                label,
                documents: sizes[at],
                first_document: first_documents[at],
                reason,
                nearest: nearest.map(|concept| (thesaurus.term(concept), thesaurus.id(concept))),
            }
        };
        let numbers = (0..self.labels.len()).into_par_iter();
        let mut outside: Vec<_> =
            numbers.filter(|&at| concepts.by_label[at].is_none()).map(describe).collect();
        outside.sort_by_key(|label| Reverse(label.documents));
        outside
    }
}

fn nearest_concepts(thesaurus: &Thesaurus) -> NearestName {
    let names = thesaurus.names_by_concept();
    let of_concept = |concept: u32| {
        let own = names[concept as usize].iter().copied().chain([thesaurus.id(concept)]);
        own.map(move |name| (concept, name))
    };
    NearestName::new(thesaurus.current().flat_map(of_concept))
}

/// Also gives a concept that the vocabulary itself points to.
fn reason_for(label: &str, thesaurus: &Thesaurus) -> (String, Option<u32>) {
    match thesaurus.find(label) {
        Meaning::Ambiguous(first, second) => {
            let [one, other] = [first, second].map(|concept| thesaurus.term(concept));
            (format!("may be '{one}' or '{other}'"), Some(first))
        }
        Meaning::Retired(concept) => {
            let broader = &thesaurus.concepts()[concept as usize].broader;
            ("retired".into(), broader.first().copied())
        }
        Meaning::Concept(_) | Meaning::Unknown => ("unknown".into(), None),
    }
}

/// Names the first few in a warning, and writes all to `list`. Without any, an earlier list goes.
pub fn report_outside_labels(catalogue: &Catalogue, list: Option<&Output>) -> Result<()> {
    let outside = catalogue.outside_labels();
    if outside.is_empty() {
        return Ok(list.map_or(Ok(()), |list| remove_own(list.path(), &OUTSIDE_LABELS))?);
    }
    let shown = if list.is_some() { SHOWN_LABELS } else { outside.len() };
    for OutsideLabel { label, documents, reason, nearest, .. } in outside.iter().take(shown) {
        let nearest = nearest.map(|(term, _)| format!("; the nearest concept is '{term}'"));
        log::warn!(
            "the label '{label}' of {documents} documents is outside the vocabulary ({reason}){}",
            nearest.unwrap_or_default()
        );
    }
    let place = list.map(|list| format!(", all listed in {}", list.path().display()));
    log::warn!(
        "{} labels are outside the vocabulary{}; they are not learned until it has them as concepts or synonyms",
        outside.len(),
        place.unwrap_or_default()
    );
    let Some(list) = list else { return Ok(()) };
    Ok(list.write(table_text(b'\t', &HEADER, outside.iter().map(cells)))?)
}

fn cells(outside: &OutsideLabel) -> Vec<String> {
    let (term, id) = outside.nearest.unwrap_or_default();
    let documents = outside.documents.to_string();
    let cells = [outside.label, &documents, outside.first_document, &outside.reason, term, id];
    cells.map(str::to_owned).into()
}
