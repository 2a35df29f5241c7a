//! Counting the corpus once for each different `[vectorize]` table.

use std::path::{Path, PathBuf};

use lexcat_annotation::Annotations;
use lexcat_artifact::{Artifact, Digest, Kind, Save, Storage};
use lexcat_corpus::Corpus;
use lexcat_features::vectorize;
use lexcat_output::{Guard, Output};
use lexcat_recipe::Recipe;

use crate::error::{Error, Result};

/// Within a study's folder.
pub const COUNTS_FOLDER: &str = "counts";

pub struct CountsCache<'a> {
    pub corpus: &'a Corpus,
    pub annotations: Option<&'a Annotations>,
    /// The study's.
    pub folder: &'a Path,
    pub program: &'a str,
}

impl CountsCache<'_> {
    /// Where a recipe's counts lie. They are made if they are missing or cannot be opened.
    pub fn counts_for(&self, recipe: &Recipe) -> Result<PathBuf> {
        let path = self.folder.join(COUNTS_FOLDER).join(self.key(recipe)?.short() + ".bin");
        if Artifact::open(&path, Kind::Counts).is_err() {
            // Whatever has this name is the study's own, however damaged.
            let guard = Guard { force: true, inputs: &[] };
            let output = Output::claim(&path, &Kind::Counts, guard)?;
            let storage = Storage::for_output(&output);
            let counts = vectorize(self.corpus, self.annotations, &recipe.vectorize, &storage)?;
            counts.save_to(&output)?;
        }
        Ok(path)
    }

    fn key(&self, recipe: &Recipe) -> Result<Digest> {
        let corpus = self.corpus.artifact.digest.to_string();
        let annotations = self.annotations.filter(|_| recipe.vectorize.needs_annotations());
        let annotations = annotations.map(|used| used.artifact.digest.to_string());
        let mut word_lists = Vec::new();
        for path in recipe.word_lists() {
            word_lists.extend(std::fs::read(path).map_err(Error::UnreadableWordList)?);
        }
        let word_lists = Digest::of(&word_lists).short();
        Ok(Digest::of_json(&(self.program, corpus, annotations, &recipe.vectorize, word_lists)))
    }
}
