//! A catalogue as one block.

use bincode::{Decode, Encode};
use lexcat_artifact::{Artifact, Block, Result};

use super::parts::{StoredDate, StoredField, convert};
use crate::catalogue::{Catalogue, DocumentInfo};

#[derive(Encode, Decode)]
struct StoredCatalogue<Document> {
    documents: Vec<Document>,
    labels: Vec<String>,
    parents: Vec<(u32, u32)>,
    merges: Vec<(String, u32)>,
}

#[derive(Encode, Decode)]
struct StoredDocument<Name, Labels> {
    id: Name,
    date: Option<StoredDate>,
    modified: Option<Name>,
    labels: Option<Labels>,
    text_digest: u128,
    text_bytes: u32,
    field: StoredField,
    has_sections: bool,
}

/// The two forms have the same bytes. Writing borrows, since there may be millions of documents.
type WrittenDocument<'a> = StoredDocument<&'a str, &'a [u32]>;
type ReadDocument = StoredDocument<String, Vec<u32>>;

impl Catalogue {
    /// For an artifact that carries its corpus's catalogue.
    pub fn to_block(&self) -> Block {
        Block::encode(&StoredCatalogue {
            documents: self.documents.iter().map(WrittenDocument::from).collect(),
            labels: self.labels.clone(),
            parents: self.parents.clone(),
            merges: self.merges.clone(),
        })
    }

    /// Reads what [`Self::to_block`] made.
    pub fn read(artifact: &Artifact, section: &str) -> Result<Self> {
        let stored: StoredCatalogue<ReadDocument> = artifact.get(section, 0)?;
        Ok(Self {
            documents: convert(stored.documents),
            labels: stored.labels,
            parents: stored.parents,
            merges: stored.merges,
        })
    }
}

impl<'a> From<&'a DocumentInfo> for WrittenDocument<'a> {
    fn from(document: &'a DocumentInfo) -> Self {
        Self {
            id: &document.id,
            date: document.date.map(Into::into),
            modified: document.modified.as_deref(),
            labels: document.labels.as_deref(),
            text_digest: document.text_digest,
            text_bytes: document.text_bytes,
            field: document.field.into(),
            has_sections: document.has_sections,
        }
    }
}

impl From<ReadDocument> for DocumentInfo {
    fn from(stored: ReadDocument) -> Self {
        Self {
            id: stored.id,
            date: stored.date.map(Into::into),
            modified: stored.modified,
            labels: stored.labels,
            text_digest: stored.text_digest,
            text_bytes: stored.text_bytes,
            field: stored.field.into(),
            has_sections: stored.has_sections,
        }
    }
}
