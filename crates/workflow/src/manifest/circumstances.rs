//! What a repeat needs besides the recipe and the files.

use std::collections::{BTreeMap, BTreeSet};

use lexcat_annotation::{AnnotateSettings, FROG, SPACY, tagger_version, usual_spacy_model};
use lexcat_features::load_stop_words;
use lexcat_recipe::Recipe;
use serde::{Deserialize, Serialize};

use crate::error::Result;

/// In place of a tagger's command, which may hold a password.
const HIDDEN_COMMAND: &str = "COMMAND";

/// A manifest of release 0.1.0 has none of this.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct RunCircumstances {
    /// That lexcat was built from.
    pub commit: String,
    /// With every setting that decides the results, also those that the folder remembered.
    pub command: String,
    /// The words of each stop list, by what the recipe calls it.
    pub stop_lists: BTreeMap<String, BTreeSet<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tagger: Option<TaggerUsed>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct TaggerUsed {
    name: String,
    version: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    model: Option<String>,
}

impl TaggerUsed {
    pub fn new(tagger: &str, settings: &AnnotateSettings) -> Self {
        Self {
            name: shown_name(tagger).into(),
            version: tagger_version(tagger, settings),
            model: settings.spacy_model.clone().filter(|_| tagger == SPACY),
        }
    }
}

pub fn shown_name(tagger: &str) -> &str {
    if [SPACY, FROG].contains(&tagger) { tagger } else { HIDDEN_COMMAND }
}

impl RunCircumstances {
    /// The stop lists get their words in [`Self::complete`].
    pub fn new(command: String, recipes: &[&Recipe], tagger: Option<TaggerUsed>) -> Self {
        let lists = recipes.iter().map(|recipe| recipe.vectorize.stop_words.clone());
        let stop_lists = lists.filter(|name| name != "none").map(|name| (name, BTreeSet::new()));
        Self {
            commit: env!("LEXCAT_COMMIT").into(),
            command,
            stop_lists: stop_lists.collect(),
            tagger,
        }
    }

    /// Fills in what follows from the languages in which texts were counted and tagged.
    pub fn complete(mut self, counted_in: Option<&str>, tagged_in: Option<&str>) -> Result<Self> {
        for (name, words) in &mut self.stop_lists {
            *words = load_stop_words(name, counted_in)?.into_iter().collect();
        }
        if let Some(tagger) = self.tagger.as_mut().filter(|tagger| tagger.name == SPACY) {
            tagger.model = tagger.model.take().or(tagged_in.and_then(usual_spacy_model));
        }
        Ok(self)
    }
}
