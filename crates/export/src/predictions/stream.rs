//! A line out for every line in, for a program that runs predict as its child.

use lexcat_corpus::{Batch, Outcome, SetAsideReason};
use lexcat_model::Predictor;
use serde_json::json;

use super::answer::{Answer, Questions};
use super::json_lines;
use crate::json;

pub(super) fn answer_lines<'m>(
    batch: &Batch,
    predictor: &mut Predictor<'m>,
    questions: &Questions<'m>,
) -> Vec<u8> {
    let mut lines = Vec::new();
    for Outcome { place, record } in &batch.outcomes {
        let answer = match record {
            Ok(record) => Answer::of(record, predictor, questions).map_err(|it| it.to_string()),
            Err(refusal) if refusal.reason == SetAsideReason::Encoding => {
                Err("it is not UTF-8".into())
            }
            Err(refusal) => Err(refusal.detail.clone()),
        };
        match answer {
            Ok(answer) => json_lines::push(&mut lines, &answer, &questions.layout),
            Err(cause) => json::push_line(
                &mut lines,
                &json!({ "error": format!("line {}: {cause}", place.line) }),
            ),
        }
    }
    lines
}
