//! Predictions as JSON Lines, and how an unedited file of them is known.

use std::collections::BTreeSet;
use std::io::BufRead;

use lexcat_output::{Purpose, TextKind};
use serde::Serialize;
use serde_json::{Map, Value};

use super::answer::{Answer, Review};
use crate::json::{self, Object};

/// A file of predictions as JSON Lines.
pub static PREDICTIONS: TextKind =
    TextKind::new("predictions", Purpose::Results).known_by(are_predictions);

/// Every key that a [`Line`] can have.
const KEYS: [&str; 8] =
    ["id", "labels", "scores", "accepted", "to_review", "needs_review", "held_back", "reasons"];

#[derive(Serialize)]
struct Line<'a, Scores, Reasons> {
    id: &'a str,
    labels: &'a [&'a str],
    scores: Scores,
    #[serde(flatten)]
    review: Option<&'a Review<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reasons: Option<Reasons>,
}

pub(crate) fn push(out: &mut Vec<u8>, answer: &Answer) {
    let scores = answer.scores.iter().map(|named| (named.label, named.score));
    let reasons =
        answer.reasons.as_ref().map(|all| all.iter().map(|named| (named.label, &named.reasons)));
    let line = Line {
        id: answer.id,
        labels: &answer.labels,
        scores: Object(scores),
        review: answer.review.as_ref(),
        reasons: reasons.map(Object),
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
