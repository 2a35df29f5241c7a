//! The stages from documents to a model, each with its table of a recipe.

use std::path::PathBuf;

use lexcat_artifact::Storage;
use lexcat_corpus::{Corpus, Sources};
use lexcat_model::{MemoryBudget, Model};
use lexcat_recipe::Recipe;

use crate::error::Result;

/// What a job may use. Its results do not depend on it.
#[derive(Clone, Debug, Default)]
pub struct Resources {
    /// Where the corpus and its counts lie while they are needed.
    pub storage: Storage,
    pub memory: MemoryBudget,
}

/// Reads files and folders of documents. Records that cannot be read are set aside with a warning.
pub fn read(
    inputs: impl IntoIterator<Item = impl Into<PathBuf>>,
    recipe: &Recipe,
    resources: &Resources,
) -> Result<Corpus> {
    let inputs = inputs.into_iter().map(Into::into).collect();
    let sources = Sources { inputs, ..Sources::default() };
    Ok(sources.ingest(&recipe.ingest, &resources.storage, None)?)
}

/// Counts a corpus's terms, and learns from its labelled documents.
///
/// A recipe on lemmas or parts of speech needs annotations, which
/// [`lexcat_features::vectorize`] takes.
pub fn fit(corpus: &Corpus, recipe: &Recipe, resources: &Resources) -> Result<Model> {
    let recipe = recipe.clone().checked()?;
    let counts = lexcat_features::vectorize(corpus, None, &recipe.vectorize, &resources.storage)?;
    Ok(Model::fit(&counts, &recipe.train, resources.memory)?)
}
