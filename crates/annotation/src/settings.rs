//! The recipe's `[annotate]` table.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use lexcat_corpus::language;
use serde::{Deserialize, Serialize};

use crate::Pos;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct AnnotateSettings {
    pub language: Option<String>,
    pub spacy_model: Option<String>,
    pub chunks: bool,
    pub tag_map: BTreeMap<String, Pos>,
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
        Ok(self.language.as_deref().map(language::code).transpose()?.or(texts))
    }

    /// Refuses a tagger for another language than that of the texts, unless the recipe names it.
    pub fn check_language(
        &self,
        tagger: &str,
        speaks: Option<&str>,
        texts: Option<&str>,
    ) -> Result<()> {
        let Some((speaks, wanted)) = speaks.zip(self.language_for(texts)?) else { return Ok(()) };
        ensure!(
            speaks == wanted,
            "{tagger} is for {}, but the texts are {}; use another tagger, or set annotate.language={speaks}",
            language::name(speaks),
            language::name(wanted)
        );
        Ok(())
    }
}
