//! All that is said about one document, whatever the format.

use lexcat_corpus::Record;
use lexcat_model::{
    Explanation, HeldBack, LabelQuestion, LabelScore, Prediction, Predictor, Reason, Triage, WhyNot,
};
use serde::Serialize;

use super::layout::{Layout, SUGGESTIONS};
use crate::error::Result;

/// Few enough to take in at a glance.
const REASONS_A_LABEL: usize = 8;
/// A word that adds less than this share of what the best adds would only clutter a page.
const LEAST_MARKED: f32 = 0.15;
/// A page leaves out the labels below this probability, once it has a few.
const LEAST_SUGGESTED: f32 = 0.02;
const FEWEST_SUGGESTIONS: usize = 3;

/// Every list is best first.
#[derive(Default)]
pub(crate) struct Answer<'a> {
    pub id: &'a str,
    pub text: &'a str,
    /// The predicted labels.
    pub labels: Vec<&'a str>,
    /// Of those, if the model has a vocabulary.
    pub label_ids: Vec<&'a str>,
    /// Of the top labels if those were asked for, and else of the predicted and the doubtful ones.
    pub scores: Vec<NamedScore<'a>>,
    pub review: Option<Review<'a>>,
    /// For every label that the answer names.
    pub reasons: Option<Vec<LabelReasons<'a>>>,
    pub why_not: Vec<(&'a str, WhyNot<'a>)>,
    /// For a page.
    pub suggestions: Vec<Suggestion<'a>>,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct NamedScore<'a> {
    pub label: &'a str,
    pub id: Option<&'a str>,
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

/// A label that a reviewer can tick.
pub(crate) struct Suggestion<'a> {
    pub label: &'a str,
    /// `None` for an archive's label that no decision scored.
    pub score: Option<f32>,
    pub training_documents: Option<u32>,
    /// The model would add it to the archive's labels, or remove it from them.
    pub is_doubted: bool,
    pub words: Vec<&'a str>,
}

/// What is asked about each document.
pub(crate) struct Questions<'m> {
    pub layout: Layout,
    pub why_not: Vec<LabelQuestion<'m>>,
    /// By label.
    pub training_documents: &'m [u32],
}

impl<'a> Answer<'a> {
    pub fn of(
        record: &'a Record,
        predictor: &'a mut Predictor,
        questions: &Questions<'a>,
    ) -> Result<Self> {
        let layout = &questions.layout;
        predictor.set_top(layout.scored_labels());
        if !layout.explain && !layout.has_why_not && !layout.is_for_page {
            return Ok(Self::without_reasons(record, &predictor.predict(record)?, layout));
        }
        let asked = questions.why_not.iter().flat_map(|question| question.labels.iter().copied());
        let explanation = predictor.explain_with(record.into(), &Vec::from_iter(asked))?;
        let mut answer = Self::without_reasons(record, &explanation.prediction, layout);
        answer.reasons = layout.explain.then(|| answer.reasons_in(&explanation));
        for question in &questions.why_not {
            answer.why_not.push((question.name(), explanation.why_not(question)));
        }
        if layout.is_for_page {
            answer.suggestions = suggestions(&explanation, questions.training_documents);
        }
        Ok(answer)
    }

    fn without_reasons(record: &'a Record, prediction: &Prediction<'a>, layout: &Layout) -> Self {
        let bar = layout.precision.and_then(|precision| prediction.bar(precision, record.group()));
        let triage =
            bar.map(|bar| Triage::new(&given_and_best(prediction, layout.reviewed_labels()), &bar));
        let is_doubtful = |score| triage.as_ref().is_some_and(|it| it.doubtful.contains(score));
        let mut scores = Vec::new();
        for (rank, score) in prediction.scores.iter().enumerate() {
            let is_shown = match layout.top {
                Some(top) => rank < top,
                None => score.predicted || is_doubtful(score),
            };
            if is_shown && prediction.reaches_min_score(score) {
                let label = prediction.name(score);
                scores.push(NamedScore { label, id: prediction.id(score), score: score.score });
            }
        }
        Self {
            id: &record.id,
            text: &record.text,
            labels: prediction.labels().collect(),
            label_ids: prediction.predicted().filter_map(|score| prediction.id(score)).collect(),
            scores,
            review: triage
                .map(|triage| Review::new(&triage, prediction, bar.and_then(|it| it.held_back))),
            ..Self::default()
        }
    }

    fn reasons_in(&self, explanation: &Explanation<'a, 'a>) -> Vec<LabelReasons<'a>> {
        let mut all_reasons = Vec::new();
        for score in &explanation.prediction.scores {
            let label = explanation.prediction.name(score);
            if self.names(label) {
                let reasons = explanation.reasons(score, REASONS_A_LABEL);
                all_reasons.push(LabelReasons { label, reasons });
            }
        }
        all_reasons
    }

    fn names(&self, label: &str) -> bool {
        self.scores.iter().any(|score| score.label == label)
            || self.labels.contains(&label)
            || self.review.as_ref().is_some_and(|review| review.to_review.contains(&label))
    }
}

/// Without the labels that have a score only because someone asked about them.
fn given_and_best(prediction: &Prediction, best: usize) -> Vec<LabelScore> {
    let ranked = prediction.scores.iter().enumerate();
    let is_kept = |(rank, score): &(usize, &LabelScore)| {
        score.predicted || (*rank < best && prediction.reaches_min_score(score))
    };
    ranked.filter(is_kept).map(|(_, score)| *score).collect()
}

pub(crate) fn words_to_mark<'t>(
    explanation: &Explanation<'_, 't>,
    score: &LabelScore,
) -> Vec<&'t str> {
    let reasons = explanation.reasons(score, REASONS_A_LABEL);
    let least = reasons.first().map_or(0.0, |best| LEAST_MARKED * best.contribution);
    reasons.iter().filter(|reason| reason.contribution >= least).map(|reason| reason.text).collect()
}

fn suggestions<'a>(explanation: &Explanation<'a, 'a>, sizes: &[u32]) -> Vec<Suggestion<'a>> {
    let prediction = &explanation.prediction;
    let mut suggestions = Vec::new();
    for score in given_and_best(prediction, SUGGESTIONS) {
        let fills_up = suggestions.len() < FEWEST_SUGGESTIONS && score.score > 0.0;
        if score.predicted || score.score >= LEAST_SUGGESTED || fills_up {
            suggestions.push(Suggestion {
                label: prediction.name(&score),
                score: Some(score.score),
                training_documents: Some(sizes[score.label as usize]),
                is_doubted: false,
                words: words_to_mark(explanation, &score),
            });
        }
    }
    suggestions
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
