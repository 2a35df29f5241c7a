//! The vocabulary of a new corpus.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use lexcat_artifact::{Artifact, Kind};

use crate::catalogue::Catalogue;
use crate::error::{Result, VocabularyFault};
use crate::settings::IngestSettings;
use crate::vocabulary::file::VocabularyFile;
use crate::vocabulary::label_concepts::LabelConcepts;
use crate::vocabulary::thesaurus::Thesaurus;

/// The one that the settings name, or else that of the last corpus among the inputs which has one.
pub(super) fn thesaurus_for(
    inputs: &[PathBuf],
    settings: &IngestSettings,
) -> Result<Option<Thesaurus>> {
    if let Some(path) = &settings.vocabulary {
        return VocabularyFile::load(Path::new(path)).map(Some);
    }
    for input in inputs.iter().rev().filter(|input| Artifact::is_one(input)) {
        if let Some(concepts) = LabelConcepts::read(&Artifact::open(input, Kind::Corpus)?)? {
            return Ok(Some(Arc::unwrap_or_clone(concepts.thesaurus)));
        }
    }
    Ok(None)
}

/// Fails if no label is in the vocabulary, or under `strict` if any is not.
pub(super) fn check_labels(catalogue: &Catalogue, settings: &IngestSettings) -> Result<()> {
    let mut labels = 0..catalogue.labels.len() as u32;
    let Some(first) = labels.clone().find(|&label| catalogue.is_outside(label)) else {
        return Ok(());
    };
    let label = catalogue.label_name(first).to_owned();
    if labels.all(|label| catalogue.is_outside(label)) {
        return Err(VocabularyFault::Unrelated { label }.into());
    }
    let holder = catalogue.documents.iter().find(|it| it.label_list().contains(&first));
    match holder.filter(|_| settings.strict) {
        Some(holder) => Err(VocabularyFault::Strict { label, document: holder.id.clone() }.into()),
        None => Ok(()),
    }
}
