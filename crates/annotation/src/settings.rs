//! The recipe's `[annotate]` table.

use std::collections::BTreeMap;

use lexcat_corpus::language;
use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::pos::Pos;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct AnnotateSettings {
    pub language: Option<String>,
    pub spacy_model: Option<String>,
    /// Whether Frog is asked for chunks.
    pub chunks: bool,
    /// Classes for a tagger's own tags. They go before those that lexcat knows.
    pub tag_map: BTreeMap<String, Pos>,
    /// How long an outside tagger may print nothing.
    pub timeout_seconds: u64,
    /// Any text. It stands for what lexcat cannot see of a tagger's version.
    pub tagger_version: Option<String>,
}

impl Default for AnnotateSettings {
    fn default() -> Self {
        Self {
            language: None,
            spacy_model: None,
            chunks: false,
            tag_map: BTreeMap::new(),
            timeout_seconds: 600,
            tagger_version: None,
        }
    }
}

impl AnnotateSettings {
    /// The language to tag in: the recipe's, else that of the texts.
    pub(crate) fn language_for<'a>(&self, texts: Option<&'a str>) -> Result<Option<&'a str>> {
        match &self.language {
            Some(named) => Ok(Some(language::code(named)?)),
            None => Ok(texts),
        }
    }

    /// Refuses a tagger for another language than that of the texts, unless the recipe names it.
    pub fn check_language(
        &self,
        tagger: &str,
        speaks: Option<&str>,
        texts: Option<&str>,
    ) -> Result<()> {
        match (speaks, self.language_for(texts)?) {
            (Some(speaks), Some(wanted)) if speaks != wanted => Err(Error::WrongLanguage {
                tagger: tagger.to_owned(),
                speaks: speaks.to_owned(),
                wanted: wanted.to_owned(),
            }),
            _ => Ok(()),
        }
    }
}
