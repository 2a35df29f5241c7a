//! The monthly round: from `make review` to a model that has learned the saved queue.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::support::{Lab, faint_synthetic, has, jsonl, synthetic};

type Row = BTreeMap<String, String>;

fn rows(lab: &Lab, queue: &str) -> Vec<Row> {
    csv::Reader::from_path(lab.path(queue)).unwrap().deserialize().map(Result::unwrap).collect()
}

/// Saves the rows as checked, each with the labels that `judge` gives it.
fn save(lab: &Lab, name: &str, rows: &[Row], judge: impl Fn(&Row) -> String) {
    let mut table = csv::Writer::from_writer(Vec::new());
    table.write_record(rows[0].keys()).unwrap();
    for row in rows {
        let mut checked = row.clone();
        checked.extend([("labels".into(), judge(row)), ("checked".into(), "x".into())]);
        table.write_record(checked.values()).unwrap();
    }
    lab.write(name, table.into_inner().unwrap());
}

fn true_labels(documents: &[Value]) -> impl Fn(&Row) -> String {
    |row| documents.iter().find(|it| it["id"] == row["id"]).unwrap()["labels"].to_string()
}

fn reviewed(archive: Vec<Value>, new: &[Value]) -> Lab {
    let lab = Lab::empty();
    lab.write("archive.jsonl", jsonl(archive));
    lab.write("new.jsonl", jsonl(new.to_vec()));
    lab.ok("lexcat init .; make review CORPUS=archive.jsonl NEW=new.jsonl OUT=run");
    lab
}

#[test]
fn a_queue_in_the_corrections_is_learned_without_its_documents() {
    let mut new = synthetic(20, 3, 2);
    new[0]["text"] = "te lang voor een cel ".repeat(2000).into();
    new[0]["court"] = "Hof".into();
    let lab = reviewed(synthetic(200, 3, 1), &new);
    let mut queue = rows(&lab, "run/review.csv");
    queue.retain(|row| ["d2-0", "d2-1"].contains(&row["id"].as_str()));
    save(&lab, "corrections/2024-01.csv", &queue, |_| "Nieuw".into());
    lab.ok("rm new.jsonl; cp run/model.bin first.bin");

    let told =
        ["2 added, 0 relabelled", "Nieuw: from 0 to 2 documents", "On the same 200 held-out"];
    has(&lab.ok("make OUT=run"), &told);
    has(&lab.text("run/changes.txt"), &told);
    lab.same("run/previous-model.bin", "first.bin");
    let corpus = lab.lines("lexcat export run/corpus.bin");
    let long = corpus.iter().find(|document| document["id"] == "d2-0").unwrap();
    assert_eq!(corpus.len(), 202);
    assert_eq!(
        [&long["text"], &long["date"], &long["group"]],
        [&new[0]["text"], &new[0]["date"], &new[0]["court"]]
    );

    has(&lab.ok("make OUT=run"), &["Nothing to be done"]);
    lab.ok("make -B OUT=run; make OUT=run verify");
    lab.same("run/previous-model.bin", "first.bin");
    // The documents outlast the run's folder.
    lab.ok("cp run/model.bin second.bin; make OUT=run clean; make train CORPUS=archive.jsonl OUT=other");
    lab.same("other/model.bin", "second.bin");
    assert!(!lab.path("run").exists());
}

#[test]
fn another_corpus_does_not_pick_up_the_queue() {
    let new = synthetic(10, 3, 2);
    let lab = reviewed(synthetic(100, 3, 1), &new);
    save(&lab, "corrections/a.csv", &rows(&lab, "run/review.csv"), true_labels(&new));
    lab.write("other.jsonl", jsonl(synthetic(100, 2, 3)));
    lab.refuses(
        "make ingest CORPUS=other.jsonl",
        &["corrections/a.csv was made for another corpus"],
    );
    lab.says("make ingest CORPUS=other.jsonl CORRECTIONS=none", &["kept 100 documents"]);
    lab.says("make ingest CORPUS=other.jsonl CORRECTIONS=corrections", &["kept 110 documents"]);
    lab.ok("make ingest CORPUS=other.jsonl");
}

#[test]
fn a_clearly_worse_model_does_not_replace_the_old_one_unasked() {
    let new = synthetic(400, 3, 2);
    let lab = reviewed(synthetic(150, 3, 1), &new);
    lab.ok("cp run/model.bin first.bin");
    let shifted = |row: &Row| {
        true_labels(&new)(row).replace("L0", "L3").replace("L1", "L0").replace("L3", "L1")
    };
    let queue = rows(&lab, "run/review.csv");
    save(&lab, "corrections/shifted.csv", &queue, shifted);
    for _ in 0..2 {
        lab.refuses("make OUT=run", &["run/model.bin stays as it was", "REPLACE=1"]);
        lab.same("run/model.bin", "first.bin");
    }
    has(&lab.ok("! make train OUT=run"), &["400 added", "clearly worse"]);
    assert!(!lab.path("run/changes.txt").exists());

    lab.ok("rm corrections/shifted.csv; make OUT=run");
    lab.same("run/model.bin", "first.bin");
    save(&lab, "corrections/shifted.csv", &queue, shifted);
    lab.ok("make OUT=run REPLACE=1");
    lab.same("run/previous-model.bin", "first.bin");
    assert!(lab.bytes("run/model.bin") != lab.bytes("first.bin"));
    has(&lab.ok("make OUT=run"), &["Nothing to be done"]);
}

#[test]
fn the_doubtful_come_first_with_spot_checks_that_show_whether_the_promise_held() {
    let mut new = synthetic(300, 3, 2);
    new.extend(faint_synthetic(100, 3, 3));
    let lab = reviewed(synthetic(400, 3, 1), &new);
    let queue = rows(&lab, "run/review.csv");
    let needs_review = queue.iter().take_while(|row| row["status"] == "review").count();
    assert!(
        queue.len() == 400 && queue[needs_review..].iter().all(|row| row["status"] == "accepted")
    );
    assert!(queue[..4].iter().all(|row| row["id"].starts_with("d3-")));

    let mut drawn = queue.clone();
    drawn.retain(|row| row["spot_check"] == "0.9");
    assert!((15..=20).contains(&drawn.len()) && drawn.contains(&queue[4]));
    assert!(drawn.iter().all(|row| !row["accepted"].is_empty()));
    save(&lab, "corrections/a.csv", &drawn, true_labels(&new));
    lab.says(
        "make ingest OUT=run",
        &["corrections/a.csv: in ", "the promised precision of 0.9 held"],
    );
    save(&lab, "corrections/a.csv", &drawn, |_| "Anders".into());
    lab.says(
        "make ingest OUT=run",
        &["warning: corrections/a.csv", "spot checks, 0 of ", "did not hold"],
    );
    assert_eq!(
        lab.json("lexcat inspect run/corpus.bin --json")["spot_checks"]["a.csv"]["checked"],
        drawn.len()
    );

    lab.ok("for i in 1 2; do lexcat-ingest archive.jsonl --corrections corrections --queued queued --shard $i/2 -o $i.bin; done
        lexcat merge 1.bin 2.bin -o merged.bin");
    lab.same("merged.bin", "run/corpus.bin");
    lab.ok("lexcat-predict --model run/model.bin new.jsonl --explain --precision 0.9 --threads 1 --page p.html -o q.csv");
    lab.same("q.csv", "run/review.csv");
    lab.same("p.html", "run/review.html");
}

#[test]
fn all_likely_mistakes_make_a_queue_that_mends_the_archive() {
    let right = synthetic(1500, 3, 1);
    let mut archive = right.clone();
    for document in archive.iter_mut().step_by(18) {
        document["labels"] = json!(["L1"]);
    }
    let lab = Lab::empty();
    lab.write("archive.jsonl", jsonl(archive.clone()));
    lab.ok("lexcat init .; make mistakes CORPUS=archive.jsonl OUT=run");
    let queue = rows(&lab, "run/mistakes.csv");
    let wrong = archive.iter().step_by(18).count();
    assert_eq!(queue[0]["advice"], "add L0; remove L1");
    for row in &queue[..wrong - 5] {
        assert!(row["labels"] == "L1" && row["advice"].starts_with("add L0"), "{row:?}");
    }
    let doubted_though_right = queue.len() - wrong;
    assert!(doubted_though_right < archive.len() / 30, "{doubted_though_right}");
    assert!(lab.path("run/mistakes.html").exists());

    // Left alone, it changes nothing.
    lab.says("cp run/mistakes.csv corrections/; make ingest OUT=run", &["learned 0 rows"]);
    save(&lab, "corrections/mistakes.csv", &queue, true_labels(&right));
    has(&lab.ok("make train OUT=run"), &[&format!("0 added, {wrong} relabelled, 0 removed")]);
    lab.write("other.jsonl", jsonl(synthetic(20, 3, 2)));
    lab.fails("lexcat-ingest other.jsonl -o other.bin; lexcat mistakes run/heldout.bin --corpus other.bin", &["is not about the documents of other.bin"]);
}

#[test]
fn reviews_that_disagree_are_named() {
    let lab = reviewed(synthetic(100, 3, 1), &synthetic(4, 3, 2));
    let queue = rows(&lab, "run/review.csv");
    save(&lab, "corrections/a.csv", &queue, |_| "L0".into());
    save(&lab, "corrections/b.csv", &queue[..2], |_| "L1".into());
    let told = "corrections/a.csv and corrections/b.csv disagree on 2 documents";
    lab.says("make ingest OUT=run", &[told]);
}

#[test]
fn the_final_list_has_the_reviewers_labels_and_else_the_models() {
    let lab = Lab::new();
    let archive = lab.text("data/archive/rulings.csv").replacen("Tekst", "De hele zaak", 1);
    lab.write("archive.csv", archive);
    let settings = "CORPUS=archive.csv VOCABULARY=data/archive/thesaurus.csv SET='ingest.text_field=De hele zaak train.c=1'";
    lab.ok(&format!("make OUT=run {settings} NEW=data/archive/2024-01 PRECISION=0.8 review"));
    let queue = rows(&lab, "run/review.csv");
    save(&lab, "corrections/01.csv", &queue[..1], |_| "huur; Strafrecht".into());
    let list = "lexcat labels run/review.csv --corpus run/corpus.bin -o labels.csv";
    lab.says(list, &["still wait for review"]);

    lab.ok(&format!("make OUT=run; {list}"));
    let listed = rows(&lab, "labels.csv");
    let cells = |row: &Row| ["id", "labels", "label_ids", "status"].map(|name| row[name].clone());
    assert_eq!(cells(&listed[0]), [&queue[0]["id"], "Huurrecht; Strafrecht", "23; 3", "reviewed"]);
    assert_eq!((listed.len(), cells(&listed[5])), (6, cells(&queue[5])));
    save(&lab, "corrections/02.csv", &queue[1..2], |_| "Strafrech".into());
    lab.says(
        &format!("make OUT=run; {list}"),
        &["1 documents have a label that the vocabulary lacks"],
    );
    assert_eq!(rows(&lab, "labels.csv")[1]["status"], "unknown label");
    lab.fails("lexcat labels archive.csv --corpus run/corpus.bin", &["not a review queue"]);

    has(&lab.ok("make OUT=run NEW=data/archive/2024-02 review"), &["--precision 0.8"]);
}

#[test]
fn documents_without_a_source_are_counted_where_sources_matter() {
    let mut archive = synthetic(200, 3, 1);
    for (document, court) in archive.iter_mut().zip(["Hof", "Raad"].iter().cycle()) {
        document["court"] = json!(court);
    }
    let lab = reviewed(archive, &synthetic(7, 3, 2));
    let predict = "lexcat-predict --model run/model.bin new.jsonl --precision 0.9";
    lab.says(predict, &["7 documents do not name their source"]);
}
