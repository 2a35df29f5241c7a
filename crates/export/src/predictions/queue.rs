//! Predictions as a review queue: CSV that is corrected in a spreadsheet and ingested again.

use lexcat_corpus::spreadsheet::{BYTE_ORDER_MARK, CELL_LIMIT, digest_cell, label_cell, push_row};
use lexcat_output::{Purpose, TextKind};

use super::answer::{Answer, LabelReasons, NamedScore, Review};
use super::layout::Layout;

/// A file of predictions as CSV.
pub static QUEUE: TextKind = TextKind::new("a review queue", Purpose::Review);

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Column {
    Id,
    /// What the reviewer corrects.
    Labels,
    /// Ingest learns a row only if this is filled, or if its labels differ from the predicted.
    Checked,
    Predicted,
    PredictedIds,
    /// What the model would change in an archive's labels.
    Advice,
    Status,
    /// The precision that was promised, if the row was drawn at random to test that.
    SpotCheck,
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
    WhyNot,
    TextDigest,
    Text,
}

impl Column {
    pub fn name(self) -> String {
        match self {
            Self::Id => "id".into(),
            Self::Labels => "labels".into(),
            Self::Checked => "checked".into(),
            Self::Predicted => "predicted".into(),
            Self::PredictedIds => "label_ids".into(),
            Self::Advice => "advice".into(),
            Self::Status => "status".into(),
            Self::SpotCheck => "spot_check".into(),
            Self::WhyNot => "why_not".into(),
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
        push_row(&mut out, self.separator, self.columns().into_iter().map(Column::name));
        out
    }

    pub fn push(&self, out: &mut Vec<u8>, answer: &Answer) {
        let cells = self.columns().into_iter().map(|column| self.cell(column, answer));
        push_row(out, self.separator, cells);
    }

    /// The text is the last.
    pub fn columns(&self) -> Vec<Column> {
        let mut columns = vec![Column::Id, Column::Labels, Column::Checked, Column::Predicted];
        columns.extend(self.layout.has_ids.then_some(Column::PredictedIds));
        columns.extend(self.layout.has_advice.then_some(Column::Advice));
        if self.layout.precision.is_some() {
            columns.extend([Column::Status, Column::Accepted, Column::ToReview]);
            columns.extend(self.layout.is_for_page.then_some(Column::SpotCheck));
        }
        if let Some(top) = self.layout.top {
            for rank in 0..top {
                columns.extend([Column::Suggestion { rank }, Column::Score { rank }]);
            }
        } else {
            columns.push(Column::Scores);
        }
        columns.extend(self.layout.explain.then_some(Column::Reasons));
        columns.extend(self.layout.has_why_not.then_some(Column::WhyNot));
        columns.extend([Column::TextDigest, Column::Text]);
        columns
    }

    pub fn cell(&self, column: Column, answer: &Answer) -> String {
        let no_review = Review::default();
        let review = answer.review.as_ref().unwrap_or(&no_review);
        let suggestion = |rank: usize| answer.scores.get(rank);
        match column {
            Column::Id => answer.id.into(),
            Column::Labels | Column::Predicted => label_cell(&answer.labels),
            Column::Checked | Column::SpotCheck => String::new(),
            Column::PredictedIds => label_cell(&answer.label_ids),
            Column::Advice => advice_cell(answer),
            Column::WhyNot => why_not_cell(answer),
            Column::Status if review.needs_review => "review".into(),
            Column::Status => "accepted".into(),
            Column::Accepted => label_cell(&review.accepted),
            Column::ToReview => label_cell(&review.to_review),
            Column::Suggestion { rank } => suggestion(rank).map_or("", |it| it.label).into(),
            Column::Score { rank } => suggestion(rank).map_or_default(|it| self.number(it.score)),
            Column::Scores => self.scores_cell(&answer.scores),
            Column::Reasons => reasons_cell(answer.reasons.as_deref().unwrap_or_default()),
            Column::TextDigest => digest_cell(answer.text),
            Column::Text => text_cell(answer.text).into(),
        }
    }

    fn number(&self, score: f32) -> String {
        self.with_decimal_mark(format!("{score:.2}"))
    }

    /// A spreadsheet that expects semicolons also expects decimal commas.
    pub fn with_decimal_mark(&self, number: String) -> String {
        if self.separator == b';' { number.replace('.', ",") } else { number }
    }

    fn scores_cell(&self, scores: &[NamedScore]) -> String {
        let part = |named: &NamedScore| format!("{}: {}", named.label, self.number(named.score));
        scores.iter().map(part).collect::<Vec<_>>().join("; ")
    }
}

fn advice_cell(answer: &Answer) -> String {
    let mut parts = Vec::new();
    for doubted in answer.suggestions.iter().filter(|suggestion| suggestion.is_doubted) {
        let verb = if answer.labels.contains(&doubted.label) { "remove" } else { "add" };
        parts.push(format!("{verb} {}", doubted.label));
    }
    parts.join("; ")
}

fn why_not_cell(answer: &Answer) -> String {
    let answers =
        answer.why_not.iter().map(|(label, why_not)| format!("{label}: {}", why_not.answer));
    answers.collect::<Vec<_>>().join(" ")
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
pub(crate) fn text_cell(text: &str) -> &str {
    // Excel counts UTF-16 units, of which a text never has more than bytes.
    let fits = text.len() < CELL_LIMIT || text.encode_utf16().count() < CELL_LIMIT;
    if fits { text } else { "" }
}
