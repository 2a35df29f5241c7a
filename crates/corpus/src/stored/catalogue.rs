//! The sections of a catalogue, in a corpus or in its counts.

use bincode::{Decode, Encode};
use lexcat_artifact::{Artifact, Block, Result, Writer};

use super::parts::{StoredDate, StoredField, StoredPart, convert};
use crate::catalogue::{Catalogue, DocumentInfo};
use crate::vocabulary::label_concepts::LabelConcepts;

const CATALOGUE: &str = "catalogue";
/// Without a block, no document has a source or a given split.
const SOURCES: &str = "sources";

#[derive(Encode, Decode)]
struct StoredSources {
    groups: Vec<String>,
    /// Each document's group and part.
    documents: Vec<(Option<u32>, Option<StoredPart>)>,
}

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
    pub fn write(&self, writer: &mut Writer) -> Result<()> {
        let stored = StoredCatalogue {
            documents: self.documents.iter().map(WrittenDocument::from).collect(),
            labels: self.labels.clone(),
            parents: self.parents.clone(),
            merges: self.merges.clone(),
        };
        writer.push(CATALOGUE, &Block::encode(&stored))?;
        let source = |document: &DocumentInfo| (document.group, document.part.map(Into::into));
        let documents = self.documents.iter().map(source).collect();
        let sources = StoredSources { groups: self.groups.clone(), documents };
        writer.push(SOURCES, &Block::encode(&sources))?;
        self.concepts.as_ref().map_or(Ok(()), |concepts| concepts.write(writer))
    }

    pub fn read(artifact: &Artifact) -> Result<Self> {
        let stored: StoredCatalogue<ReadDocument> = artifact.get(CATALOGUE, 0)?;
        let mut catalogue = Self {
            documents: convert(stored.documents),
            labels: stored.labels,
            parents: stored.parents,
            merges: stored.merges,
            groups: Vec::new(),
            concepts: LabelConcepts::read(artifact)?,
        };
        if artifact.blocks(SOURCES) > 0 {
            let sources: StoredSources = artifact.get(SOURCES, 0)?;
            catalogue.groups = sources.groups;
            for (document, (group, part)) in catalogue.documents.iter_mut().zip(sources.documents) {
                document.group = group;
                document.part = part.map(Into::into);
            }
        }
        Ok(catalogue)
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
            group: None,
            part: None,
        }
    }
}
