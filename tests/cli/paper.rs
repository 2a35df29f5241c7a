//! Studies and tables for a paper.

use serde_json::{Value, json};

use crate::support::{Lab, faint_synthetic, has, jsonl, need, number, synthetic};

const STEMS: &str = "base = 'tfidf-svm'\n[factors.c]\nlow = { train.c = 0.1 }\nhigh = {}\n";

#[test]
fn a_study_takes_a_test_corpus_and_no_model_learns_that() {
    let lab = Lab::new();
    lab.write("studies/costs.toml", STEMS);
    let mut test = faint_synthetic(100, 3, 2);
    // A benchmark's files may each number their documents from 0.
    (0..).zip(&mut test).for_each(|(at, row)| row["id"] = format!("d1-{at}").into());
    lab.write("train.jsonl", jsonl(faint_synthetic(300, 3, 1)));
    lab.write("test.jsonl", jsonl(test));
    let make = "make CORPUS=train.jsonl TEST=test.jsonl OUT=run";
    let study = lab.json(&format!("{make} study-costs >&2; cat run/study-costs/report.json"));
    lab.ok("lexcat verify run/study-costs");
    assert!(study["comparisons"][0]["bootstrap_p"].is_number());

    let plain = lab.json(&format!("{make} RECIPE=tfidf-svm >&2; cat run/report.json"));
    assert_eq!(lab.json("lexcat inspect run/model.bin --json")["documents"], 300);
    assert_eq!(study["runs"][1]["micro"], plain["runs"][0]["micro"]);
    lab.refuses(&format!("{make} study-costs train"), &["make it by itself"]);
}

#[test]
fn an_exported_condition_has_the_scores_of_the_study() {
    let lab = Lab::empty();
    lab.write("costs.toml", STEMS);
    lab.write("in.jsonl", jsonl(faint_synthetic(200, 3, 1)));
    let study = "lexcat study costs.toml corpus.bin -o s";
    let report =
        lab.json(&format!("lexcat-ingest in.jsonl -o corpus.bin; {study} >&2; cat s/report.json"));
    lab.ok(&format!("{study} --export low --split 4"));
    for file in ["decisions.jsonl", "heldout.bin"] {
        let exported = lab.json(&format!("lexcat-evaluate s/conditions/low/{file} --json"));
        assert_eq!(exported["runs"][0]["macro"], report["runs"][0]["macro"]);
    }
    assert_eq!(lab.text("s/conditions/low/vectors.svm").lines().count(), 200);
    assert_eq!(lab.text("s/conditions/low/splits.jsonl").lines().count(), 1000);
    lab.fails(&format!("{study} --export lowest"), &["no condition lowest"]);
}

#[test]
fn a_learning_curve_tells_whether_more_labels_would_help() {
    let lab = Lab::new();
    lab.write("hard.jsonl", jsonl(faint_synthetic(800, 8, 1)));
    let told = lab.ok("make study-learning-curve CORPUS=hard.jsonl OUT=hard");
    has(&told, &["From 320 to 640 documents", "would probably help"]);
    let runs = lab.json("cat hard/study-learning-curve/report.json")["runs"].take();
    let scores: Vec<f64> =
        runs.as_array().unwrap().iter().map(|run| -number(&run["micro"]["f1"])).collect();
    assert!(scores.is_sorted(), "{scores:?}");

    let row = |id: usize| json!({ "id": id, "text": format!("soort{} n{id} m{id}", id % 2), "labels": [format!("L{}", id % 2)] });
    lab.write("easy.jsonl", jsonl((0..400).map(row)));
    has(&lab.ok("make study-learning-curve CORPUS=easy.jsonl OUT=easy"), &["no sign that more"]);
}

#[test]
fn a_scaled_threshold_is_shown_as_it_was_used() {
    let lab = Lab::empty();
    lab.write("s.toml", "base = 'tfidf-svm'\ncorpus_words = 48000\n[factors.t]\nthr400 = { train.threshold = 400 }\n");
    lab.write("in.jsonl", jsonl(synthetic(100, 3, 1)));
    let told = lab.ok("lexcat-ingest in.jsonl -o c; lexcat study s.toml c -o s --scale-thresholds");
    // A training side has about 80 documents of 60 words, a tenth of that corpus.
    has(&told, &["threshold used"]);
    assert_eq!(number(&lab.json("cat s/report.json")["runs"][0]["scaled_threshold"]).round(), 40.0);
}

#[test]
fn a_manifest_says_all_that_a_repeat_needs() {
    let lab = Lab::new();
    lab.write("stop.txt", "de\nHet\n");
    lab.ok("make CORPUS=data/rechtspraak OUT=run SET='vectorize.stop_words=stop.txt train.c=2' >&2; make OUT=run");
    let manifest = lab.json("cat run/manifest.json");
    assert_eq!(manifest["stop_lists"], json!({ "stop.txt": ["de", "het"] }));
    let commit = lab.ok("git -C $CHECKOUT rev-parse HEAD 2>/dev/null || echo unknown");
    assert!(
        manifest["commit"].as_str().unwrap().starts_with(commit.trim()),
        "{}",
        manifest["commit"]
    );
    lab.ok(&format!(
        "{} OUT=again; lexcat verify run --run again",
        manifest["command"].as_str().unwrap()
    ));

    let built_in =
        lab.json("make OUT=run SET=vectorize.stop_words=auto >&2; cat run/manifest.json");
    assert!(built_in["stop_lists"]["auto"].as_array().unwrap().contains(&Value::from("een")));
}

#[test]
fn every_latex_table_fits_an_a4_article() {
    let Some(latex) = need("LEXCAT_LATEX", "compiling the LaTeX tables") else { return };
    let lab = Lab::new();
    let mut rows = faint_synthetic(900, 150, 1);
    for (at, row) in rows.iter_mut().enumerate() {
        row["id"] = format!("ECLI:NL:RBAMS:2021:{at}-35550324545dfb3a802568fc0039a571").into();
        let awkward = [
            "FISCALIZAÇÃO CONCRETA DA CONSTITUCIONALIDADE E DA LEGALIDADE DAS NORMAS",
            "WWW_Mededingingsrechtelijkemachtspositie & 5% [x] #1 $",
        ];
        row["labels"].as_array_mut().unwrap().push(awkward[at % 7 / 6].into());
    }
    lab.write("many.jsonl", jsonl(rows));
    lab.ok("make study-linguistic study-intro study-intro-variants study-learning-curve SET=validate.splits=3 OUT=s
            make evaluate CORPUS=many.jsonl SET=validate.repeats=2 OUT=many
            lexcat export many/heldout.bin -o a-rather-long-name-for-another-model.jsonl
            lexcat-evaluate many/heldout.bin a-rather*.jsonl --tables both");
    let files = lab.ok("ls s/*/tables/*.tex many/tables/*.tex both/*.tex");
    assert!(files.lines().count() > 50);
    let inputs: String =
        files.lines().map(|file| format!("\\input{{{file}}}\\clearpage\n")).collect();
    for size in [10, 11, 12] {
        let head = format!("\\documentclass[a4paper,{size}pt]{{article}}\\usepackage{{booktabs}}");
        lab.write("paper.tex", format!("{head}\\begin{{document}}\n{inputs}\\end{{document}}\n"));
        lab.ok(&format!(
            "{} -interaction=batchmode -halt-on-error -draftmode paper.tex",
            latex.display()
        ));
        let faults = lab.ok("grep -a -A1 -E 'Overfull|Float too large' paper.log || true");
        assert!(faults.is_empty(), "at {size} points:\n{faults}");
    }
}
