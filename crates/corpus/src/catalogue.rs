//! Everything about a corpus's documents but their text.

use bincode::{Decode, Encode};

use lexcat_artifact::{Artifact, Block};

use crate::{Date, TextField};

#[derive(Clone, Debug, Default, PartialEq, Encode, Decode)]
pub struct Catalogue {
    pub documents: Vec<DocumentInfo>,
    /// Each in its commonest spelling.
    pub labels: Vec<String>,
    /// Child and parent. A child may have several.
    pub parents: Vec<(u32, u32)>,
    /// Another spelling, and the label that it was merged into.
    pub merges: Vec<(String, u32)>,
}

#[derive(Clone, Debug, PartialEq, Encode, Decode)]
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
}

/// Tells identical texts from different ones.
pub fn text_digest(text: &str) -> u128 {
    xxhash_rust::xxh3::xxh3_128(text.as_bytes())
}

impl DocumentInfo {
    pub fn label_list(&self) -> &[u32] {
        self.labels.as_deref().unwrap_or_default()
    }
}

impl Catalogue {
    /// For an artifact that carries its corpus's catalogue.
    pub fn to_block(&self) -> Block {
        Block::encode(self)
    }

    /// Reads what [`Self::to_block`] made.
    pub fn read(artifact: &Artifact, section: &str) -> lexcat_artifact::Result<Self> {
        artifact.get(section, 0)
    }

    /// How many documents carry each label.
    pub fn label_counts(&self) -> Vec<usize> {
        let mut counts = vec![0; self.labels.len()];
        self.documents
            .iter()
            .flat_map(DocumentInfo::label_list)
            .for_each(|&label| counts[label as usize] += 1);
        counts
    }

    pub fn label_names(&self, document: &DocumentInfo) -> Option<Vec<&str>> {
        Some(
            document
                .labels
                .as_ref()?
                .iter()
                .map(|&label| self.labels[label as usize].as_str())
                .collect(),
        )
    }

    pub fn unlabelled(&self) -> usize {
        self.documents.iter().filter(|document| document.labels.is_none()).count()
    }
}
