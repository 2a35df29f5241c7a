//! Other models' decisions, scored and compared like lexcat's own.

use serde_json::{Value, json};

use crate::support::{Lab, faint_synthetic, has, jsonl};

/// With `own.bin`, and its decisions.
fn lab(options: &str) -> (Lab, Vec<Value>) {
    let lab = Lab::empty();
    lab.write("in.jsonl", jsonl(faint_synthetic(500, 4, 1)));
    let decisions = lab.lines(&format!(
        "lexcat-ingest in.jsonl -o corpus.bin; lexcat-vectorize corpus.bin -o counts.bin
         lexcat-train counts.bin --validate {options} -o own.bin; lexcat export own.bin"
    ));
    (lab, decisions)
}

fn without_scores(mut decisions: Vec<Value>) -> Vec<Value> {
    decisions.iter_mut().for_each(|line| drop(line.as_object_mut().unwrap().remove("scores")));
    decisions
}

#[test]
fn exported_decisions_score_as_their_source_in_any_order() {
    for scheme in ["k-fold", "by-date"] {
        let (lab, mut decisions) = lab(&format!("--set validate.scheme={scheme}"));
        decisions.reverse();
        lab.write(
            "other.jsonl",
            format!("\u{feff}{}\r\n", jsonl(decisions).to_lowercase().replace('\n', "\r\n")),
        );
        let report = lab.json("lexcat-evaluate other.jsonl own.bin --json");
        let [other, own] = [0, 1].map(|run| &report["runs"][run]);
        for key in
            ["micro", "macro", "weighted", "exact_match", "hamming_loss", "lexglue", "labels"]
        {
            assert_eq!(other[key], own[key], "{key}");
        }
        assert_eq!(other["ranking"]["precision@1"], own["ranking"]["precision@1"]);
        assert!(other["review_queue"].is_null() && other["calibration_error"].is_number());
        assert_eq!(report["comparisons"][0]["interval"], json!([0.0, 0.0]));
        assert_eq!(report["comparisons"][0]["verdict"], "no effect shown");
    }
}

#[test]
fn a_worse_run_fails_only_when_asked_and_still_gets_its_report() {
    let (lab, decisions) = lab("");
    let mut lazy = without_scores(decisions);
    lazy.iter_mut().for_each(|line| line["labels"] = "L0".into());
    lab.write("lazy.jsonl", jsonl(lazy));
    let report = lab.json("lexcat-evaluate own.bin lazy.jsonl --json");
    assert_eq!(report["comparisons"][0]["verdict"], "worse");
    assert!(report["runs"][1]["ranking"].is_null());

    lab.fails(
        "lexcat-evaluate own.bin lazy.jsonl --fail-if-worse --tables t",
        &["lazy is worse than own"],
    );
    has(&lab.ok("cat t/*side-by-side.tex"), &["own & \\underline{\\textbf{0."]);
    has(&lab.ok("lexcat-evaluate lazy.jsonl own.bin --fail-if-worse"), &["better"]);
    lab.refuses("lexcat-evaluate own.bin --fail-if-worse", &["two runs"]);
}

#[test]
fn decisions_on_other_questions_are_not_compared() {
    let (lab, mut decisions) = lab("");
    lab.write("fewer.jsonl", jsonl(decisions[1..].to_vec()));
    lab.fails(
        "lexcat-evaluate own.bin fewer.jsonl",
        &["test different documents (500 and 499", "--splits"],
    );
    decisions[0]["true_labels"] = json!(["L0", "L1", "L2"]);
    lab.write("relabelled.jsonl", jsonl(decisions));
    lab.fails("lexcat-evaluate own.bin relabelled.jsonl", &["other true labels"]);
}

#[test]
fn a_bad_line_is_named() {
    let lab = Lab::empty();
    let good = r#"{"id": 1, "true_labels": [3], "labels": ["3"]}"#;
    lab.write("good.jsonl", good);
    assert_eq!(lab.json("lexcat-evaluate good.jsonl --json")["runs"][0]["micro"]["f1"], 1.0);
    let bad = [
        (r#"{"id": 2, "labels": []}"#, "missing field `true_labels`"),
        (r#"{"id": 2, "true_labels": [], "labels": null}"#, "a list"),
        (
            r#"{"id": 2, "true_labels": [], "labels": [], "scores": [0.5]}"#,
            "a number for each label",
        ),
        (r#"{"id": 1, "true_labels": [4], "labels": [], "split": 1}"#, "other true labels"),
        (good, "twice in one split"),
        (r#"{"id": 2, "true_labels": [], "labels": [], "scores": {"3": null}}"#, "score of '3'"),
        ("{", "a line is like"),
    ];
    for (line, fault) in bad {
        lab.write("bad.jsonl", format!("{good}\n\n{line}\n"));
        lab.fails("lexcat-evaluate bad.jsonl", &["bad.jsonl:3", fault]);
    }
    lab.write("cells.jsonl", r#"{"id": 1, "true_labels": "['a', 'b']", "labels": "b; a"}"#);
    assert_eq!(lab.json("lexcat-evaluate cells.jsonl --json")["runs"][0]["exact_match"], 1.0);
    lab.write("matrix.jsonl", r#"{"id": 1, "true_labels": [0, 1, 0], "labels": [1, 0, 0]}"#);
    lab.fails("lexcat-evaluate matrix.jsonl", &["matrix.jsonl:1", "0s and 1s"]);
    for (given, number) in
        [(r#""labels": [2]"#, "'2'"), (r#""labels": [], "scores": {"LABEL_0": 0.5}"#, "'LABEL_0'")]
    {
        lab.write(
            "numbers.jsonl",
            format!(r#"{{"id": 1, "split": 0.0, "true_labels": ["a"], {given}}}"#),
        );
        lab.fails("lexcat-evaluate numbers.jsonl", &["numbers.jsonl:1", number, "write names"]);
    }
    for (name, text) in
        [("array.json", format!("[{good}]")), ("table.csv", "id,labels\n1,a".into())]
    {
        lab.write(name, text);
        lab.fails(&format!("lexcat-evaluate {name}"), &["not JSON Lines", "lines=True"]);
    }
    lab.fails("touch empty.jsonl; lexcat-evaluate empty.jsonl", &["holds no decisions"]);
}

#[test]
fn one_outside_run_stands_beside_every_repeat_of_its_split() {
    let (lab, mut decisions) = lab("--set validate.scheme=by-date --set validate.repeats=3");
    decisions.retain(|line| line["split"] == 0);
    lab.write("once.jsonl", jsonl(decisions));
    let report = lab.json("lexcat-evaluate own.bin once.jsonl --json");
    assert_eq!(
        report["runs"][1]["micro"]["f1"].as_f64().map(|f1| f1 as f32),
        report["runs"][0]["splits"][0]["micro"]["f1"].as_f64().map(|f1| f1 as f32)
    );
    assert!(report["comparisons"][0]["bootstrap_p"].is_number());
}

#[test]
fn three_files_become_given_splits_and_a_comparison_on_them_is_one_table() {
    let lab = Lab::empty();
    for (seed, part) in (1..).zip(["train", "dev", "test"]) {
        lab.write(&format!("{part}.jsonl"), jsonl(faint_synthetic(100, 4, seed)));
    }
    let documents = lab.ingested("train.jsonl --dev dev.jsonl --test test.jsonl");
    assert_eq!([0, 100, 200].map(|at| &documents[at]["split"]), ["train", "dev", "test"]);
    lab.ok("lexcat-vectorize corpus.bin -o counts.bin; lexcat-train counts.bin --validate --set validate.scheme=given -o lexcat.bin");

    let copy =
        |it: &Value| json!({ "id": it["id"], "true_labels": it["labels"], "labels": it["labels"] });
    lab.write("logistic.jsonl", jsonl(documents[200..].iter().map(copy)));
    let compare = "lexcat-evaluate lexcat.bin logistic.jsonl --set evaluate.measure=lexglue-macro-f1 --tables t";
    lab.says(compare, &["no mistake at all"]);
    let against = lab.ok("cat t/*against*.tex");
    assert!(!against.contains("continued") && !against.contains("Wilcoxon"), "{against}");
    has(&lab.ok("cat t/*side-by-side.csv"), &["lexglue micro", "lexglue macro"]);
}
