//! Results for programs. docs/formats.md describes the keys.

use serde_json::{Map, Value, json};

use crate::{Comparison, Measure, Run, Tally};

pub fn to_json<'a>(runs: impl IntoIterator<Item = &'a Run>, comparisons: &[Comparison]) -> Value {
    json!({ "runs": runs.into_iter().map(run).collect::<Vec<_>>(), "comparisons": comparisons })
}

fn measures(object: &mut Value, value: impl Fn(Measure) -> f64) {
    for (average, [precision, recall, f1]) in Measure::AVERAGES {
        object[average] =
            json!({ "precision": value(precision), "recall": value(recall), "f1": value(f1) });
    }
    object["exact_match"] = value(Measure::ExactMatch).into();
    object["hamming_loss"] = value(Measure::HammingLoss).into();
    object["lexglue"] = json!({ "micro_f1": value(Measure::LexglueMicroF1), "macro_f1": value(Measure::LexglueMacroF1) });
}

fn run(run: &Run) -> Value {
    let pooled = &run.pooled;
    let mut object =
        json!({ "name": run.name, "documents": pooled.documents, "features": run.features() });
    measures(&mut object, |measure| run.measure(measure));
    let at_rank = |(k, values): (usize, [f64; 3])| {
        ["precision", "recall", "ndcg"]
            .into_iter()
            .zip(values)
            .map(move |(name, value)| (format!("{name}@{k}"), value.into()))
    };
    object["ranking"] =
        pooled.ranking_scores().into_iter().flat_map(at_rank).collect::<Map<_, _>>().into();
    if pooled.is_calibrated {
        let accepted = pooled.accepted.scores();
        object["calibration_error"] = pooled.calibration_error().into();
        object["review_queue"] = json!({
            "required_precision": run.settings.precision,
            "precision": accepted.precision,
            "recall": accepted.recall,
            "documents_without_review": pooled.unreviewed_share(),
        });
    }
    let (untrained, untested) = run.absent_labels();
    object["label_counting"] = json!({ "rule": run.settings.labels.explanation(), "absent_from_training": untrained, "absent_from_test": untested });
    object["test_documents"] = json!(run.skipped);
    object["unconverged"] = pooled.unconverged.into();
    let label = |label: usize| {
        let (counts, scores) = (pooled.labels[label], pooled.labels[label].scores());
        json!({ "label": run.labels[label], "precision": scores.precision, "recall": scores.recall, "f1": scores.f1, "support": counts.support(), "predicted": counts.given() })
    };
    object["labels"] = run.label_order().into_iter().map(label).collect();
    let split = |tally: &Tally| {
        let mut object = json!({
            "digest": tally.split,
            "documents": tally.documents,
            "training_documents": tally.training_documents,
            "features": tally.features,
            "chosen": tally.chosen,
        });
        measures(&mut object, |measure| tally.measure(measure, run.settings.labels));
        object
    };
    object["splits"] = run.splits.iter().map(split).collect();
    object
}
