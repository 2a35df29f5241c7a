//! When a model gives no label or only one, and what training says of that.

use serde_json::{Value, json};

use crate::support::{Lab, has, jsonl, synthetic};

fn labels_for(lab: &Lab, text: &str) -> Value {
    lab.write("new.jsonl", jsonl([json!({ "text": text })]));
    lab.json("lexcat-predict --model model.bin new.jsonl")["labels"].clone()
}

#[test]
fn the_cap_of_one_label_is_announced_and_can_be_lifted() {
    let lab = Lab::empty();
    lab.ok("cp $CHECKOUT/tests/cases/faults/one-label-cap/* .");
    let labels_given = |settings: &str| {
        lab.train("train.jsonl", settings);
        let prediction = lab.json("lexcat-predict --model model.bin new.jsonl --top 2");
        prediction["labels"].as_array().unwrap().len()
    };
    assert_eq!(labels_given(""), 1);
    for mode in ["-o model.bin", "--validate -o heldout.bin"] {
        lab.says(
            &format!("lexcat-train counts.bin {mode}"),
            &["at most one label", "train.max_labels=0"],
        );
    }
    assert_eq!(labels_given("--set train.max_labels=0"), 2);
    assert_eq!(labels_given("--recipe tfidf-svm"), 2);
    assert_eq!(labels_given("--recipe tfidf-svm --set train.max_labels=1"), 1);
    lab.refuses("lexcat-train counts.bin --set train.max_labels=2 -o x", &["0 (no limit) or 1"]);
}

#[test]
fn a_precision_that_is_never_reached_is_named_with_the_best_one() {
    let lab = Lab::empty();
    let mut rows = synthetic(150, 3, 1);
    for (at, row) in rows.iter_mut().enumerate() {
        if at % 2 == 0 {
            row["labels"] = json!([format!("L{}", at / 7 % 3)]);
        }
    }
    lab.write("in.jsonl", jsonl(rows));
    lab.train("in.jsonl", "");
    lab.says("lexcat-train counts.bin -o model.bin", &["every text with a known word gets one"]);
    for mode in ["-o model.bin", "--validate -o heldout.bin"] {
        let warnings = |precision: &str| {
            lab.ok(&format!(
                "lexcat-train counts.bin --quiet --set train.aim=precision --set train.precision={precision} {mode} 2>&1"
            ))
        };
        let warning = warnings("0.999");
        has(&warning, &["never reached a precision of 0.999", "the best precision was 0."]);
        let advised = warning.split("lower train.precision to ").nth(1).unwrap();
        assert_eq!(warnings(advised.split(',').next().unwrap()), "");
    }
}

#[test]
fn a_text_without_a_known_word_gets_no_label() {
    let lab = Lab::empty();
    let mut rows = synthetic(60, 3, 1);
    for row in &mut rows {
        row["labels"].as_array_mut().unwrap().push("common".into());
    }
    // It has character n-grams of the known word "eaaaa".
    let unknown = "eaaaax";
    rows.push(json!({ "id": "unknown", "text": "qqq eaaaay", "labels": ["common"] }));
    lab.write("in.jsonl", jsonl(rows));
    for recipe in ["--recipe tfidf-svm", "--set train.terms=words,characters", ""] {
        lab.train("in.jsonl", recipe);
        assert_eq!(labels_for(&lab, unknown), json!([]), "{recipe}");
        assert_ne!(labels_for(&lab, "eaaaa"), json!([]), "{recipe}");
        lab.ok(&format!("lexcat-train counts.bin --validate {recipe} -o heldout.bin"));
        let held_out = lab.json("lexcat export heldout.bin | grep unknown");
        assert_eq!(held_out["labels"], json!([]), "{recipe}");
    }
    let queued = lab.json("echo qqq | lexcat-predict --model model.bin - --precision 0.5");
    assert_eq!(queued["accepted"], json!([]));
    assert_eq!(queued["needs_review"], true);

    lab.train("in.jsonl", "--set train.terms=characters");
    assert_ne!(labels_for(&lab, unknown), json!([]));
}

#[test]
fn a_text_without_spaces_is_known_by_its_characters() {
    let lab = Lab::empty();
    let topics = [("lease", "房屋租赁合同纠纷"), ("tax", "增值税专用发票案")];
    let document = |at: usize| {
        let (label, topic) = topics[at % 2];
        json!({ "text": format!("第{at}号{topic}，本院认为"), "labels": [label] })
    };
    lab.write("in.jsonl", jsonl((0..40).map(document)));
    lab.train("in.jsonl", "");
    assert_eq!(labels_for(&lab, "这是房屋租赁合同纠纷一案"), json!(["lease"]));
    assert_eq!(labels_for(&lab, "今天天气很好"), json!([]));
}

#[test]
fn reasons_stay_short_on_every_shape_of_text() {
    let lab = Lab::new();
    lab.train("data/rechtspraak", "--set train.terms=words,phrases,characters");
    let texts = [
        format!("de {}", "verdachte".repeat(50_000)),
        format!("de {}", "verdachteé漢".repeat(30_000)),
        format!("de{}verdachte", ".".repeat(400_000)),
        "de、verdachte—".repeat(30_000),
    ];
    lab.write("new.jsonl", jsonl(texts.iter().map(|text| json!({ "text": text }))));
    let lines = lab.lines("lexcat-predict --model model.bin new.jsonl --explain --top 8");
    for (line, text) in lines.iter().zip(&texts) {
        let reasons = line["reasons"]["Strafrecht"].as_array().unwrap();
        assert!(!reasons.is_empty());
        for reason in reasons {
            let words = reason["text"].as_str().unwrap();
            assert!(words.len() <= 80 && text.contains(words));
        }
    }
    assert_eq!(lines[3]["reasons"]["Strafrecht"][0]["text"], "verdachte");
}
