//! The kinds of text that the programs write, and how an unedited one is known.

use std::io::BufRead;

use lexcat_output::{Purpose, TextKind};
use serde_json::{Map, Value};

pub static PREDICTIONS: TextKind =
    TextKind::new("predictions", Purpose::Results).known_by(are_predictions);
pub static QUEUE: TextKind = TextKind::new("a review queue", Purpose::Review);
pub static EXPORTED_CORPUS: TextKind = TextKind::new("an exported corpus", Purpose::Documents);
pub static EXPORT: TextKind = TextKind::new("an export", Purpose::Results);
pub static MAN_PAGES: TextKind = TextKind::new("a man page", Purpose::Results)
    .known_by(|text| text.lines().take(5).flatten().any(|line| line.starts_with(".TH lexcat")));

const PREDICTION_KEYS: [&str; 7] =
    ["id", "labels", "scores", "accepted", "to_review", "needs_review", "reasons"];

/// Every line has predict's keys, and labels that its scores bear out: the same ones, or the best
/// of as many scores as every other line has.
fn are_predictions(text: &mut dyn BufRead) -> bool {
    let mut has_top = false;
    let mut score_counts = std::collections::BTreeSet::new();
    for line in text.lines() {
        let object = line.ok().and_then(|line| serde_json::from_str::<Map<_, _>>(&line).ok());
        let Some((labels, scored)) = object.as_ref().and_then(labels_and_scored) else {
            return false;
        };
        if !labels.iter().zip(&scored).all(|(label, scored)| label == *scored) {
            return false;
        }
        has_top |= labels.len() != scored.len();
        score_counts.insert(scored.len());
    }
    !has_top || score_counts.len() == 1
}

fn labels_and_scored(line: &Map<String, Value>) -> Option<(&Vec<Value>, Vec<&String>)> {
    let has_own_keys = line.keys().all(|key| PREDICTION_KEYS.contains(&key.as_str()));
    let labels = line.get("labels")?.as_array()?;
    let scored = line.get("scores")?.as_object()?.keys().collect();
    has_own_keys.then_some((labels, scored))
}
