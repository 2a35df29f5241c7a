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
    pub empty_labels: EmptyLabels,
    pub date_order: DateOrder,
    pub encoding: Option<String>,
    pub language: Option<String>,
    pub hierarchy: Option<String>,
    pub strict: bool,
    pub max_unreadable_share: f64,
    /// Labels are not wanted, and a named field that is missing gives way to the usual ones.
    #[serde(skip)]
    pub for_prediction: bool,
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
            empty_labels: EmptyLabels::Unlabelled,
            date_order: DateOrder::Auto,
            encoding: None,
            language: None,
            hierarchy: None,
            strict: false,
            max_unreadable_share: 0.5,
            for_prediction: false,
        }
    }
}

impl IngestSettings {
    /// What of a model's training settings also holds for new documents: where their text is.
    pub fn for_new_documents(self) -> Self {
        let Self { text, id_field, text_field, summary_field, .. } = self;
        Self { text, id_field, text_field, summary_field, ..Self::default() }
    }

    pub fn validate(&self) -> anyhow::Result<()> {
        anyhow::ensure!(
            (0.0..=1.0).contains(&self.max_unreadable_share),
            "ingest.max_unreadable_share must be from 0 to 1"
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
