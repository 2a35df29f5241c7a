//! A study's file, as it is written. docs/studies.md describes the keys.

use serde::Deserialize;
use serde_json::{Map, Value};

use super::factors::Factors;

/// Settings, by the tables of a recipe.
type Tables = Map<String, Value>;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct StudyFile {
    pub title: Option<String>,
    pub notes: Vec<String>,
    pub base: Option<String>,
    pub set: Tables,
    pub drop_empty_documents: bool,
    /// The size of the corpus that the thresholds were chosen for.
    pub corpus_words: Option<u64>,
    pub factors: Factors,
    pub experiments: Vec<Experiment>,
    pub tables: Vec<TableRequest>,
}

/// Every combination of the levels of some factors.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Experiment {
    pub name: String,
    pub factors: Vec<String>,
    pub only: Vec<String>,
    pub set: Tables,
    pub baseline: Option<String>,
    /// Whether the study may go on without it.
    pub optional: bool,
}

/// A table that the report is to begin with.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "struct Table")]
pub struct TableRequest {
    pub title: String,
    pub show: Show,
    pub experiment: Option<String>,
    #[serde(default)]
    pub only: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Show {
    Labels,
    Features,
    Summary,
    Best,
    Scores,
    PerLabel,
    Comparisons,
    Distributions,
    Baseline,
    Corpus,
    Companions,
    Design,
    LearningCurve,
}
