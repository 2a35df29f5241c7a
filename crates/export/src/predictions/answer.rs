//! All that is said about one document, whatever the format.

use lexcat_corpus::Record;
use lexcat_model::{HeldBack, LabelScore, Prediction, Predictor, Reason, Triage};
use serde::Serialize;

use super::layout::Layout;
use crate::error::Result;

/// Few enough to take in at a glance.
const REASONS_A_LABEL: usize = 8;

/// Every list is best first.
pub(crate) struct Answer<'a> {
    pub id: &'a str,
    pub text: &'a str,
    /// The predicted labels.
    pub labels: Vec<&'a str>,
    /// Of the top labels if those were asked for, and else of the predicted and the doubtful ones.
    pub scores: Vec<NamedScore<'a>>,
    pub review: Option<Review<'a>>,
    /// For every label that the answer names.
    pub reasons: Option<Vec<LabelReasons<'a>>>,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct NamedScore<'a> {
    pub label: &'a str,
    pub score: f32,
}

#[derive(Default, Serialize)]
pub(crate) struct Review<'a> {
    pub accepted: Vec<&'a str>,
    pub to_review: Vec<&'a str>,
    pub needs_review: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub held_back: Option<HeldBack>,
}

pub(crate) struct LabelReasons<'a> {
    pub label: &'a str,
    pub reasons: Vec<Reason<'a>>,
}

impl<'a> Answer<'a> {
    pub fn of(record: &'a Record, predictor: &'a mut Predictor, layout: &Layout) -> Result<Self> {
        predictor.set_top(layout.scored_labels());
        if !layout.explain {
            return Ok(Self::without_reasons(record, &predictor.predict(record)?, layout));
        }
        let explanation = predictor.explain(record)?;
        let prediction = &explanation.prediction;
        let answer = Self::without_reasons(record, prediction, layout);
        let mut all_reasons = Vec::new();
        for score in &prediction.scores {
            let label = prediction.name(score);
            if answer.names(label) {
                let reasons = explanation.reasons(score, REASONS_A_LABEL);
                all_reasons.push(LabelReasons { label, reasons });
            }
        }
        Ok(Self { reasons: Some(all_reasons), ..answer })
    }

    fn without_reasons(record: &'a Record, prediction: &Prediction<'a>, layout: &Layout) -> Self {
        let bar = layout.precision.and_then(|precision| prediction.bar(precision, record.group()));
        let triage = bar.map(|bar| Triage::new(&prediction.scores, &bar));
        let is_doubtful = |score| triage.as_ref().is_some_and(|it| it.doubtful.contains(score));
        let mut scores = Vec::new();
        for (rank, score) in prediction.scores.iter().enumerate() {
            let is_shown = match layout.top {
                Some(top) => rank < top,
                None => score.predicted || is_doubtful(score),
            };
            if is_shown {
                scores.push(NamedScore { label: prediction.name(score), score: score.score });
            }
        }
        Self {
            id: &record.id,
            text: &record.text,
            labels: prediction.labels().collect(),
            scores,
            review: triage
                .map(|triage| Review::new(&triage, prediction, bar.and_then(|it| it.held_back))),
            reasons: None,
        }
    }

    fn names(&self, label: &str) -> bool {
        self.scores.iter().any(|score| score.label == label)
            || self.labels.contains(&label)
            || self.review.as_ref().is_some_and(|review| review.to_review.contains(&label))
    }
}

impl<'a> Review<'a> {
    fn new(triage: &Triage, prediction: &Prediction<'a>, held_back: Option<HeldBack>) -> Self {
        let name = |score: &LabelScore| prediction.name(score);
        Self {
            accepted: triage.accepted.iter().map(name).collect(),
            to_review: triage.doubtful.iter().map(name).collect(),
            needs_review: triage.needs_review(),
            held_back,
        }
    }
}
