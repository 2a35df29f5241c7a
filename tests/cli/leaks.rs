//! What is tested on must sway nothing that is fitted: no weight, no choice and no cut-off.

use serde_json::Value;

use crate::support::{Lab, faint_synthetic, jsonl};

const BY_DATE: &str = "--validate --set validate.scheme=by-date --set validate.test_share=0.25";
const SELECTING: &str = "--recipe tfidf-svm --set train.selection=gain-ratio --set train.threshold=9 --set train.min_max=true";
/// The lead words weigh far too much, so that the search has something to find.
const SEARCHING: &str = "--set train.search=true --set train.family_weights.lead=50";
const DOCUMENTS: usize = 800;
const TESTED: usize = DOCUMENTS / 4;
/// The first test rows are swapped for others, and the rest are watched.
const SWAPPED: usize = TESTED - 10;

/// The latest rows come first, so that test rows even decide how terms are numbered.
fn rows(seed_of_swapped: u64) -> Vec<Value> {
    let mut rows = faint_synthetic(DOCUMENTS, 3, 7);
    rows.reverse();
    let mut others = faint_synthetic(SWAPPED, 3, seed_of_swapped);
    lexcat_svm::Random::new(seed_of_swapped, 0).shuffle(&mut others);
    for (row, other) in rows.iter_mut().zip(others) {
        row["text"] = other["text"].clone();
        row["labels"] = other["labels"].clone();
    }
    rows
}

fn watched_decisions(lab: &Lab, rows: Vec<Value>, recipe: &str) -> Vec<Value> {
    lab.write("in.jsonl", jsonl(rows));
    lab.ok(&format!(
        "lexcat-ingest in.jsonl -o corpus.bin
         lexcat-vectorize corpus.bin {recipe} -o counts.bin
         lexcat-train counts.bin {recipe} {BY_DATE} -o heldout.bin"
    ));
    let decisions = lab.lines("lexcat export heldout.bin");
    assert_eq!(decisions.len(), TESTED);
    decisions[SWAPPED..].to_vec()
}

#[test]
fn the_texts_and_labels_of_test_rows_change_no_other_decision() {
    let lab = Lab::empty();
    for recipe in ["", SEARCHING, SELECTING] {
        let decisions = watched_decisions(&lab, rows(8), recipe);
        assert_eq!(decisions, watched_decisions(&lab, rows(9), recipe), "{recipe}");
    }
}

#[test]
fn validation_decides_as_a_model_of_the_training_rows_alone() {
    let lab = Lab::empty();
    let rows = rows(8);
    lab.write("train.jsonl", jsonl(rows[TESTED..].to_vec()));
    lab.write("watched.jsonl", jsonl(rows[SWAPPED..TESTED].to_vec()));
    for recipe in [SELECTING, "", SEARCHING] {
        let held_out = watched_decisions(&lab, rows.clone(), recipe);
        lab.train("train.jsonl", recipe);
        let predicted = lab.lines("lexcat-predict --model model.bin watched.jsonl --top 3");
        assert_eq!(predicted.len(), held_out.len());
        for (predicted, held_out) in predicted.iter().zip(&held_out) {
            assert_eq!(predicted["scores"], held_out["scores"], "{recipe}");
            assert_eq!(predicted["labels"], held_out["labels"], "{recipe}");
        }
    }
    // The search is the likeliest place for a leak, so it must have run, and changed the choice.
    let searched = lab.json("lexcat inspect model.bin --json");
    let first = lab.json("lexcat-train counts.bin -o first.bin; lexcat inspect first.bin --json");
    assert_ne!(searched["chosen"], first["chosen"]);
}
