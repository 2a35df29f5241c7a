//! Training, validation and evaluation.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

use crate::support::{Lab, has, jsonl, number, synthetic};

fn tested_by_split(lab: &Lab, settings: &str) -> BTreeMap<u64, Vec<Value>> {
    let mut splits = BTreeMap::<u64, Vec<Value>>::new();
    for row in lab.lines(&format!("lexcat-train counts.bin --recipe tfidf-svm --validate {settings} -o heldout.bin; lexcat export heldout.bin")) {
        splits.entry(row["split"].as_u64().unwrap()).or_default().push(row);
    }
    splits
}

#[test]
fn every_solver_setting_learns() {
    let lab = Lab::empty();
    let mut rows = synthetic(200, 4, 1);
    rows.iter_mut().for_each(|row| row["labels"].as_array_mut().unwrap().push("always".into()));
    rows[7]["labels"].as_array_mut().unwrap().push("once".into());
    rows.push(json!({ "id": "unlabelled", "text": "x" }));
    lab.write("in.jsonl", jsonl(rows));
    lab.train("in.jsonl", "");
    let plain = [
        "loss=hinge",
        "backend=liblinear",
        "class_weight=balanced",
        "bias=0",
        "tf=bm25",
        "min_max=true",
        "selection=gain-ratio --set train.threshold=20",
    ];
    let tuned = ["seed=1", "aim=micro-f1", "aim=macro-f1", "aim=precision"]
        .map(|setting| format!("--set train.{setting}"));
    for settings in plain
        .map(|setting| format!("--recipe tfidf-svm --set train.terms=words --set train.{setting}"))
        .into_iter()
        .chain(tuned)
    {
        lab.says(
            &format!("lexcat-train counts.bin --validate {settings} -o heldout.bin"),
            &["skipping 1 unlabelled"],
        );
        let run = &lab.json("lexcat-evaluate heldout.bin --json")["runs"][0];
        assert!(number(&run["micro"]["f1"]) > 0.9, "{settings}: {}", run["micro"]);
        assert_eq!(
            (&run["labels"][0]["label"], number(&run["labels"][0]["f1"])),
            (&json!("always"), 1.0),
            "{settings}"
        );
    }
    lab.says(
        "lexcat-train counts.bin --quiet --set train.max_passes=1 -o model.bin",
        &["did not converge", "train.max_passes"],
    );
    lab.fails(
        "lexcat-train counts.bin --set train.threshold=99999 -o model.bin",
        &["no term is left"],
    );
}

#[test]
fn splits_are_stratified_and_keep_twins_together() {
    let lab = Lab::empty();
    let mut rows = synthetic(300, 10, 2);
    (0..20).for_each(|at| rows[299 - at]["text"] = rows[at]["text"].clone());
    lab.write("in.jsonl", jsonl(rows.clone()));
    lab.train("in.jsonl", "--recipe tfidf-svm");
    let size = |rows: &[Value], key: &str, label: usize| {
        rows.iter()
            .filter(|row| row[key].as_array().unwrap().contains(&json!(format!("L{label}"))))
            .count() as f64
    };
    for (settings, share, count) in [
        ("--set validate.splits=4", 0.25, 4),
        ("--set validate.scheme=repeated --set validate.splits=3", 0.3, 3),
    ] {
        let splits = tested_by_split(&lab, settings);
        assert_eq!(
            splits
                .values()
                .map(|tested| tested[..9].iter().map(Value::to_string).collect::<String>())
                .collect::<BTreeSet<_>>()
                .len(),
            count
        );
        for tested in splits.values() {
            let is_tested = |at: usize| tested.iter().any(|row| row["id"] == rows[at]["id"]);
            assert!((0..20).all(|at| is_tested(at) == is_tested(299 - at)));
            assert!((0..10).all(|label| {
                (size(tested, "true_labels", label) - share * size(&rows, "labels", label)).abs()
                    <= 2.5
            }));
        }
    }
    let latest = &tested_by_split(&lab, "--set validate.scheme=by-date")[&0];
    let (tested, trained): (Vec<_>, Vec<_>) =
        rows[..280].iter().partition(|row| latest.iter().any(|other| other["id"] == row["id"]));
    assert_eq!(tested.len(), latest.len(), "a late copy of an early text is trained on");
    assert!(
        trained.iter().map(|row| row["date"].as_str()).max()
            < tested.iter().map(|row| row["date"].as_str()).min()
    );
}

#[test]
fn a_test_corpus_is_scored_fairly() {
    let lab = Lab::empty();
    let train = synthetic(100, 3, 3);
    let mut test = synthetic(30, 3, 4);
    test.iter_mut().for_each(|row| {
        row["labels"] =
            serde_json::from_str(&row["labels"].to_string().replace("L1", "l1.")).unwrap()
    });
    test[0]["labels"].as_array_mut().unwrap().push("new".into());
    test.extend([
        train[0].clone(),
        json!({ "id": "twin", "text": train[1]["text"], "labels": train[1]["labels"] }),
        json!({ "id": "u", "text": "x" }),
    ]);
    lab.write("train.jsonl", jsonl(train));
    lab.write("test.jsonl", jsonl(test));
    lab.train("train.jsonl", "");
    let run = &lab.json(
        "lexcat-ingest test.jsonl -o test.bin; lexcat-evaluate --model model.bin test.bin --json",
    )["runs"][0];
    assert_eq!(
        run["test_documents"],
        json!({ "unlabelled": 1, "trained_on": 1, "training_text_under_another_id": 1 })
    );
    assert_eq!(
        (
            number(&run["documents"]),
            run["labels"].as_array().unwrap().len(),
            number(&run["label_counting"]["absent_from_training"])
        ),
        (31.0, 4, 1.0)
    );
    let shared = &lab
        .json("lexcat-evaluate --model model.bin test.bin --json --set evaluate.labels=shared")["runs"]
        [0];
    assert!((number(&shared["macro"]["f1"]) * 0.75 - number(&run["macro"]["f1"])).abs() < 1e-12);
    has(
        &lab.ok("lexcat-evaluate --model model.bin test.bin"),
        &["1 are absent from training", "trained on were left out", "under another id"],
    );
    lab.fails(
        "lexcat-evaluate --model model.bin corpus.bin",
        &["no document to score", "--validate"],
    );

    lab.ok("lexcat-train counts.bin --set train.top_labels=1 -o top.bin; lexcat-train counts.bin --set train.labels=l0,L2 -o named.bin");
    for (model, labels) in [("top.bin", 1), ("named.bin", 2)] {
        let run = &lab.json(&format!("lexcat-evaluate --model {model} test.bin --json"))["runs"][0];
        assert_eq!(run["labels"].as_array().unwrap().len(), labels);
        assert_eq!(run["documents"], 31);
    }
    let both = lab.json("lexcat-evaluate --model top.bin --model top.bin test.bin --json");
    assert!(both["comparisons"][0]["bootstrap_p"].is_number());
}

#[test]
fn runs_are_paired_only_on_the_same_splits() {
    let lab = Lab::empty();
    lab.write("in.jsonl", jsonl(synthetic(200, 8, 5)));
    lab.train("in.jsonl", "--recipe tfidf-svm");
    let validate = "lexcat-train counts.bin --recipe tfidf-svm --validate --set validate.splits=8";
    lab.ok(&format!("{validate} --set train.c=0.05 -o poor.bin; {validate} -o good.bin; {validate} --set validate.seed=1 -o other.bin"));
    let comparisons = &lab.json("lexcat-evaluate poor.bin good.bin poor.bin --json")["comparisons"];
    assert_eq!(
        (number(&comparisons[0]["wilcoxon_p"]), number(&comparisons[1]["wilcoxon_p"])),
        (1.0 / 256.0, 1.0)
    );
    assert!(
        number(&comparisons[0]["interval"][0]) > 0.0
            && number(&comparisons[0]["holm_p"]) == 2.0 * number(&comparisons[0]["corrected_t_p"])
    );
    lab.fails("lexcat-evaluate good.bin other.bin", &["splits differ"]);
}

#[test]
fn a_wrong_label_heads_the_likely_mistakes() {
    let lab = Lab::empty();
    let mut rows = synthetic(200, 4, 1);
    rows[0]["labels"] = json!(["L3"]);
    lab.write("in.jsonl", jsonl(rows));
    lab.train("in.jsonl", "");
    let listed = lab.ok("lexcat-train counts.bin --validate -o h; lexcat-evaluate h --tables t >/dev/null; head -4 t/*mistakes.csv");
    has(&listed, &["d1-0,add,L0", "d1-0,remove,L3"]);
}

#[test]
fn unrefined_documents_can_be_left_out() {
    let lab = Lab::new();
    lab.train("data/rechtspraak", "");
    let wrong = |settings: &str| {
        let run = &lab.json(&format!(
            "lexcat-train counts.bin --validate {settings} -o h.bin; lexcat-evaluate h.bin --json"
        ))["runs"][0];
        run["labels"]
            .as_array()
            .unwrap()
            .iter()
            .map(|label| number(&label["predicted"]) * (1.0 - number(&label["precision"])))
            .sum::<f64>()
    };
    assert!(wrong("--set train.skip_unrefined=true") < wrong(""));
    lab.says(
        "lexcat-train counts.bin -o model.bin",
        &["5% of the documents carry a parent label without", "chose terms = "],
    );
}

#[test]
fn hundreds_of_labels_survive_pruning_at_any_scale() {
    let lab = Lab::empty();
    lab.write("in.jsonl", jsonl(synthetic(1800, 300, 1)));
    lab.train("in.jsonl", "--recipe tfidf-svm");
    for setting in ["normalise=row", "normalise=none", "c=0.01"] {
        let first = |prune: &str| {
            let train = format!(
                "lexcat-train counts.bin --recipe tfidf-svm --validate --set train.{setting} --set train.prune={prune} -o h"
            );
            number(
                &lab.json(&format!("{train}; lexcat-evaluate h --json"))["runs"][0]["ranking"]["precision@1"],
            )
        };
        assert!(first("auto") > first("0").max(0.8) - 0.03, "{setting}");
    }
}

/// The mean over labels of the chance that a positive outscores a negative in the same split.
fn area_under_curve(splits: &BTreeMap<u64, Vec<Value>>, labels: usize) -> f64 {
    let of = |tested: &Vec<Value>, label: String| {
        let scores = |wanted: bool| {
            tested
                .iter()
                .filter(|row| {
                    row["true_labels"].as_array().unwrap().contains(&json!(label)) == wanted
                })
                .map(|row| number(&row["scores"][&label]))
                .collect::<Vec<_>>()
        };
        let positives = scores(true);
        let negatives = scores(false);
        let wins = positives.iter().flat_map(|high| {
            negatives.iter().map(move |low| (high.total_cmp(low) as i8 as f64 + 1.0) / 2.0)
        });
        wins.sum::<f64>() / (positives.len() * negatives.len()) as f64
    };
    splits
        .values()
        .flat_map(|tested| (0..labels).map(|label| of(tested, format!("L{label}"))))
        .sum::<f64>()
        / (splits.len() * labels) as f64
}

#[test]
fn shuffled_labels_cannot_be_learned_unless_selection_leaks() {
    let lab = Lab::empty();
    let mut rows = synthetic(600, 4, 6);
    let mut labels: Vec<Value> = rows.iter().map(|row| row["labels"].clone()).collect();
    lexcat_svm::Random::new(1, 0).shuffle(&mut labels);
    rows.iter_mut().zip(labels).for_each(|(row, labels)| row["labels"] = labels);
    lab.write("in.jsonl", jsonl(rows.clone()));
    lab.train("in.jsonl", "--recipe tfidf-svm");
    // The standard error of the mean of four such areas is about 0.015.
    for selection in ["frequency", "mutual-information", "gain-ratio"] {
        let area = area_under_curve(
            &tested_by_split(
                &lab,
                &format!("--set train.selection={selection} --set train.threshold=40"),
            ),
            4,
        );
        assert!((area - 0.5).abs() < 0.05, "{selection}: {area}");
    }
    let area = area_under_curve(&tested_by_split(&lab, "--set train.relevance=1"), 4);
    assert!((area - 0.5).abs() < 0.05, "relevance: {area}");

    // The control selects on all documents, and only then validates.
    let model = lab.lines("lexcat-train counts.bin --recipe tfidf-svm --set train.selection=mutual-information --set train.threshold=40 -o all.bin; lexcat export all.bin");
    let chosen: BTreeSet<&str> = model[1..]
        .iter()
        .filter(|term| term["weights"].get("L0").is_some())
        .map(|term| term["term"].as_str().unwrap())
        .collect();
    for row in &mut rows {
        row["text"] = row["text"]
            .as_str()
            .unwrap()
            .split(' ')
            .filter(|word| chosen.contains(word))
            .chain(["xx"])
            .collect::<Vec<_>>()
            .join(" ")
            .into();
    }
    lab.write("in.jsonl", jsonl(rows));
    lab.train("in.jsonl", "--recipe tfidf-svm");
    assert!(area_under_curve(&tested_by_split(&lab, ""), 1) > 0.65);
}
