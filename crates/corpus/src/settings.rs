//! The recipe's `[ingest]` table.

use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::read::encoding::encoding_named;
use crate::{language, spreadsheet};

/// How documents are read. docs/recipes.md explains each setting.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct IngestSettings {
    pub text: TextChoice,
    pub id_field: Option<String>,
    pub text_field: Option<String>,
    pub summary_field: Option<String>,
    pub label_field: Option<String>,
    pub date_field: Option<String>,
    pub group_field: Option<String>,
    pub split_field: Option<String>,
    pub label_separator: Option<String>,
    /// What marks a word of a line as a label, if not fastText's `__label__`.
    pub label_prefix: Option<String>,
    /// Whether a list of just two zeros or ones has a place for each label. A longer one always has.
    pub label_vectors: bool,
    /// Whether a table has no header, so that its columns go by their numbers from 1.
    pub no_header: bool,
    pub empty_labels: EmptyLabels,
    /// Whether a label cell such as `-` or `N/A` is a label, and not an empty cell.
    pub literal_labels: bool,
    pub date_order: DateOrder,
    pub encoding: Option<String>,
    pub language: Option<String>,
    pub hierarchy: Option<String>,
    pub vocabulary: Option<String>,
    /// The language of the terms that are shown, if not that of the texts.
    pub vocabulary_language: Option<String>,
    pub strict: bool,
    pub max_unreadable_share: f64,
    /// Labels are not wanted, and a named field that is missing gives way to the usual ones.
    #[serde(skip)]
    pub for_prediction: bool,
    /// The fields named on the command line. Even in prediction, some record must have them.
    #[serde(skip)]
    pub typed_fields: Vec<String>,
}

impl Default for IngestSettings {
    fn default() -> Self {
        Self {
            text: TextChoice::Auto,
            id_field: None,
            text_field: None,
            summary_field: None,
            label_field: None,
            date_field: None,
            group_field: None,
            split_field: None,
            label_separator: None,
            label_prefix: None,
            label_vectors: false,
            no_header: false,
            empty_labels: EmptyLabels::Unlabelled,
            literal_labels: false,
            date_order: DateOrder::Auto,
            encoding: None,
            language: None,
            hierarchy: None,
            vocabulary: None,
            vocabulary_language: None,
            strict: false,
            max_unreadable_share: 0.5,
            for_prediction: false,
            typed_fields: Vec::new(),
        }
    }
}

impl IngestSettings {
    /// For new documents: unless told otherwise, their fields are where the model's training data had them.
    pub fn after_training(self, trained: Self) -> Self {
        Self {
            text: if self.text == TextChoice::Auto { trained.text } else { self.text },
            id_field: self.id_field.or(trained.id_field),
            text_field: self.text_field.or(trained.text_field),
            summary_field: self.summary_field.or(trained.summary_field),
            date_field: self.date_field.or(trained.date_field),
            group_field: self.group_field.or(trained.group_field),
            for_prediction: true,
            ..self
        }
    }

    /// As vocabularies tag it, if the settings name one.
    pub fn language_of_terms(&self) -> Option<String> {
        let named = self.vocabulary_language.as_deref()?;
        Some(language::code(named).map_or(named.to_lowercase(), str::to_owned))
    }

    /// Whether a cell such as `N/A` stands for an empty one.
    pub(crate) fn is_placeholder(&self, cell: &str) -> bool {
        !self.literal_labels && spreadsheet::is_placeholder(cell)
    }

    pub fn validate(&self) -> Result<()> {
        if !(0.0..=1.0).contains(&self.max_unreadable_share) {
            return Err(Error::ShareOutOfRange);
        }
        if self.label_separator.as_deref() == Some("") {
            return Err(Error::EmptyLabelSeparator);
        }
        if self.label_prefix.as_deref() == Some("") {
            return Err(Error::EmptyLabelPrefix);
        }
        if self.no_header && self.text_field.is_none() {
            return Err(Error::NoTextColumn);
        }
        if let Some(name) = &self.encoding {
            encoding_named(name)?;
        }
        Ok(())
    }
}

/// Which text is taken where a source has both a full text and a summary.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum TextChoice {
    /// The full text, else the summary; but never the editor's summary of a Dutch ruling.
    Auto,
    Full,
    Summary,
    Both,
}

/// What an empty label cell means. An empty list is always a negative example.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum EmptyLabels {
    Unlabelled,
    Negative,
}

/// How a date such as 01/02/2024 is read.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum DateOrder {
    /// In the order that the dates around it prove.
    Auto,
    DayFirst,
    MonthFirst,
}
