//! What the review queue accepts unseen.

use serde_json::{Value, json};

use crate::support::{Lab, jsonl, number, synthetic};

/// In the court `wild`, half of the documents have a label that their text does not tell.
fn rows(seed: u64) -> Vec<Value> {
    let mut rows = synthetic(2000, 4, seed);
    for (at, row) in rows.iter_mut().enumerate() {
        let is_wild = at / 8 % 10 == 0;
        row["court"] = if is_wild { "wild" } else { "tidy" }.into();
        if is_wild && at % 8 < 4 {
            row["labels"] = json!([format!("L{}", (at + 1 + at / 80 % 3) % 4)]);
        }
    }
    rows
}

fn queue_by_court(lab: &Lab, options: &str) -> Value {
    lab.train("train.jsonl", options);
    let report = lab.json(
        "lexcat-ingest test.jsonl -o test.bin; lexcat-evaluate --model model.bin test.bin --json",
    );
    let groups = report["runs"][0]["groups"].as_array().unwrap().iter();
    groups.map(|group| (group["group"].as_str().unwrap(), group["review_queue"].clone())).collect()
}

#[test]
fn nothing_is_accepted_from_a_source_where_the_precision_does_not_hold() {
    let lab = Lab::empty();
    lab.write("train.jsonl", jsonl(rows(1)));
    lab.write("test.jsonl", jsonl(rows(2)));
    let blind = queue_by_court(&lab, "--set train.by_source=false");
    assert!(number(&blind["wild"]["precision"]) < 0.7, "{blind}");

    let queue = queue_by_court(&lab, "");
    assert_eq!([&queue["wild"]["accepted"], &queue["wild"]["documents_held_back"]], [0, 200]);
    assert!(
        number(&queue["tidy"]["accepted"]) > 2000.0 && number(&queue["tidy"]["precision"]) > 0.9
    );

    let text = &rows(3)[9]["text"];
    let courts = [json!("Tidy"), Value::Null, json!("wild"), json!("unheard of")];
    lab.write(
        "new.jsonl",
        jsonl(
            (0..).zip(courts).map(|(id, court)| json!({ "id": id, "text": text, "court": court })),
        ),
    );
    let predict = "lexcat-predict --model model.bin new.jsonl --precision 0.9";
    let answers = lab.lines(predict);
    let column = |key: &str| json!(answers.iter().map(|answer| &answer[key]).collect::<Vec<_>>());
    assert_eq!(column("accepted"), json!([["L1"], ["L1"], [], []]));
    assert_eq!(column("held_back"), json!([null, null, "source", "source"]));
    lab.says(predict, &["2 documents go to review whole", "(unheard of, wild)"]);
}

#[test]
fn a_label_with_few_examples_and_an_overlong_text_go_to_review() {
    let lab = Lab::empty();
    let mut rows = synthetic(600, 3, 1);
    let rare = |id: usize| json!({ "id": id, "text": format!("pacht hoeve akker weide n{id} m{id} o{id}"), "labels": ["Pacht"] });
    rows.extend((0..4).map(rare));
    lab.write("train.jsonl", jsonl(rows.clone()));
    lab.train("train.jsonl", "");
    lab.write("new/a.txt", "pacht hoeve akker weide");
    lab.write("new/b.txt", format!("{} ", rows[0]["text"].as_str().unwrap()).repeat(20));
    lab.write("new/c.txt", rows[0]["text"].as_str().unwrap().replace(' ', &" ".repeat(20)));
    let predict = "lexcat-predict --model model.bin new --precision 0.8";
    let answers = lab.lines(predict);
    assert_eq!(answers[2]["accepted"], json!(["L0"]), "padding makes no text long");
    assert!(number(&answers[0]["scores"]["Pacht"]) > 0.5, "{}", answers[0]);
    assert_eq!(
        [&answers[0]["accepted"], &answers[0]["to_review"]],
        [&json!([]), &json!(["Pacht"])]
    );
    assert_eq!(
        [&answers[1]["to_review"], &answers[1]["held_back"]],
        [&json!(["L0"]), &json!("length")]
    );
    lab.says(
        predict,
        &["1 of 4 labels have too few training documents", "longer than the training texts"],
    );
}

#[test]
fn a_few_documents_vouch_for_no_high_precision_however_right_they_are() {
    let lab = Lab::empty();
    lab.write("train.jsonl", jsonl(synthetic(45, 3, 1)));
    lab.train("train.jsonl", "");
    lab.says(
        "lexcat-predict --model model.bin train.jsonl --precision 0.99",
        &["every label goes to review"],
    );
}
