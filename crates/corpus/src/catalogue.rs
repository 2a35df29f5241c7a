//! Everything about a corpus's documents but their text.

use crate::date::Date;
use crate::part::GivenPart;
use crate::text::TextField;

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

    /// `None` if the document is unlabelled.
    pub fn label_names(&self, document: &DocumentInfo) -> Option<Vec<&str>> {
        let labels = document.labels.as_ref()?;
        Some(labels.iter().map(|&label| self.label_name(label)).collect())
    }

    pub fn group_name(&self, document: &DocumentInfo) -> Option<&str> {
        document.group.map(|group| self.groups[group as usize].as_str())
    }

    /// How many documents are unlabelled.
    pub fn unlabelled(&self) -> usize {
        self.documents.iter().filter(|document| document.labels.is_none()).count()
    }
}
