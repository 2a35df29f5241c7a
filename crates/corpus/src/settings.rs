//! The recipe's `[ingest]` table.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct IngestSettings {
    pub text: TextChoice,
    pub id_field: Option<String>,
    pub text_field: Option<String>,
    pub summary_field: Option<String>,
    pub label_field: Option<String>,
    pub date_field: Option<String>,
    pub label_separator: Option<String>,
    pub empty_labels: EmptyLabels,
    /// Whether a label cell such as `-` or `N/A` is a label, and not an empty cell.
    pub literal_labels: bool,
    pub date_order: DateOrder,
    pub encoding: Option<String>,
    pub language: Option<String>,
    pub hierarchy: Option<String>,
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
            label_separator: None,
            empty_labels: EmptyLabels::Unlabelled,
            literal_labels: false,
            date_order: DateOrder::Auto,
            encoding: None,
            language: None,
            hierarchy: None,
            strict: false,
            max_unreadable_share: 0.5,
            for_prediction: false,
            typed_fields: Vec::new(),
        }
    }
}

impl IngestSettings {
    /// For new documents: unless told otherwise, their text is where the model's training data had it.
    pub fn after_training(self, trained: Self) -> Self {
        Self {
            text: if self.text == TextChoice::Auto { trained.text } else { self.text },
            id_field: self.id_field.or(trained.id_field),
            text_field: self.text_field.or(trained.text_field),
            summary_field: self.summary_field.or(trained.summary_field),
            for_prediction: true,
            ..self
        }
    }

    pub(crate) fn is_placeholder(&self, cell: &str) -> bool {
        !self.literal_labels && crate::spreadsheet::is_placeholder(cell)
    }

    pub fn validate(&self) -> crate::Result<()> {
        Ok(self.check()?)
    }

    fn check(&self) -> anyhow::Result<()> {
        anyhow::ensure!(
            (0.0..=1.0).contains(&self.max_unreadable_share),
            "ingest.max_unreadable_share must be from 0 to 1"
        );
        anyhow::ensure!(
            self.label_separator.as_deref() != Some(""),
            "ingest.label_separator may not be empty"
        );
        self.encoding.as_deref().map(crate::read::encoding_named).transpose().map(drop)
    }
}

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

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum DateOrder {
    Auto,
    DayFirst,
    MonthFirst,
}
