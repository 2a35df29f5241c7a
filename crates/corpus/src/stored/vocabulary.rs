//! The section with a vocabulary, in a corpus, its counts or a model. Without it there is none.

use std::sync::Arc;

use bincode::{Decode, Encode};
use lexcat_artifact::{Artifact, Block, Result, Writer};

use crate::vocabulary::concept::{Concept, ConceptName};
use crate::vocabulary::label_concepts::LabelConcepts;
use crate::vocabulary::thesaurus::Thesaurus;

const VOCABULARY: &str = "vocabulary";

#[derive(Encode, Decode)]
struct StoredVocabulary {
    language: Option<String>,
    concepts: Vec<StoredConcept>,
    by_label: Vec<Option<u32>>,
}

#[derive(Encode, Decode)]
struct StoredConcept {
    id: String,
    codes: Vec<String>,
    /// Whether it is a synonym, its language and its text.
    names: Vec<(bool, String, String)>,
    broader: Vec<u32>,
    is_retired: bool,
    successors: Vec<u32>,
}

impl From<Concept> for StoredConcept {
    fn from(Concept { id, codes, names, broader, is_retired, successors }: Concept) -> Self {
        let names = names.into_iter().map(|name| (name.is_synonym, name.language, name.text));
        Self { id, codes, names: names.collect(), broader, is_retired, successors }
    }
}

impl From<StoredConcept> for Concept {
    fn from(stored: StoredConcept) -> Self {
        let StoredConcept { id, codes, names, broader, is_retired, successors } = stored;
        let name = |(is_synonym, language, text)| ConceptName { is_synonym, language, text };
        let names = names.into_iter().map(name).collect();
        Self { id, codes, names, broader, is_retired, successors }
    }
}

impl LabelConcepts {
    pub fn write(&self, writer: &mut Writer) -> Result<()> {
        let stored = StoredVocabulary {
            language: self.thesaurus.language().map(str::to_owned),
            concepts: self.thesaurus.concepts().iter().cloned().map(Into::into).collect(),
            by_label: self.by_label.clone(),
        };
        writer.push(VOCABULARY, &Block::encode(&stored))
    }

    pub fn read(artifact: &Artifact) -> Result<Option<Self>> {
        if artifact.blocks(VOCABULARY) == 0 {
            return Ok(None);
        }
        let StoredVocabulary { language, concepts, by_label } = artifact.get(VOCABULARY, 0)?;
        let thesaurus = Thesaurus::new(concepts.into_iter().map(Into::into).collect(), language);
        Ok(Some(Self { thesaurus: Arc::new(thesaurus), by_label }))
    }
}
