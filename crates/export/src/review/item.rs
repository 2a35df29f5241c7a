//! One document of a review: its row in the queue, and what the page shows of it.

use std::collections::BTreeMap;

use lexcat_corpus::spreadsheet::{guard, push_row};
use lexcat_corpus::{Record, text_digest};
use serde::{Deserialize, Serialize};

use super::order::Standing;
use crate::json::push_value;
use crate::predictions::answer::{Answer, Suggestion};
use crate::predictions::queue::{Column, QueueTable, text_cell};

/// The columns that the page saves as they are, besides the text.
const SAVED_COLUMNS: [Column; 6] = [
    Column::Id,
    Column::Predicted,
    Column::Status,
    Column::Accepted,
    Column::SpotCheck,
    Column::TextDigest,
];

#[derive(Serialize, Deserialize)]
pub(crate) struct QueueItem {
    /// Those of its row, but for the text.
    cells: Vec<String>,
    document: PageDocument,
}

#[derive(Serialize, Deserialize)]
struct PageDocument {
    id: String,
    source: Option<String>,
    year: Option<u16>,
    text: String,
    suggestions: Vec<PageSuggestion>,
    /// By column, ready for a spreadsheet. The text's stands here only if it is not just the text.
    cells: BTreeMap<String, String>,
}

#[derive(Serialize, Deserialize)]
struct PageSuggestion {
    label: String,
    score: Option<f32>,
    given: bool,
    accepted: bool,
    doubted: bool,
    /// No training document has it.
    unseen: bool,
    words: Vec<String>,
}

/// An item as it waits for its turn.
pub(crate) struct EncodedItem {
    pub json: Vec<u8>,
    pub standing: Standing,
}

impl EncodedItem {
    /// Of two documents, the one with the greater `worth` comes first.
    pub fn new(answer: &Answer, record: &Record, worth: f32, table: &QueueTable) -> Self {
        let columns = table.columns().into_iter().filter(|&column| column != Column::Text);
        let suggestions = answer.suggestions.iter().map(|it| PageSuggestion::of(it, answer));
        let item = QueueItem {
            cells: columns.map(|column| table.cell(column, answer)).collect(),
            document: PageDocument {
                id: record.id.clone(),
                source: record.group().map(str::to_owned),
                year: record.year(),
                text: record.text.clone(),
                suggestions: suggestions.collect(),
                cells: BTreeMap::new(),
            },
        };
        let mut json = Vec::new();
        push_value(&mut json, &item);
        let review = answer.review.as_ref();
        let standing = Standing {
            worth,
            needs_review: review.is_none_or(|review| review.needs_review),
            has_accepted: review.is_some_and(|review| !review.accepted.is_empty()),
            text: text_digest(&record.text),
        };
        Self { json, standing }
    }
}

impl PageSuggestion {
    fn of(suggestion: &Suggestion, answer: &Answer) -> Self {
        let label = suggestion.label;
        Self {
            label: label.into(),
            score: suggestion.score,
            given: answer.labels.contains(&label),
            accepted: answer.review.as_ref().is_some_and(|review| review.accepted.contains(&label)),
            doubted: suggestion.is_doubted,
            unseen: suggestion.training_documents == Some(0),
            words: suggestion.words.iter().map(|&word| word.into()).collect(),
        }
    }
}

impl QueueItem {
    pub fn draw_for_spot_check(&mut self, precision: f64, table: &QueueTable) {
        for (column, cell) in table.columns().into_iter().zip(&mut self.cells) {
            match column {
                Column::SpotCheck => *cell = table.with_decimal_mark(precision.to_string()),
                Column::Status => *cell = "review".into(),
                _ => {}
            }
        }
    }

    pub fn push_row(&self, out: &mut Vec<u8>, table: &QueueTable) {
        let cells = self.cells.iter().map(String::as_str).chain([text_cell(&self.document.text)]);
        push_row(out, table.separator, cells);
    }

    pub fn into_page_document(self, table: &QueueTable) -> impl Serialize + use<> {
        let Self { cells, mut document } = self;
        for (column, cell) in table.columns().into_iter().zip(cells) {
            if SAVED_COLUMNS.contains(&column) {
                document.cells.insert(column.name(), guard(&cell).into_owned());
            }
        }
        let text = guard(text_cell(&document.text));
        if text != document.text {
            document.cells.insert(Column::Text.name(), text.into_owned());
        }
        document
    }
}
