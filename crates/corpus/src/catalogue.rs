//! Everything about a corpus's documents but their text.

use crate::date::Date;
use crate::part::GivenPart;
use crate::record::{Origin, ParentLink, Record};
use crate::text::{Text, TextField};
use crate::vocabulary::label_concepts::LabelConcepts;
use crate::written_date::WrittenDate;

/// Documents and labels are numbered by their positions here.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Catalogue {
    pub documents: Vec<DocumentInfo>,
    /// Each in its commonest spelling, in the order of their [keys](crate::label_key).
    pub labels: Vec<String>,
    /// Child and parent. A child may have several.
    pub parents: Vec<(u32, u32)>,
    /// Another spelling, and the label that it was merged into.
    pub merges: Vec<(String, u32)>,
    /// The sources of documents, such as courts, in the order of their keys.
    pub groups: Vec<String>,
    /// Present if the corpus has a vocabulary. Its labels are then their concepts' terms.
    pub concepts: Option<LabelConcepts>,
}

/// A document without its text.
#[derive(Clone, Debug, PartialEq)]
pub struct DocumentInfo {
    pub id: String,
    pub date: Option<Date>,
    /// When this version of a ruling was made, as ISO 8601.
    pub modified: Option<String>,
    /// Sorted. `None` is unlabelled; an empty list is a negative example.
    pub labels: Option<Vec<u32>>,
    pub text_digest: u128,
    pub text_bytes: u32,
    pub field: TextField,
    pub has_sections: bool,
    /// Its source, by its place in the catalogue's groups.
    pub group: Option<u32>,
    pub part: Option<GivenPart>,
}

impl DocumentInfo {
    /// As yet without a date, labels and a source.
    pub(crate) fn of(record: &Record, text_digest: u128) -> Self {
        Self {
            id: record.id.clone(),
            date: None,
            modified: record.modified.clone(),
            labels: None,
            text_digest,
            text_bytes: record.text.len() as u32,
            field: record.field,
            has_sections: record.sections.iter().any(|section| section.role != "summary"),
            group: None,
            part: record.part,
        }
    }

    /// Empty if it is unlabelled.
    pub fn label_list(&self) -> &[u32] {
        self.labels.as_deref().unwrap_or_default()
    }
}

impl Catalogue {
    /// How many documents carry each label.
    pub fn label_counts(&self) -> Vec<usize> {
        let mut counts = vec![0; self.labels.len()];
        for &label in self.documents.iter().flat_map(DocumentInfo::label_list) {
            counts[label as usize] += 1;
        }
        counts
    }

    pub(crate) fn label_name(&self, label: u32) -> &str {
        &self.labels[label as usize]
    }

    /// The spelling that another vocabulary knows it by best: its id, if it has one.
    pub fn id_or_name(&self, label: u32) -> &str {
        let id = self.concepts.as_ref().and_then(|concepts| concepts.id_of(label));
        id.unwrap_or(self.label_name(label))
    }

    /// Whether the corpus has a vocabulary that lacks this label.
    pub fn is_outside(&self, label: u32) -> bool {
        self.concepts.as_ref().is_some_and(|concepts| concepts.id_of(label).is_none())
    }

    /// Whether a document has labels or is a negative example. Labels that are all outside the
    /// vocabulary say nothing of its concepts.
    pub fn is_labelled(&self, document: &DocumentInfo) -> bool {
        let Some(labels) = &document.labels else { return false };
        labels.is_empty() || labels.iter().any(|&label| !self.is_outside(label))
    }

    /// `None` if the document is unlabelled.
    pub fn label_names(&self, document: &DocumentInfo) -> Option<Vec<&str>> {
        let labels = document.labels.as_ref()?;
        Some(labels.iter().map(|&label| self.label_name(label)).collect())
    }

    pub(crate) fn record(&self, at: usize, text: Text) -> Record {
        let document = &self.documents[at];
        let name = |label: u32| self.id_or_name(label).to_owned();
        let names = |labels: &Vec<u32>| labels.iter().copied().map(name).collect();
        let link =
            |&(child, parent): &(u32, u32)| ParentLink { child: name(child), parent: name(parent) };
        // The first record brings the whole hierarchy.
        let parents = if at == 0 { self.parents.iter().map(link).collect() } else { Vec::new() };
        Record {
            id: document.id.clone(),
            text: text.text.to_owned(),
            field: document.field,
            sections: text.sections,
            labels: document.labels.as_ref().map(names),
            parents,
            date: document.date.map(WrittenDate::Clear),
            modified: document.modified.clone(),
            origin: Origin::Document,
            group: self.group_name(document).map(str::to_owned),
            part: document.part,
            spot_check: None,
        }
    }

    pub fn group_name(&self, document: &DocumentInfo) -> Option<&str> {
        document.group.map(|group| self.groups[group as usize].as_str())
    }

    /// How many documents are unlabelled.
    pub fn unlabelled(&self) -> usize {
        self.documents.iter().filter(|document| !self.is_labelled(document)).count()
    }
}
