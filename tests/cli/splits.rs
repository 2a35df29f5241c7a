//! Near copies, sources, given splits and repeats in validation.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

use crate::support::{Lab, faint_synthetic, has, jsonl, number};

fn lab_with(rows: Vec<Value>) -> Lab {
    let lab = Lab::empty();
    lab.write("in.jsonl", jsonl(rows));
    lab
}

/// Makes `heldout.bin` from `in.jsonl`, and returns its scores.
fn validated(lab: &Lab, options: &str) -> Value {
    lab.json(&format!(
        "lexcat-ingest in.jsonl {options} -o corpus.bin; lexcat-vectorize corpus.bin {options} -o counts.bin
         lexcat-train counts.bin --validate {options} -o heldout.bin; lexcat-evaluate heldout.bin --json"
    ))["runs"][0]
        .take()
}

/// The ids of each split's parts.
fn parts(lab: &Lab) -> BTreeMap<(u64, String), BTreeSet<String>> {
    let mut parts = BTreeMap::<_, BTreeSet<_>>::new();
    for line in lab.lines("lexcat export heldout.bin --splits") {
        let part = (line["split"].as_u64().unwrap(), line["part"].as_str().unwrap().into());
        parts.entry(part).or_default().insert(line["id"].as_str().unwrap().into());
    }
    parts
}

fn with_field(field: &str, value: impl Fn(usize) -> Value) -> Vec<Value> {
    let mut rows = faint_synthetic(600, 3, 1);
    (0..).zip(&mut rows).for_each(|(at, row)| row[field] = value(at));
    rows
}

fn ids_where(rows: &[Value], field: &str, value: &Value) -> BTreeSet<String> {
    let chosen = rows.iter().filter(|row| row[field] == *value);
    chosen.map(|row| row["id"].as_str().unwrap().into()).collect()
}

#[test]
fn near_copies_with_random_labels_validate_near_chance() {
    let lab = Lab::empty();
    lab.ok("cp $CHECKOUT/tests/cases/faults/near-duplicates.jsonl in.jsonl");
    for options in ["", "--recipe tfidf-svm", "--set validate.scheme=repeated"] {
        let run = validated(&lab, options);
        assert!(number(&run["micro"]["f1"]) < 0.35, "{options}: {}", run["micro"]);
        assert_eq!([&run["near_copies"], &run["near_copies_in_training"]], [200, 0]);
    }
    has(&lab.ok("lexcat-evaluate heldout.bin"), &["a near copy of another: 200"]);

    let flattered = validated(&lab, "--set validate.near_copies=false");
    assert!(number(&flattered["micro"]["f1"]) > 0.9);
    // The inner folds still keep them together, so nothing is taken to be sure.
    assert_eq!(flattered["review_queue"]["accepted"], 0);
    has(&lab.ok("lexcat-evaluate heldout.bin | tr '\\n' ' '"), &["which flatters the scores"]);
}

#[test]
fn documents_of_one_form_can_still_be_split() {
    let form: String = (0..60).map(|word| format!("vast{word} ")).collect();
    let row = |id: usize| json!({ "id": id, "text": format!("{form} soort{} n{id}", id % 2), "labels": [format!("L{}", id % 2)] });
    let lab = lab_with((0..100).map(row).collect());
    assert_eq!(validated(&lab, "")["micro"]["f1"], 1.0);
    lab.says(
        "lexcat-train counts.bin --validate -o heldout.bin",
        &["100 documents are near copies"],
    );
}

#[test]
fn by_group_keeps_each_source_and_each_copy_on_one_side() {
    let mut rows = with_field("court", |at| format!("C{}", at / 7 % 8).into());
    rows[7]["text"] = format!("{} en Jansen", rows[0]["text"].as_str().unwrap()).into();
    let lab = lab_with(rows.clone());
    let run = validated(&lab, "--set validate.scheme=by-group");
    assert_eq!(run["groups"].as_array().unwrap().len(), 8);
    let parts = parts(&lab);
    for split in 0..5 {
        let [train, test] = ["train", "test"].map(|part| &parts[&(split, part.into())]);
        for court in (0..8).map(|court| ids_where(&rows, "court", &format!("C{court}").into())) {
            assert!(court.is_subset(test) || court.is_disjoint(test));
        }
        for [tested, copy] in [["d1-0", "d1-7"], ["d1-7", "d1-0"]] {
            assert!(!(test.contains(tested) && train.contains(copy)));
        }
    }
    has(
        &lab.ok("lexcat-evaluate heldout.bin"),
        &["a source that it has never seen", "Scores by source"],
    );

    let few = lab_with(with_field("court", |at| (at % 2).into()));
    assert_eq!(
        validated(&few, "--set validate.scheme=by-group")["splits"].as_array().unwrap().len(),
        2
    );
    let none = lab_with(faint_synthetic(50, 3, 1));
    validated(&none, "");
    none.fails(
        "lexcat-train counts.bin --validate --set validate.scheme=by-group -o x",
        &["ingest.group_field"],
    );
}

const GIVEN: &str = "--set ingest.split_field=deel --set validate.scheme=given";

fn benchmark() -> Vec<Value> {
    with_field("deel", |at| ["Train", "train", "train", "validation", "TEST"][at % 5].into())
}

#[test]
fn given_splits_are_kept_exactly_and_dev_is_not_fitted() {
    let rows = benchmark();
    let lab = lab_with(rows.clone());
    assert_eq!(validated(&lab, GIVEN)["splits"][0]["training_documents"], 360);
    let kept = parts(&lab);
    assert_eq!(kept[&(0, "dev".into())], ids_where(&rows, "deel", &"validation".into()));
    assert_eq!(kept[&(0, "test".into())], ids_where(&rows, "deel", &"TEST".into()));

    let mut other_dev = rows.clone();
    for (row, other) in other_dev.iter_mut().zip(faint_synthetic(600, 3, 9)).skip(3).step_by(5) {
        row["text"] = other["text"].clone();
    }
    let decisions = |rows: &[Value], options: &str| {
        lab.write("in.jsonl", jsonl(rows.to_vec()));
        validated(&lab, &format!("{GIVEN} {options}"));
        lab.ok("lexcat export heldout.bin")
    };
    let svms_alone = "--set train.calibrate=false";
    assert!(decisions(&rows, svms_alone) == decisions(&other_dev, svms_alone));
    for uses_dev in
        ["", "--set train.search=true", "--recipe tfidf-svm --set validate.fit_on_dev=true"]
    {
        assert!(decisions(&rows, uses_dev) != decisions(&other_dev, uses_dev), "{uses_dev}");
    }
}

#[test]
fn given_folds_are_tested_in_their_order() {
    let rows = with_field("deel", |at| (10 - at / 200).into());
    let lab = lab_with(rows.clone());
    validated(&lab, GIVEN);
    for (split, fold) in (0..).zip(8..=10) {
        assert_eq!(parts(&lab)[&(split, "test".into())], ids_where(&rows, "deel", &fold.into()));
    }
}

#[test]
fn given_splits_that_cannot_be_kept_say_why() {
    let mut rows = benchmark();
    rows[2]["deel"] = "tset".into();
    let lab = lab_with(rows);
    lab.fails(
        &format!("lexcat-ingest in.jsonl {GIVEN} --strict -o x"),
        &["in.jsonl:3", "\"tset\""],
    );
    let validate = "lexcat-train counts.bin --validate --set validate.scheme=given -o x";
    validated(&lab, "");
    lab.fails(validate, &["ingest.split_field"]);
    lab.write(
        "in.jsonl",
        jsonl(with_field("split", |at| if at < 50 { json!("test") } else { json!(at % 3) })),
    );
    validated(&lab, "");
    lab.fails(validate, &["use one or the other"]);
    lab.says("lexcat-train counts.bin --validate -o x", &["set validate.scheme=given"]);
}

#[test]
fn each_repeat_is_the_run_of_its_seed() {
    let lab = lab_with(faint_synthetic(300, 3, 1));
    let third = validated(&lab, "--set validate.seed=2 --set train.seed=2");
    let run = validated(&lab, "--set validate.repeats=3");
    assert_eq!(run["splits"].as_array().unwrap()[10..], third["splits"].as_array().unwrap()[..]);
    assert_eq!(run["repeats"][2]["micro"], third["micro"]);
    assert_ne!(run["repeats"][0]["micro"], third["micro"]);
    has(&lab.ok("lexcat-evaluate heldout.bin"), &["Spread over 3 seeds"]);
}

#[test]
fn repeats_on_one_test_set_are_compared_by_bootstrap() {
    let lab = lab_with(benchmark());
    validated(&lab, &format!("{GIVEN} --set validate.repeats=3 --set train.c=0.4"));
    lab.ok("mv heldout.bin first.bin");
    validated(&lab, &format!("{GIVEN} --set validate.repeats=3"));
    let comparison = &lab.json("lexcat-evaluate first.bin heldout.bin --json")["comparisons"][0];
    assert!(comparison["corrected_t_p"].is_null() && comparison["bootstrap_p"].is_number());
}

#[test]
fn a_splits_vectors_owe_nothing_to_its_test_documents() {
    let mut rows = benchmark();
    let lab = lab_with(rows.clone());
    let export = format!("lexcat export counts.bin --vectors --recipe tfidf-svm {GIVEN}");
    let first_line = |options: &str| lab.ok(&format!("{export} {options} | head -1"));
    let options = format!("--recipe tfidf-svm {GIVEN}");
    validated(&lab, &options);
    let before = [first_line("--split 0"), first_line("")];
    rows[599]["text"] = rows[0]["text"].as_str().unwrap()[..100].into();
    lab.write("in.jsonl", jsonl(rows));
    validated(&lab, &options);
    assert!(first_line("--split 0") == before[0] && first_line("") != before[1]);
    lab.refuses(&format!("{export} --split 1"), &["there is no split 1"]);
}

#[test]
fn repeats_of_the_same_folds_are_no_further_evidence() {
    let lab = lab_with(with_field("deel", |at| (at / 120).into()));
    let interval = |repeats: usize| {
        let options = format!("{GIVEN} --recipe tfidf-svm --set validate.repeats={repeats}");
        validated(&lab, &format!("{options} --set train.c=0.1"));
        lab.ok("mv heldout.bin first.bin");
        validated(&lab, &options);
        let ends =
            lab.json("lexcat-evaluate first.bin heldout.bin --json")["comparisons"][0]["interval"]
                .take();
        number(&ends[1]) - number(&ends[0])
    };
    assert!((interval(5) / interval(1) - 1.0).abs() < 0.15);
}

#[test]
fn a_late_copy_of_an_early_document_is_neither_trained_nor_tested_on() {
    let mut rows = faint_synthetic(200, 3, 1);
    rows[199]["text"] = format!("{} en Jansen", rows[0]["text"].as_str().unwrap()).into();
    let lab = lab_with(rows);
    validated(&lab, "--set validate.scheme=by-date");
    let used: BTreeSet<String> = parts(&lab).into_values().flatten().collect();
    assert!(used.len() == 199 && !used.contains("d1-199"));
}

#[test]
fn a_document_in_two_splits_is_trained_on_whatever_their_order() {
    let mut rows = benchmark();
    let mut again = rows[0].clone();
    again["deel"] = "test".into();
    rows.insert(0, again);
    let lab = lab_with(rows);
    lab.says(&format!("lexcat-ingest in.jsonl {GIVEN} -o c"), &["two splits", "in.jsonl:2"]);
    assert_eq!(validated(&lab, GIVEN)["documents"], 120);
}

#[test]
fn exported_splits_have_only_the_share_that_was_trained_on() {
    let lab = lab_with(benchmark());
    let trained_on = |share: f64| {
        validated(&lab, &format!("{GIVEN} --set train.share={share}"));
        parts(&lab).remove(&(0, "train".into())).unwrap()
    };
    let tenth = trained_on(0.1);
    assert!(tenth.len() == 36 && tenth.is_subset(&trained_on(0.5)));
}
