//! Predictions as a review queue: CSV that is corrected in a spreadsheet and ingested again.

use lexcat_corpus::spreadsheet::{CELL_LIMIT, digest_cell, guard, label_cell};
use lexcat_output::{Purpose, TextKind};

use super::answer::{Answer, LabelReasons, NamedScore, Review};
use super::layout::Layout;

/// A file of predictions as CSV.
pub static QUEUE: TextKind = TextKind::new("a review queue", Purpose::Review);

/// Tells Excel that a file is UTF-8.
const BYTE_ORDER_MARK: &str = "\u{feff}";
/// Each row has a writer of its own, so its buffer is small.
const ROW_BUFFER_BYTES: usize = 1024;

#[derive(Clone, Copy)]
enum Column {
    Id,
    /// What the reviewer corrects.
    Labels,
    /// Ingest learns a row only if this is filled, or if its labels differ from the predicted.
    Checked,
    Predicted,
    Status,
    Accepted,
    ToReview,
    Suggestion {
        rank: usize,
    },
    Score {
        rank: usize,
    },
    Scores,
    Reasons,
    TextDigest,
    Text,
}

impl Column {
    fn name(self) -> String {
        match self {
            Self::Id => "id".into(),
            Self::Labels => "labels".into(),
            Self::Checked => "checked".into(),
            Self::Predicted => "predicted".into(),
            Self::Status => "status".into(),
            Self::Accepted => "accepted".into(),
            Self::ToReview => "to_review".into(),
            Self::Suggestion { rank } => format!("suggestion_{}", rank + 1),
            Self::Score { rank } => format!("score_{}", rank + 1),
            Self::Scores => "scores".into(),
            Self::Reasons => "reasons".into(),
            Self::TextDigest => "text_digest".into(),
            Self::Text => "text".into(),
        }
    }
}

pub(crate) struct QueueTable<'a> {
    pub layout: &'a Layout,
    pub separator: u8,
}

impl QueueTable<'_> {
    pub fn header(&self) -> Vec<u8> {
        let mut out = Vec::from(BYTE_ORDER_MARK);
        self.push_row(&mut out, self.columns().into_iter().map(Column::name));
        out
    }

    pub fn push(&self, out: &mut Vec<u8>, answer: &Answer) {
        self.push_row(out, self.columns().into_iter().map(|column| self.cell(column, answer)));
    }

    fn columns(&self) -> Vec<Column> {
        let mut columns = vec![Column::Id, Column::Labels, Column::Checked, Column::Predicted];
        if self.layout.precision.is_some() {
            columns.extend([Column::Status, Column::Accepted, Column::ToReview]);
        }
        if let Some(top) = self.layout.top {
            for rank in 0..top {
                columns.extend([Column::Suggestion { rank }, Column::Score { rank }]);
            }
        } else {
            columns.push(Column::Scores);
        }
        if self.layout.explain {
            columns.push(Column::Reasons);
        }
        columns.extend([Column::TextDigest, Column::Text]);
        columns
    }

    fn cell(&self, column: Column, answer: &Answer) -> String {
        let no_review = Review::default();
        let review = answer.review.as_ref().unwrap_or(&no_review);
        let suggestion = |rank: usize| answer.scores.get(rank).copied().unwrap_or_default();
        match column {
            Column::Id => answer.id.into(),
            Column::Labels | Column::Predicted => label_cell(&answer.labels),
            Column::Checked => String::new(),
            Column::Status if review.needs_review => "review".into(),
            Column::Status => "accepted".into(),
            Column::Accepted => label_cell(&review.accepted),
            Column::ToReview => label_cell(&review.to_review),
            Column::Suggestion { rank } => suggestion(rank).label.into(),
            Column::Score { rank } => self.number(suggestion(rank).score),
            Column::Scores => self.scores_cell(&answer.scores),
            Column::Reasons => reasons_cell(answer.reasons.as_deref().unwrap_or_default()),
            Column::TextDigest => digest_cell(answer.text),
            Column::Text => text_cell(answer.text),
        }
    }

    /// A spreadsheet that expects semicolons also expects decimal commas.
    fn number(&self, score: f32) -> String {
        let number = format!("{score:.2}");
        if self.separator == b';' { number.replace('.', ",") } else { number }
    }

    fn scores_cell(&self, scores: &[NamedScore]) -> String {
        let part = |named: &NamedScore| format!("{}: {}", named.label, self.number(named.score));
        scores.iter().map(part).collect::<Vec<_>>().join("; ")
    }

    /// Every cell is quoted, so that a spreadsheet that expects another separator cannot split one
    /// into a formula.
    fn push_row(&self, out: &mut Vec<u8>, cells: impl Iterator<Item = String>) {
        let mut writer = csv::WriterBuilder::new()
            .delimiter(self.separator)
            .quote_style(csv::QuoteStyle::Always)
            .terminator(csv::Terminator::CRLF)
            .buffer_capacity(ROW_BUFFER_BYTES)
            .from_writer(out);
        let guarded = cells.map(|cell| guard(&cell).into_owned());
        writer.write_record(guarded).expect("memory takes any row");
        writer.flush().expect("memory takes any row");
    }
}

fn reasons_cell(all: &[LabelReasons]) -> String {
    let mut parts = Vec::new();
    for LabelReasons { label, reasons } in all {
        let words: Vec<&str> = reasons.iter().map(|reason| reason.text).collect();
        parts.push(format!("{label}: {}", words.join(", ")));
    }
    parts.join("; ")
}

/// Empty if Excel would cut the text, since a cut text must never be learned from.
fn text_cell(text: &str) -> String {
    // Excel counts UTF-16 units, of which a text never has more than bytes.
    let fits = text.len() < CELL_LIMIT || text.encode_utf16().count() < CELL_LIMIT;
    if fits { text.into() } else { String::new() }
}
