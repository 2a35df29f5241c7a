//! Predictions, their reasons, and the review queue.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::json;

use crate::support::{Lab, has, jsonl, number, synthetic};

#[test]
fn labels_scores_and_reasons() {
    let lab = Lab::new();
    lab.train("data/rechtspraak", "");
    lab.ok("lexcat-ingest data/new -o new.bin; rm corpus.bin counts.bin");
    let predictions = lab.lines("lexcat-predict --model model.bin data/new");
    assert_eq!(
        predictions[0].as_object().unwrap().keys().collect::<Vec<_>>(),
        ["id", "labels", "scores"]
    );
    assert_eq!(
        (&predictions[0]["id"], &predictions[0]["labels"]),
        (&json!("ECLI:NL:XXX:2024:101"), &json!(["Strafrecht"]))
    );
    assert_eq!(predictions, lab.lines("lexcat-predict --model model.bin new.bin"));

    let text = "De INSPECTEUR legde een (navorderingsaanslag) op.";
    let line = &lab
        .lines(&format!("echo '{text}' | lexcat-predict --model model.bin - --top 3 --explain"))[0];
    let scores: Vec<f64> = line["scores"].as_object().unwrap().values().map(number).collect();
    assert!(
        scores.len() == 3
            && scores.is_sorted_by(|a, b| a >= b)
            && scores.iter().all(|score| (0.0..=1.0).contains(score))
    );
    has(&line["labels"].to_string(), &["Belastingrecht", "Bestuursrecht"]);
    let reasons = line["reasons"]["Belastingrecht"].as_array().unwrap();
    assert!(reasons.iter().all(|reason| text.contains(reason["text"].as_str().unwrap())
        && number(&reason["contribution"]) > 0.0));
    has(&json!(reasons[..3]).to_string(), &["\"INSPECTEUR\"", "\"navorderingsaanslag\""]);
    has(&lab.ok("lexcat inspect model.bin"), &["Top terms", "verdachte"]);
    assert_eq!(lab.lines("echo qqq | lexcat-predict --model model.bin -").len(), 1);
}

#[test]
fn whether_a_document_may_get_no_label_is_learned() {
    let lab = Lab::empty();
    let mut rows = synthetic(120, 3, 1);
    lab.write("new.jsonl", jsonl([json!({ "text": "ea iaa daa" })]));
    let mut given = Vec::new();
    for _ in 0..2 {
        lab.write("in.jsonl", jsonl(rows.clone()));
        lab.train("in.jsonl", "");
        given.push(
            lab.lines("lexcat-predict --model model.bin new.jsonl")[0]["labels"]
                .as_array()
                .unwrap()
                .len(),
        );
        rows.extend(synthetic(60, 9, 2).into_iter().map(
            |row| json!({ "text": row["text"].as_str().unwrap().replace('e', "z"), "labels": [] }),
        ));
    }
    assert_eq!(given, [1, 0]);
}

#[test]
fn a_pipe_is_answered_line_by_line() {
    let lab = Lab::new();
    lab.train("data/rechtspraak", "");
    let mut child = lab
        .command("lexcat-predict --model model.bin -")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut input = child.stdin.take().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for id in ["first", "second"] {
        input.write_all(jsonl([json!({ "id": id, "text": "de verdachte" })]).as_bytes()).unwrap();
        has(&answers.next().unwrap().unwrap(), &[id, "Strafrecht"]);
    }
    drop(input);
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_model_of_summaries_says_when_it_meets_full_texts() {
    let lab = Lab::new();
    lab.train("data/pagod", "--set ingest.text=summary");
    lab.says(
        "lexcat-predict --model model.bin data/pagod --set ingest.text=full",
        &["trained on the summary", "full text"],
    );
    lab.train("data/pagod/*.html", "");
    lab.write(
        "short.jsonl",
        jsonl([json!({ "Parecer": "P", "Conclusões": "O militar na reserva." })]),
    );
    lab.says("lexcat-predict --model model.bin short.jsonl", &["trained on the full text"]);
}
