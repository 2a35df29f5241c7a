//! The recipe's `[vectorize]` table.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use bincode::{Decode, Encode};
use lexcat_annotation::Pos;
use lexcat_corpus::SECTION_ROLES;
use serde::{Deserialize, Serialize};

use crate::Auto;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct VectorizeSettings {
    pub language: Option<String>,
    pub unicode: Unicode,
    pub fold_accents: bool,
    pub min_length: usize,
    pub drop_digits: bool,
    pub stop_words: String,
    pub form: Form,
    pub lexicon: Option<String>,
    pub pos: Vec<Pos>,
    pub suffix: Suffix,
    pub word_ngrams: Auto<usize>,
    pub character_ngrams: Auto<Vec<usize>>,
    pub characters_cross_words: bool,
    pub lead_words: usize,
    pub introduction: Introduction,
    pub introduction_share: f64,
    pub introduction_weight: u32,
    pub section_weights: BTreeMap<String, u32>,
}

impl Default for VectorizeSettings {
    fn default() -> Self {
        Self {
            language: None,
            unicode: Unicode::Nfkc,
            fold_accents: true,
            min_length: 1,
            drop_digits: false,
            stop_words: "none".into(),
            form: Form::Surface,
            lexicon: None,
            pos: Vec::new(),
            suffix: Suffix::None,
            word_ngrams: Auto::Auto,
            character_ngrams: Auto::Auto,
            characters_cross_words: false,
            lead_words: 20,
            introduction: Introduction::Characters,
            introduction_share: 0.1,
            introduction_weight: 1,
            section_weights: BTreeMap::new(),
        }
    }
}

impl VectorizeSettings {
    pub fn needs_annotations(&self) -> bool {
        (self.form == Form::Lemma && self.lexicon.is_none())
            || !self.pos.is_empty()
            || self.suffix != Suffix::None
    }

    pub fn needs_sections(&self) -> bool {
        (self.introduction == Introduction::Sections && self.introduction_weight != 1)
            || self.section_weights.keys().any(|role| role != "summary")
    }

    pub fn validate(&self) -> Result<()> {
        ensure!(
            (1..=8).contains(&self.word_ngrams.or(1)),
            "vectorize.word_ngrams must be from 1 to 8"
        );
        let lengths = self.character_ngrams.or(Vec::new());
        ensure!(
            lengths.iter().all(|length| (1..=12).contains(length)),
            "vectorize.character_ngrams must list lengths from 1 to 12"
        );
        ensure!(
            lengths.is_sorted_by(|a, b| a < b),
            "vectorize.character_ngrams must list rising lengths, such as [4, 5]"
        );
        ensure!(
            (0.0..=1.0).contains(&self.introduction_share),
            "vectorize.introduction_share must be from 0 to 1"
        );
        ensure!(
            (1..=100).contains(&self.introduction_weight),
            "vectorize.introduction_weight must be from 1 to 100"
        );
        ensure!(
            self.section_weights.values().all(|&weight| weight <= 100),
            "vectorize.section_weights must be from 0 to 100"
        );
        if let Some(role) =
            self.section_weights.keys().find(|role| !SECTION_ROLES.contains(&role.as_str()))
        {
            anyhow::bail!(
                "vectorize.section_weights names '{role}'; the roles are {}",
                SECTION_ROLES.join(", ")
            );
        }
        Ok(())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Unicode {
    Nfc,
    /// Also unfolds ligatures and the like, and drops soft hyphens and zero-width characters.
    Nfkc,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Form {
    Surface,
    Stem,
    Lemma,
}

/// What follows a word after an underscore, as in `sla_VERB`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Suffix {
    None,
    Pos,
    Tag,
    Chunk,
}

/// How the introduction is found.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Introduction {
    Characters,
    Words,
    Sections,
}

/// A kind of term. Each is counted and stored apart, so that training can choose among them.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Encode, Decode, Serialize, Deserialize,
)]
#[serde(rename_all = "kebab-case")]
pub enum Family {
    Words,
    /// Word n-grams, from two words up.
    Phrases,
    Characters,
    /// The first words, where a title or a heading stands.
    Lead,
}

impl Family {
    pub fn name(self) -> &'static str {
        ["words", "phrases", "characters", "lead"][self as usize]
    }
}
