//! What a make takes from the last run.

use serde_json::{Value, json};

use crate::support::{Lab, has};

const QUEUE: &str = "id,labels\nECLI:NL:XXX:2020:1,Pachtrecht\n";

/// `t.csv` has its usual labels and others in `Temas`, and `rv` corrects one row.
fn with_two_label_columns() -> Lab {
    let lab = Lab::new();
    let row = |id: usize| format!("{id},woord{0} term{0} nummer{id},Fout,Tema{0}\n", id % 2);
    lab.write("t.csv", format!("id,text,labels,Temas\n{}", (0..40).map(row).collect::<String>()));
    lab.write("rv/01.csv", "id,labels\n1,Tema0\n");
    lab.write("new.txt", "woord1 term1");
    lab
}

/// Runs a make, and returns the corpus of the folder that it names last.
fn corpus_after(lab: &Lab, make: &str, folder: &str) -> String {
    lab.ok(&format!("{make} >&2; lexcat export {folder}/corpus.bin"))
}

/// What `make -n -B` would run.
fn commands(lab: &Lab, arguments: &str) -> String {
    lab.ok(&format!("make -n -B {arguments}"))
}

#[test]
fn a_report_is_on_the_recipe_of_the_model() {
    let lab = Lab::new();
    let scores = |make: &str| -> Value { lab.json(&format!("{make} >&2; cat p/report.json")) };
    let train = "make CORPUS=data/rechtspraak OUT=p RECIPE=tfidf-svm";
    lab.ok(&format!("{train} NEW=data/new predict"));
    lab.says("make OUT=p report", &["using RECIPE=tfidf-svm"]);
    let plain = scores("true");
    assert_eq!(plain["runs"][0]["calibration_error"], json!(null));

    assert!(scores("make CORPUS=data/rechtspraak OUT=p") != plain);
    assert!(scores(&format!("{train} train >&2; make OUT=p report")) == plain);
}

#[test]
fn a_make_continues_the_last_run_key_by_key() {
    let lab = with_two_label_columns();
    lab.ok("make CORPUS=t.csv OUT=s SET='ingest.label_field=Temas train.c=3' train");
    for make in
        ["CORRECTIONS=rv train", "NEW=new.txt SET=train.max_labels=0 review", "CORPUS=t.csv"]
    {
        lab.says(&format!("make OUT=s {make}"), &["using SET='ingest.label_field=Temas train.c=3"]);
        assert!(!corpus_after(&lab, "true", "s").contains("Fout"), "{make}");
    }
    let changed = commands(&lab, "OUT=s SET=train.c=4 train");
    has(&changed, &["ingest.label_field=Temas", "train.max_labels=0", "train.c=4"]);
    assert!(!changed.contains("train.c=3"));

    let study = commands(&lab, "OUT=s study-intro");
    assert!(study.contains("ingest.label_field=Temas") && !study.contains("train.c"));
    lab.ok("make OUT=s study-intro SET=validate.splits=2");
    has(&lab.ok("make OUT=s"), &["Nothing to be done"]);

    assert!(corpus_after(&lab, "make OUT=s SET=none ingest", "s").contains("Fout"));
    assert!(!commands(&lab, "OUT=s train").contains("--set"));
}

#[test]
fn a_make_that_names_its_corpus_starts_afresh_and_names_what_it_drops() {
    let lab = with_two_label_columns();
    lab.ok("make CORPUS=t.csv OUT=s RECIPE=tfidf-svm SET='train.c=3 train.seed=1' ingest");
    let dropped = "drops RECIPE=tfidf-svm SET='train.c=3' of the last run in s";
    lab.says("make CORPUS=t.csv OUT=s SET=train.seed=2 ingest", &[dropped]);
    has(&commands(&lab, "OUT=s ingest"), &["--recipe recipe.toml --set train.seed=2 -o"]);
}

#[test]
fn what_was_typed_goes_before_the_makefile() {
    let lab = with_two_label_columns();
    let top = "CORPUS = t.csv\nRECIPE = default\nSET = ingest.label_field=Temas\n";
    lab.write("Makefile", format!("{top}{}", lab.text("Makefile")));
    lab.ok("make OUT=s ingest; sed -i 's/= default/= intro-weighted/' Makefile");
    has(&commands(&lab, "OUT=s ingest"), &["--recipe intro-weighted"]);
    lab.ok("make OUT=s RECIPE=tfidf-svm SET=train.c=3 ingest");
    has(&commands(&lab, "OUT=s report"), &["--recipe tfidf-svm", "=Temas", "train.c=3"]);
}

#[test]
fn a_corpus_keeps_its_corrections_however_it_is_spelt() {
    let lab = Lab::new();
    lab.write("rv/01.csv", QUEUE);
    lab.ok(
        "make CORPUS=data/rechtspraak CORRECTIONS=rv OUT=run ingest; ln -s data/rechtspraak link",
    );
    lab.ok("make CORPUS=data/rechtspraak CORRECTIONS=rv ingest");
    for corpus in ["./data/rechtspraak/", "$PWD/data/rechtspraak", "rv/../link"] {
        for out in ["OUT=run", ""] {
            lab.says(&format!("make CORPUS={corpus} {out} ingest"), &["using CORRECTIONS=rv"]);
        }
    }
    assert_eq!(lab.ok("ls out").lines().count(), 1);

    let other = "make CORPUS=data/rechtspraak RECIPE=default ingest";
    lab.says(other, &["using CORRECTIONS=rv, as the last run in out/rechtspraak-"]);
    assert!(corpus_after(&lab, "true", "out/*-default").contains("Pachtrecht"));
    for make in [format!("{other} CORRECTIONS=none"), other.into(), other.into()] {
        assert!(!corpus_after(&lab, &make, "out/*-default").contains("Pachtrecht"));
    }
    assert!(!commands(&lab, "CORPUS=data/pagod ingest").contains("--corrections"));
}

#[test]
fn a_queue_that_was_learned_may_be_renamed_or_edited_but_not_lost() {
    let lab = Lab::new();
    lab.write("rv/01.csv", QUEUE);
    lab.ok("make CORPUS=data/rechtspraak CORRECTIONS=rv OUT=run ingest");
    lab.ok("sed -i s/Pacht/Zee/ rv/01.csv; make OUT=run ingest");
    lab.ok("sed 's/,/;/; s/Zee/Pacht/' rv/01.csv > rv/jan.csv; rm rv/01.csv; make OUT=run ingest");

    lab.ok("mv rv/jan.csv away.csv");
    lab.write("rv/feb.csv", "id,labels\nECLI:NL:XXX:2019:20,Luchtrecht\n");
    let gone = "has learned the queue rv/jan.csv, which is gone";
    lab.refuses("make OUT=run", &[gone, "CORRECTIONS=none and then with CORRECTIONS=rv"]);
    lab.refuses("mv rv moved; make OUT=run CORRECTIONS=moved", &[gone]);
    let advised = "make OUT=run ingest CORRECTIONS=none >&2; make OUT=run ingest CORRECTIONS=moved";
    let corpus = corpus_after(&lab, advised, "run");
    assert!(corpus.contains("Luchtrecht") && !corpus.contains("Pachtrecht"));
}

#[test]
fn a_remembered_setting_that_has_become_idle_stops_nothing() {
    let lab = Lab::new();
    lab.ok("make OUT=run SET='validate.scheme=repeated validate.test_share=0.2' ingest");
    lab.ok("make OUT=run SET=validate.scheme=k-fold ingest");
    lab.ok("make OUT=run TEST=data/pagod RECIPE=tfidf-svm");
    lab.says("make OUT=run report", &["using TEST=data/pagod"]);
}
