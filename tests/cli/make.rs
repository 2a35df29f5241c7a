//! What make reruns, and what it makes of users' paths.

use crate::support::{Lab, has};

/// The stages that a make runs, checked against what `make -n` foretold.
fn reruns(lab: &Lab, arguments: &str) -> String {
    let stages = |flags: &str| {
        let stage = |line: &str| {
            Some(
                if line.contains("--validate") {
                    "validate"
                } else {
                    line.strip_prefix("lexcat-")?.split(' ').next()?
                }
                .to_owned(),
            )
        };
        lab.ok(&format!("make {flags} CORPUS=mine OUT=run {arguments}"))
            .lines()
            .filter_map(stage)
            .collect::<Vec<_>>()
            .join(" ")
    };
    let (foretold, run) = (stages("-n"), stages(""));
    assert_eq!(foretold, run, "{arguments}");
    run
}

#[test]
fn only_stale_work_reruns() {
    let lab = Lab::new();
    lab.ok("cp -r data/rechtspraak mine; echo de > stop.txt");
    let (everything, from_counts) =
        ("ingest vectorize train validate evaluate", "vectorize train validate evaluate");
    assert_eq!(reruns(&lab, ""), everything);
    has(&lab.ok("make CORPUS=mine OUT=run; make -q CORPUS=mine OUT=run"), &["Nothing to be done"]);
    assert_eq!(reruns(&lab, "SET=train.c=2"), "train validate evaluate");
    lab.ok("printf 'base = \"default\"\n# a remark\n[train]\nc = 2.0\n' > recipe.toml");
    assert_eq!(reruns(&lab, "THREADS=1"), "");
    assert_eq!(reruns(&lab, "SET=validate.splits=3"), "validate evaluate");
    assert_eq!(reruns(&lab, "SET='validate.splits=3 evaluate.labels=all'"), "evaluate");
    assert_eq!(reruns(&lab, "SET=vectorize.stop_words=stop.txt"), from_counts);
    lab.ok("echo het >> stop.txt");
    assert_eq!(reruns(&lab, "SET=vectorize.stop_words=stop.txt"), from_counts);
    for change in [
        "cp -p data/new/*101.xml mine",
        "cp -p mine/*101.xml old; sed s/de/te/ old > mine/ECLI_NL_XXX_2024_101.xml; touch -r old mine/*101.xml",
        "rm mine/*101.xml",
    ] {
        lab.ok(change);
        assert_eq!(reruns(&lab, ""), everything, "{change}");
    }
    lab.ok("rm run/model.bin run/report.html");
    assert_eq!(reruns(&lab, ""), "train evaluate");
    assert_eq!(reruns(&lab, "TEST=data/pagod"), "ingest evaluate");
    assert_eq!(reruns(&lab, "NEW=data/new"), "predict evaluate");
    assert_eq!(reruns(&lab, "vectorize SET=vectorize.form=stem"), "vectorize");
}

#[test]
fn runs_live_side_by_side_and_clean_spares_the_rest() {
    let lab = Lab::new();
    lab.ok("make -j4; make CORPUS=data/pagod; make CORPUS=data/pagod RECIPE=nouns");
    assert_eq!(lab.ok("ls out/*/report.html").lines().count(), 3);
    lab.ok("mkdir -p run/tables; echo mine > run/notes.txt; echo mine > run/tables/01-mine.csv; echo mine > run/test.bin");
    lab.ok("make OUT=run all review study-intro SET=validate.splits=2; make clean OUT=run; make clean CORPUS=data/pagod");
    assert_eq!(
        lab.ok("find run -type f | sort"),
        "run/notes.txt\nrun/tables/01-mine.csv\nrun/test.bin\n"
    );
    assert_eq!(lab.ok("ls -d out/*").lines().count(), 2);
    has(&lab.ok("make help"), &["CORPUS=PATH", "study-intro"]);
}

#[test]
fn odd_paths_stay_text() {
    let lab = Lab::new();
    let name = "it's a \"$(shell touch hit)\" `touch hit` $x;#";
    std::fs::rename(lab.path("data/pagod"), lab.path(name)).unwrap();
    // The second make is a checkout's, which hands its goals on.
    lab.ok("mkdir -p crates pipelines target/release; cp Makefile pipelines/lexcat.mk; ln -s $(dirname $(which lexcat))/lexcat* target/release; touch Cargo.toml Cargo.lock target/release/.lexcat-built");
    for make in ["make", "CARGO_TARGET_DIR=target make -f $CHECKOUT/Makefile"] {
        let made = lab
            .command(&format!("{make} CORPUS=\"$NAME\" NEW=\"$NAME\"; test ! -e hit; rm -r out"))
            .env("NAME", name)
            .output()
            .unwrap();
        assert!(made.status.success(), "{}", String::from_utf8_lossy(&made.stderr));
    }
    for out in ["'two words'", "'a$b'", "\"it's\""] {
        lab.refuses(&format!("make OUT={out}"), &["choose another OUT"]);
    }
    lab.refuses("make CORPUS=missing", &["cannot open missing"]);
}

#[test]
fn a_manifest_names_the_first_stage_that_differs() {
    let lab = Lab::new();
    lab.ok("make OUT=run; make OUT=again THREADS=1; make OUT=other SET=train.c=3; make verify OUT=run; lexcat verify run --run again");
    lab.same("run/manifest.json", "again/manifest.json");
    has(
        &lab.text("run/manifest.json"),
        &[env!("CARGO_PKG_VERSION"), "\"seeds\"", "\"max_passes\""],
    );
    lab.fails("lexcat verify run --run other", &["first stage that differs is train"]);
    lab.fails(
        "echo >> run/counts.bin; lexcat verify run/manifest.json",
        &["first stage that differs is vectorize"],
    );
    lab.fails(
        "echo >> data/rechtspraak/ECLI_NL_XXX_2020_1.xml; lexcat verify run",
        &["is ingest: its input data/rechtspraak"],
    );
}

#[test]
fn an_edited_queue_is_not_overwritten() {
    let lab = Lab::new();
    lab.ok("make review OUT=run; make review OUT=run PRECISION=0.95; echo edit >> run/review.csv");
    lab.refuses("make review OUT=run", &["was edited"]);
    lab.ok("make clean OUT=run; test -e run/review.csv");
    lab.fails("echo '# mine' >> recipe.toml; lexcat init .", &["recipe.toml exists"]);
}
