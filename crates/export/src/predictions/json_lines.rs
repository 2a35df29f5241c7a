//! Predictions as JSON Lines, and how an unedited file of them is known.

use std::collections::BTreeSet;
use std::io::BufRead;

use lexcat_output::{Purpose, TextKind};
use serde::Serialize;
use serde_json::{Map, Value};

use super::answer::{Answer, Review};
use super::layout::Layout;
use crate::json::{self, Object};

/// A file of predictions as JSON Lines.
pub static PREDICTIONS: TextKind =
    TextKind::new("predictions", Purpose::Results).known_by(are_predictions);

/// Every key that a [`Line`] can have.
const KEYS: [&str; 11] = [
    "id",
    "labels",
    "label_ids",
    "scores",
    "score_ids",
    "accepted",
    "to_review",
    "needs_review",
    "held_back",
    "reasons",
    "why_not",
];

#[derive(Serialize)]
struct Line<'a, Scores, Reasons, Answers> {
    id: &'a str,
    labels: &'a [&'a str],
    #[serde(skip_serializing_if = "Option::is_none")]
    label_ids: Option<&'a [&'a str]>,
    scores: Scores,
    #[serde(skip_serializing_if = "Option::is_none")]
    score_ids: Option<Vec<Option<&'a str>>>,
    #[serde(flatten)]
    review: Option<&'a Review<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reasons: Option<Reasons>,
    #[serde(skip_serializing_if = "Option::is_none")]
    why_not: Option<Answers>,
}

pub(crate) fn push(out: &mut Vec<u8>, answer: &Answer, layout: &Layout) {
    let scores = answer.scores.iter().map(|named| (named.label, named.score));
    let score_ids = || answer.scores.iter().map(|named| named.id).collect();
    let reasons =
        answer.reasons.as_ref().map(|all| all.iter().map(|named| (named.label, &named.reasons)));
    let why_not = answer.why_not.iter().map(|(label, why_not)| (label, why_not));
    let line = Line {
        id: answer.id,
        labels: &answer.labels,
        label_ids: layout.has_ids.then_some(&answer.label_ids),
        scores: Object(scores),
        score_ids: (layout.has_ids && layout.top.is_some()).then(score_ids),
        review: answer.review.as_ref(),
        reasons: reasons.map(Object),
        why_not: layout.has_why_not.then_some(Object(why_not)),
    };
    json::push_line(out, &line);
}

/// Every line has predict's keys, and labels that its scores bear out: the same ones, or the best
/// of as many scores as every other line has.
fn are_predictions(text: &mut dyn BufRead) -> bool {
    let mut has_top = false;
    let mut score_counts = BTreeSet::new();
    for line in text.lines() {
        let Some(lengths) = line.ok().and_then(|line| lengths_if_unedited(&line)) else {
            return false;
        };
        has_top |= lengths.labels != lengths.scores;
        score_counts.insert(lengths.scores);
    }
    !has_top || score_counts.len() == 1
}

struct Lengths {
    labels: usize,
    scores: usize,
}

fn lengths_if_unedited(line: &str) -> Option<Lengths> {
    let line: Map<String, Value> = serde_json::from_str(line).ok()?;
    let labels = line.get("labels")?.as_array()?;
    let scores = line.get("scores")?.as_object()?;
    let has_own_keys = line.keys().all(|key| KEYS.contains(&key.as_str()));
    let labels_are_best = labels.iter().zip(scores.keys()).all(|(label, scored)| label == scored);
    let lengths = Lengths { labels: labels.len(), scores: scores.len() };
    (has_own_keys && labels_are_best).then_some(lengths)
}
