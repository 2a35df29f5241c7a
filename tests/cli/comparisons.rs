//! Runs are compared only if they answered the same question.

use serde_json::json;

use crate::support::{Lab, jsonl, synthetic};

const VALIDATE: &str = "lexcat-train counts.bin --recipe tfidf-svm --validate";
const BY_DATE: &str = "--set validate.scheme=by-date";

#[test]
fn held_out_decisions_on_other_labels_are_refused() {
    let lab = Lab::empty();
    lab.write("in.jsonl", jsonl(synthetic(100, 5, 1)));
    lab.train("in.jsonl", "--recipe tfidf-svm");
    for scheme in ["", BY_DATE] {
        lab.ok(&format!("{VALIDATE} {scheme} -o full.bin"));
        lab.ok(&format!("{VALIDATE} {scheme} --set train.top_labels=3 -o top.bin"));
        for order in ["full.bin top.bin", "top.bin full.bin"] {
            lab.fails(
                &format!("lexcat-evaluate {order}"),
                &["different labels", "only full is scored on 'L", "train.top_labels"],
            );
        }
    }
}

#[test]
fn corrected_labels_are_refused_and_respelled_ones_are_not() {
    let lab = Lab::empty();
    let validate = |name: &str, documents: String| {
        lab.write("in.jsonl", documents);
        lab.train("in.jsonl", "--recipe tfidf-svm");
        lab.ok(&format!("{VALIDATE} {BY_DATE} -o {name}"));
    };
    let mut rows = synthetic(100, 3, 1);
    validate("before.bin", jsonl(rows.clone()));
    validate("respelled.bin", jsonl(rows.clone()).replace("L1", "l1."));
    rows[99]["labels"] = json!(["L1"]);
    validate("after.bin", jsonl(rows));
    lab.ok("lexcat-evaluate before.bin respelled.bin");
    lab.fails("lexcat-evaluate before.bin after.bin", &["other true labels", "same corpus"]);
}

#[test]
fn runs_that_skip_unrefined_documents_stand_only_beside_each_other() {
    let lab = Lab::new();
    lab.train("data/rechtspraak", "--recipe tfidf-svm");
    lab.ok(&format!("{VALIDATE} -o all.bin"));
    lab.ok(&format!("{VALIDATE} --set train.skip_unrefined=true -o some.bin"));
    lab.fails("lexcat-evaluate all.bin some.bin", &["the same train.skip_unrefined"]);
    lab.ok("lexcat-evaluate some.bin some.bin");
}

#[test]
fn models_are_compared_on_the_same_truth_whatever_they_learned() {
    let lab = Lab::empty();
    let test = synthetic(40, 4, 2);
    lab.write("test.jsonl", jsonl(test.clone()));
    lab.ok("lexcat-ingest test.jsonl -o test.bin");
    let train = |name: &str, rows, settings: &str| {
        lab.write("in.jsonl", jsonl(rows));
        lab.train("in.jsonl", &format!("--recipe tfidf-svm {settings}"));
        lab.ok(&format!("mv model.bin {name}"));
    };
    train("three", synthetic(60, 3, 1), "");
    train("five", synthetic(60, 5, 1), "");
    train("top", synthetic(60, 5, 1), "--set train.top_labels=2");
    train("peeked", [synthetic(60, 5, 1), test[..3].to_vec()].concat(), "");
    let against_five = "lexcat-evaluate test.bin --model five --model";
    lab.ok(&format!("{against_five} three"));
    lab.fails(&format!("{against_five} top"), &["different labels"]);
    lab.fails(&format!("{against_five} peeked"), &["neither was trained on"]);
    for setting in ["labels=shared", "measure=hamming-loss"] {
        lab.fails(
            &format!("{against_five} three --set evaluate.{setting}"),
            &["would average over different ones", "evaluate.labels=present"],
        );
    }
}

#[test]
fn a_table_across_experiments_needs_the_same_labels() {
    let lab = Lab::empty();
    lab.write("in.jsonl", jsonl(synthetic(100, 5, 1)));
    lab.ok("lexcat-ingest in.jsonl -o corpus.bin");
    let study = |table: &str| {
        let experiments = r#"
            base = "tfidf-svm"
            set.validate.scheme = "by-date"
            factors.cost = { low = { train.c = 0.1 }, high = {} }
            factors.tf = { raw = {}, log = { train.tf = "log" } }
            experiments = [
                { name = "all", factors = ["cost"] },
                { name = "top", factors = ["tf"], set.train.top_labels = 2 },
            ]
        "#;
        lab.write("s.toml", format!("{experiments}tables = [{{ title = 'T', {table} }}]"));
        "lexcat study s.toml corpus.bin -o study"
    };
    for show in "summary best scores per-label comparisons distributions baseline".split(' ') {
        lab.fails(study(&format!("show = '{show}'")), &["table 'T'", "different labels"]);
    }
    lab.ok(study("show = 'summary', experiment = 'top'"));
    lab.ok(study("show = 'features'"));
}
