//! The recipe's `[vectorize]` table.

use std::collections::BTreeMap;

use lexcat_annotation::Pos;
use lexcat_corpus::SECTION_ROLES;
use serde::{Deserialize, Serialize};

use crate::auto::Auto;
use crate::error::{Error, Result};
use crate::family::Family;

/// Beyond these, a setting is more likely a slip than a wish. The messages below name them too.
const LONGEST_WORD_NGRAM: usize = 8;
const LONGEST_CHARACTER_NGRAM: usize = 12;
const MOST_WEIGHT: u32 = 100;

/// What a term is. `docs/recipes.md` describes each setting.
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
    pub phrase_words: Auto<usize>,
    pub character_words: Auto<usize>,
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
            phrase_words: Auto::Auto,
            character_words: Auto::Auto,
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
        self.takes_lemmas_from_tags() || !self.pos.is_empty() || self.suffix != Suffix::None
    }

    pub(crate) fn takes_lemmas_from_tags(&self) -> bool {
        self.form == Form::Lemma && self.lexicon.is_none()
    }

    pub fn needs_sections(&self) -> bool {
        (self.introduction == Introduction::Sections && self.introduction_weight != 1)
            || self.section_weights.keys().any(|role| role != "summary")
    }

    /// In words; 1 if there are no phrases, or if that is yet to be chosen.
    pub(crate) fn longest_phrase(&self) -> usize {
        self.word_ngrams.or(1)
    }

    /// The lengths of character n-grams; none if they are yet to be chosen.
    pub(crate) fn character_lengths(&self) -> &[usize] {
        self.character_ngrams.set().map_or(&[], Vec::as_slice)
    }

    /// How many of a text's first words give a family's terms; `None` for all.
    pub fn opening(&self, family: Family) -> Option<usize> {
        let words = match family {
            Family::Phrases => self.phrase_words,
            Family::Characters => self.character_words,
            Family::Lead => Auto::Set(self.lead_words),
            Family::Words => return None,
        };
        words.set().copied().filter(|&words| words > 0)
    }

    pub fn validate(&self) -> Result<()> {
        require(
            (1..=LONGEST_WORD_NGRAM).contains(&self.longest_phrase()),
            "vectorize.word_ngrams",
            "must be from 1 to 8",
        )?;
        let lengths = self.character_lengths();
        require(
            lengths.iter().all(|length| (1..=LONGEST_CHARACTER_NGRAM).contains(length)),
            "vectorize.character_ngrams",
            "must list lengths from 1 to 12",
        )?;
        require(
            lengths.is_sorted_by(|a, b| a < b),
            "vectorize.character_ngrams",
            "must list rising lengths, such as [4, 5]",
        )?;
        require(
            (0.0..=1.0).contains(&self.introduction_share),
            "vectorize.introduction_share",
            "must be from 0 to 1",
        )?;
        require(
            (1..=MOST_WEIGHT).contains(&self.introduction_weight),
            "vectorize.introduction_weight",
            "must be from 1 to 100",
        )?;
        require(
            self.section_weights.values().all(|&weight| weight <= MOST_WEIGHT),
            "vectorize.section_weights",
            "must be from 0 to 100",
        )?;
        for role in self.section_weights.keys() {
            if !SECTION_ROLES.contains(&role.as_str()) {
                return Err(Error::UnknownRole { role: role.clone() });
            }
        }
        Ok(())
    }
}

fn require(holds: bool, setting: &'static str, rule: &'static str) -> Result<()> {
    if holds { Ok(()) } else { Err(Error::InvalidSetting { setting, rule }) }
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
