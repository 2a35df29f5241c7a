//! Results for programs. docs/formats.md describes the keys.

use serde_json::{Map, Value, json};

use crate::compare::Comparison;
use crate::measure::{AVERAGES, Measure};
use crate::report::table::{Cell, Table};
use crate::run::Run;
use crate::scores::{DecisionCounts, Scores, ratio};
use crate::tally::insights::{Insights, PRECISIONS, Saving};
use crate::tally::ranking::RANKS;
use crate::tally::split::Tally;

/// Every figure of some runs and their comparisons, unrounded.
pub fn to_json<'a>(runs: impl IntoIterator<Item = &'a Run>, comparisons: &[Comparison]) -> Value {
    let runs: Vec<Value> = runs.into_iter().map(run_json).collect();
    json!({ "runs": runs, "comparisons": comparisons })
}

fn run_json(run: &Run) -> Value {
    let pooled = &run.pooled;
    let mut object = json!({
        "name": run.name,
        "documents": pooled.decisions.documents,
        "features": run.features(),
    });
    add_measures(&mut object, |measure| run.measure(measure));
    if run.has_scores() {
        object["ranking"] = ranking_json(pooled);
    }
    if pooled.is_calibrated {
        object["calibration_error"] = pooled.probabilities.calibration_error().into();
    }
    if run.has_review_queue() {
        object["review_queue"] = review_queue_json(run);
    }
    if let Some(insights) = run.insights() {
        add_insights(&mut object, run, insights);
    }
    if let Some(threshold) = run.scaled_threshold {
        object["scaled_threshold"] = threshold.into();
    }
    if let Some(copies) = run.copies {
        object["near_copies"] = copies.near_copies.into();
        object["near_copies_in_training"] = copies.near_copies_in_training.into();
    }
    if let Some(repeats) = repeats_json(run) {
        object["repeats"] = repeats;
    }
    object["label_counting"] = json!({
        "rule": run.settings.labels.explanation(),
        "absent_from_training": run.labels_absent_from_training(),
        "absent_from_test": run.labels_absent_from_test(),
    });
    object["test_documents"] = json!(run.skipped);
    object["unconverged"] = pooled.unconverged.into();
    let labels = run.labels_by_support().into_iter();
    object["labels"] = labels.map(|(label, counts)| label_json(label, counts)).collect();
    object["splits"] = run.splits.iter().map(|split| split_json(run, split)).collect();
    object
}

/// Every measure has a key here, for a run and for each of its splits.
fn add_measures(object: &mut Value, value: impl Fn(Measure) -> f64) {
    for average in AVERAGES {
        object[average.name] = json!({
            "precision": value(average.precision),
            "recall": value(average.recall),
            "f1": value(average.f1),
        });
    }
    object["exact_match"] = value(Measure::ExactMatch).into();
    object["hamming_loss"] = value(Measure::HammingLoss).into();
    object["lexglue"] = json!({
        "micro_f1": value(Measure::LexglueMicroF1),
        "macro_f1": value(Measure::LexglueMacroF1),
    });
}

fn ranking_json(tally: &Tally) -> Value {
    let mut object = Map::new();
    for (k, scores) in RANKS.into_iter().zip(tally.ranking_scores()) {
        object.insert(format!("precision@{k}"), scores.precision.into());
        object.insert(format!("recall@{k}"), scores.recall.into());
        object.insert(format!("ndcg@{k}"), scores.ndcg.into());
    }
    object.into()
}

fn review_queue_json(run: &Run) -> Value {
    let queue = &run.pooled.probabilities;
    queue_json(run.settings.precision, queue.accepted, queue.unreviewed, run)
}

fn queue_json(required: f64, accepted: DecisionCounts, unreviewed: u64, run: &Run) -> Value {
    json!({
        "required_precision": required,
        "accepted": accepted.predicted(),
        "precision": accepted.scores().precision,
        "recall": accepted.scores().recall,
        "documents_without_review": ratio(unreviewed as f64, run.pooled.decisions.documents),
    })
}

fn add_insights(object: &mut Value, run: &Run, insights: &Insights) {
    let mut sources = Vec::new();
    for source in insights.tested_sources() {
        let Scores { precision, recall, f1 } = source.decisions.scores();
        let mut row = json!({
            "group": source.name,
            "documents": source.documents,
            "micro": { "precision": precision, "recall": recall, "f1": f1 },
        });
        if run.has_review_queue() {
            row["review_queue"] = json!({
                "accepted": source.accepted.predicted(),
                "precision": source.accepted.scores().precision,
                "documents_held_back": source.held_back,
            });
        }
        sources.push(row);
    }
    object["groups"] = sources.into();
    if run.has_review_queue() {
        let saved = |(required, saving): (f64, &Saving)| {
            queue_json(required, saving.accepted, saving.unreviewed, run)
        };
        object["work_saved"] = PRECISIONS.into_iter().zip(&insights.savings).map(saved).collect();
    }
}

/// `None` without several.
fn repeats_json(run: &Run) -> Option<Value> {
    let count = run.by_repeat(Measure::MicroF1).len();
    let repeat = |at: usize| {
        let mut object = json!({});
        add_measures(&mut object, |measure| run.by_repeat(measure)[at]);
        object
    };
    (count > 1).then(|| (0..count).map(repeat).collect())
}

fn label_json(label: &str, counts: DecisionCounts) -> Value {
    let scores = counts.scores();
    json!({
        "label": label,
        "precision": scores.precision,
        "recall": scores.recall,
        "f1": scores.f1,
        "support": counts.support(),
        "predicted": counts.predicted(),
    })
}

fn split_json(run: &Run, split: &Tally) -> Value {
    let mut object = json!({
        "digest": split.split_digest,
        "documents": split.decisions.documents,
        "training_documents": split.training_documents,
        "features": split.features,
        "chosen": split.chosen,
    });
    add_measures(&mut object, |measure| split.measure(measure, run.settings.labels));
    object
}

impl Table {
    /// An object for each row.
    pub fn to_json(&self) -> Value {
        let object = |row: &Vec<Cell>| -> Value {
            self.header.iter().cloned().zip(row.iter().map(cell_json)).collect()
        };
        self.rows.iter().map(object).collect()
    }
}

fn cell_json(cell: &Cell) -> Value {
    match *cell {
        Cell::Text(ref text) | Cell::Opening(ref text, _) => text.as_str().into(),
        Cell::Count(count) => count.into(),
        Cell::Number(number, _)
        | Cell::PValue(number)
        | Cell::Best(number)
        | Cell::Marked(number) => number.into(),
    }
}
