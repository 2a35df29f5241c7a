//! Drafting a vocabulary from the labels of a corpus.

use lexcat_output::{Purpose, TextKind};

use super::drafted_id::drafted_id;
use super::duplicates::likely_duplicates;
use crate::catalogue::Catalogue;
use crate::labels::accented_key;
use crate::spreadsheet::{label_cell, table_text};

/// A draft as CSV.
pub static DRAFT: TextKind = TextKind::new("a draft of a vocabulary", Purpose::Results);

const HEADER: [&str; 9] = [
    "id",
    "term",
    "documents",
    "likely_duplicate_of",
    "why",
    "confirmed",
    "synonyms",
    "broader",
    "replaced_by",
];

/// The columns that are only for people to read.
pub(super) const REMARKS: [&str; 2] = ["documents", "why"];

/// A table that `ingest.vocabulary` reads as it is. A likely duplicate counts once it is confirmed.
pub struct VocabularyDraft {
    /// The likely duplicates come first, and then the other labels, both in alphabetical order.
    rows: Vec<Vec<String>>,
    pub likely_duplicates: usize,
}

impl VocabularyDraft {
    pub fn of(catalogue: &Catalogue) -> Self {
        let labels = &catalogue.labels;
        let sizes = catalogue.label_counts();
        let spellings =
            by_label(labels, catalogue.merges.iter().map(|(it, label)| (*label, &it[..])));
        let parent = |&(child, parent): &(u32, u32)| (child, catalogue.label_name(parent));
        let parents = by_label(labels, catalogue.parents.iter().map(parent));

        let mut duplicates = Vec::new();
        let mut others = Vec::new();
        for (at, found) in likely_duplicates(labels, &sizes).into_iter().enumerate() {
            let (original, why) =
                found.map_or(("", ""), |(original, why)| (&labels[original], why.name()));
            let own_key = accented_key(&labels[at]);
            let mut synonyms = spellings[at].clone();
            synonyms.retain(|spelling| accented_key(spelling) != own_key);
            let row = vec![
                id_of(catalogue, at),
                labels[at].clone(),
                sizes[at].to_string(),
                original.into(),
                why.into(),
                String::new(),
                label_cell(&synonyms),
                label_cell(&parents[at]),
                String::new(),
            ];
            if found.is_some() { duplicates.push(row) } else { others.push(row) }
        }
        Self { likely_duplicates: duplicates.len(), rows: [duplicates, others].concat() }
    }

    pub fn labels(&self) -> usize {
        self.rows.len()
    }

    pub fn into_csv(self, separator: u8) -> Vec<u8> {
        table_text(separator, &HEADER, self.rows.into_iter())
    }
}

fn by_label<'a>(
    labels: &[String],
    items: impl Iterator<Item = (u32, &'a str)>,
) -> Vec<Vec<&'a str>> {
    let mut lists = vec![Vec::new(); labels.len()];
    for (label, item) in items {
        lists[label as usize].push(item);
    }
    lists
}

fn id_of(catalogue: &Catalogue, label: usize) -> String {
    let known = catalogue.concepts.as_ref().and_then(|concepts| concepts.id_of(label as u32));
    known.map_or_else(|| drafted_id(&catalogue.labels[label]), str::to_owned)
}
