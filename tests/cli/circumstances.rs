//! A document's source, year and length, as evidence beside its words.

use serde_json::{Value, json};

use crate::support::{Lab, faint_synthetic, jsonl, number, ruling, synthetic};

/// Texts that say little, where `field` says whether the first label is `L0`.
fn told_by(field: &str, values: [&str; 2], seed: u64) -> Vec<Value> {
    let mut rows = faint_synthetic(900, 3, seed);
    for row in &mut rows {
        row["labels"] = json!([row["labels"][0]]);
        row["date"] = Value::Null;
        row[field] = values[usize::from(row["labels"][0] == "L0")].into();
    }
    rows
}

fn scores_on(lab: &Lab, rows: Vec<Value>) -> Value {
    lab.write("test.jsonl", jsonl(rows));
    let test =
        "lexcat-ingest test.jsonl -o test.bin; lexcat-evaluate --model model.bin test.bin --json";
    lab.json(test)["runs"][0].take()
}

#[test]
fn a_source_comes_from_a_field_an_ecli_or_a_dgsi_record() {
    let lab = Lab::empty();
    lab.write("in/a.xml", ruling("2020:1", "2020-01-01", "Strafrecht", "<para>Tekst.</para>"));
    lab.write("in/b.csv", "id,text,Court,desk\nb1,een,Porto,x\nb2,twee, PORTO ,y\nb3,drie,,y\n");
    let decision =
        json!({ "Processo": "1/99", "url": "/jstj.nsf/9", "tribunal": "Supremo", "Sumário": "s" });
    lab.write("in/c.jsonl", jsonl([decision]));
    let groups = |arguments: &str| -> Vec<Value> {
        lab.ingested(arguments).iter().map(|row| row["group"].clone()).collect()
    };
    assert_eq!(json!(groups("in")), json!(["XXX", "PORTO", "PORTO", null, "jstj"]));
    assert_eq!(groups("in/b.csv --set ingest.group_field=desk"), ["x", "y", "y"]);
    lab.fails("lexcat-ingest in/b.csv --set ingest.group_field=kamer -o x.bin", &["kamer"]);

    let whole = lab.ingested("in");
    lab.ok("lexcat export corpus.bin -o again.jsonl; cp corpus.bin first.bin");
    assert_eq!(lab.ingested("again.jsonl")[1]["group"], "PORTO");
    assert_eq!(lab.ingested("first.bin"), whole);
}

#[test]
fn naming_the_court_as_the_source_changes_no_id() {
    let lab = Lab::empty();
    lab.write("c.jsonl", jsonl([json!({ "Processo": "1/99", "tribunal": "STJ", "Sumário": "s" })]));
    assert_eq!(lab.ingested("c.jsonl --set ingest.group_field=tribunal"), lab.ingested("c.jsonl"));
}

#[test]
fn a_source_helps_and_a_text_without_one_loses_nothing() {
    let lab = Lab::empty();
    let rows = |seed| told_by("court", ["civil", "tax"], seed);
    let without = |mut rows: Vec<Value>| {
        rows.iter_mut().for_each(|row| row["court"] = Value::Null);
        rows
    };
    lab.write("train.jsonl", jsonl(without(rows(1))));
    lab.train("train.jsonl", "");
    let by_text = number(&scores_on(&lab, rows(2))["micro"]["f1"]);

    lab.write("train.jsonl", jsonl(rows(1)));
    lab.train("train.jsonl", "");
    let with_source = number(&scores_on(&lab, rows(2))["micro"]["f1"]);
    let unknown = scores_on(&lab, without(rows(2)));
    assert!(with_source > by_text + 0.08, "{with_source} against {by_text}");
    assert!(number(&unknown["micro"]["f1"]) > by_text - 0.02, "{unknown}");
    assert!(number(&unknown["calibration_error"]) < 0.08, "{unknown}");
}

#[test]
fn a_label_is_likelier_in_the_years_that_used_it() {
    let lab = Lab::empty();
    lab.write("train.jsonl", jsonl(told_by("date", ["1990-06-15", "2020-06-15"], 1)));
    lab.train("train.jsonl", "");
    let text = faint_synthetic(1, 3, 5)[0]["text"].take();
    let dates = [json!("1990-02-03"), json!("03/02/1990"), json!("2031-01-01"), Value::Null];
    let dated = (0..).zip(dates).map(|(id, date)| json!({ "id": id, "text": text, "date": date }));
    lab.write("new.jsonl", jsonl(dated));
    let answers = lab.lines("lexcat-predict --model model.bin new.jsonl --top 3");
    let chances: Vec<f64> = answers.iter().map(|answer| number(&answer["scores"]["L0"])).collect();
    assert!(chances[0] + 0.2 < chances[2], "{chances:?}");
    assert_eq!((chances[0], chances[2]), (chances[1], chances[3]));
}

/// A text about `L0` that touches on twenty other labels.
fn long_text() -> String {
    let rows = synthetic(900, 30, 4);
    let text = |row: &Value| row["text"].as_str().unwrap().to_owned();
    let mut parts: Vec<String> = rows.iter().step_by(30).map(text).collect();
    for (at, row) in rows[1..21].iter().enumerate() {
        parts.insert(2 * at, text(row));
    }
    parts.join("\n")
}

#[test]
fn a_long_text_gets_the_labels_of_its_average_passage() {
    let lab = Lab::empty();
    lab.write("train.jsonl", jsonl(synthetic(1500, 30, 1)));
    lab.write("long.txt", long_text());
    let labels = |recipe: &str| {
        lab.train("train.jsonl", recipe);
        lab.json("lexcat-predict --model model.bin long.txt")["labels"].take()
    };
    assert!(labels("--set train.long_texts=best").as_array().unwrap().len() > 10);
    let average = labels("");
    assert!(average[0] == "L0" && average.as_array().unwrap().len() <= 4, "{average}");
    let explained = lab.json("lexcat-predict --model model.bin long.txt --explain --top 40");
    assert_eq!(explained["labels"], average);
    assert_eq!(explained["scores"].as_object().unwrap().len(), 30);
    assert!(!explained["reasons"]["L0"].as_array().unwrap().is_empty());
}

#[test]
fn where_most_texts_have_no_label_one_passage_is_enough() {
    let lab = Lab::empty();
    let mut rows = synthetic(900, 9, 1);
    for row in &mut rows {
        row["labels"].as_array_mut().unwrap().retain(|label| label == "L0");
    }
    let texts = rows.iter().filter(|row| row["labels"] == json!([])).take(30);
    let harmless: Vec<&str> = texts.map(|row| row["text"].as_str().unwrap()).collect();
    let harmless = harmless.join(" ");
    lab.write("new/a.txt", &harmless);
    lab.write("new/b.txt", format!("{harmless} {}", rows[0]["text"].as_str().unwrap()));
    lab.write("train.jsonl", jsonl(rows.clone()));
    lab.train("train.jsonl", "");
    let answers = lab.lines("lexcat-predict --model model.bin new");
    assert_eq!([&answers[0]["labels"], &answers[1]["labels"]], [&json!([]), &json!(["L0"])]);
}

#[test]
fn probabilities_hold_for_texts_shorter_than_any_in_training() {
    let lab = Lab::empty();
    lab.write("train.jsonl", jsonl(synthetic(3000, 12, 1)));
    lab.train("train.jsonl", "");
    let mut rows = synthetic(1500, 12, 2);
    for row in &mut rows {
        let words: Vec<&str> = row["text"].as_str().unwrap().split(' ').take(8).collect();
        row["text"] = words.join(" ").into();
    }
    let scores = scores_on(&lab, rows);
    assert!(number(&scores["calibration_error"]) < 0.08, "{}", scores["calibration_error"]);
}
