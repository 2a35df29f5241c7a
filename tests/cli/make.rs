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
    let foretold = stages("-n");
    let run = stages("");
    assert_eq!(foretold, run, "{arguments}");
    run
}

#[test]
fn only_stale_work_reruns() {
    let lab = Lab::new();
    lab.ok("cp -r data/rechtspraak mine; echo de > stop.txt");
    let everything = "ingest vectorize train validate evaluate";
    let from_counts = "vectorize train validate evaluate";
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
    let script = "make OUT=\"$NAME out\"; test -e \"$NAME out/model.bin\"; test ! -e hit";
    assert!(lab.command(script).env("NAME", name).output().unwrap().status.success());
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
    lab.refuses("make review OUT=run PRECISION=0.9", &["was edited"]);
    lab.ok("make review OUT=run PRECISION=0.95; make clean OUT=run");
    assert!(lab.text("run/review.csv").ends_with("edit\n"));
}

#[test]
fn file_times_play_no_part_between_stages() {
    let lab = Lab::new();
    lab.ok("cp -r data/rechtspraak mine; make CORPUS=mine OUT=run");
    lab.ok("touch -t 209901010000 run/corpus.bin; touch -t 199901010000 run/model.bin");
    assert_eq!(reruns(&lab, ""), "");
    lab.ok("make vectorize CORPUS=mine OUT=run SET=vectorize.form=stem; touch -t 200001010000 run/* run/.lexcat/*");
    assert_eq!(reruns(&lab, "SET=vectorize.form=stem"), "train validate evaluate");
    lab.ok("lexcat-train run/counts.bin --set train.c=9 -o run/model.bin");
    assert_eq!(reruns(&lab, "SET=vectorize.form=stem"), "train");

    // Files that were only touched give the same corpus, and there it ends.
    let output = lab
        .ok("touch mine/*; make CORPUS=mine OUT=run SET=vectorize.form=stem; make verify OUT=run");
    assert!(output.contains("lexcat-ingest") && !output.contains("lexcat-vectorize"));
}

#[test]
fn another_build_or_tagger_makes_its_stages_stale() {
    let lab = Lab::new();
    lab.ok("cp -r data/rechtspraak mine; mkdir bin; cp $(dirname $(which lexcat))/lexcat* bin 2>/dev/null || :; make CORPUS=mine OUT=run");
    let stale = |settings: &str| {
        lab.ok(&format!(
            "make -n CORPUS=mine OUT=run BIN=bin/ {settings} | grep -o '^bin/lexcat-[a-z]*' | xargs"
        ))
    };
    assert_eq!(stale(""), "\n");
    lab.ok("echo >> bin/lexcat-train");
    assert_eq!(stale(""), "bin/lexcat-train bin/lexcat-train bin/lexcat-evaluate\n");

    lab.write("tag.sh", crate::annotate::TAGGER);
    lab.ok("make annotate CORPUS=mine OUT=run TAGGER='sh tag.sh'");
    assert_eq!(stale("annotate TAGGER='sh tag.sh'"), "\n");
    lab.ok("echo '# version 2' >> tag.sh");
    assert_eq!(stale("annotate TAGGER='sh tag.sh'"), "bin/lexcat-annotate\n");
}

#[test]
fn a_run_inside_its_corpus_is_not_ingested() {
    let lab = Lab::new();
    lab.write("tag.sh", crate::annotate::TAGGER);
    let clean = lab.ingested("data/rechtspraak");
    lab.ok("cp -r data/rechtspraak mine; mkdir mine/run; echo note > mine/run/note.txt");
    lab.says("make CORPUS=mine OUT=mine/run ingest", &["passed over mine/run", "note.txt"]);
    lab.ok("make -q CORPUS=mine OUT=mine/run ingest");
    for out in ["mine/run", "mine", "mine/run"] {
        let make = format!(
            "make CORPUS=mine OUT={out} NEW=data/new TAGGER='sh tag.sh' SET='ingest.strict=true validate.splits=2' all review study-intro"
        );
        has(&lab.ok(&format!("{make}; {make}; make verify OUT={out}")), &["Nothing to be done"]);
        let facts = lab.json(&format!("lexcat inspect {out}/corpus.bin --json"));
        assert!(facts["documents"] == clean.len() && facts["labels"] == 8, "{facts}");
    }
}

#[test]
fn a_folder_takes_one_make_at_a_time() {
    let lab = Lab::new();
    lab.write(
        "tag.sh",
        format!(": > waiting; until test -e go; do sleep 0.05; done\n{}", crate::annotate::TAGGER),
    );
    let mut first =
        lab.command("make annotate OUT=run TAGGER='sh tag.sh' >/dev/null 2>&1").spawn().unwrap();
    lab.ok("until test -e waiting; do sleep 0.05; done");
    let others = ["make CORPUS=data/pagod OUT=run", "make clean OUT=run"]
        .map(|make| lab.command(make).output().unwrap());
    lab.write("go", "");
    assert!(first.wait().unwrap().success());
    for other in others {
        has(&String::from_utf8_lossy(&other.stderr), &["another make is using run"]);
    }
    assert_eq!(lab.json("lexcat inspect run/corpus.bin --json")["language"], "nl");
    lab.ok("make CORPUS=data/pagod OUT=run");
}

#[test]
fn a_users_files_in_the_folder_stop_the_run_before_it_starts() {
    let lab = Lab::new();
    for name in ["report.txt", "report.html", "manifest.json", "model.bin", "predictions.jsonl"] {
        lab.write(&format!("mine/{name}"), "my own");
        lab.refuses("make OUT=mine", &[&format!("mine/{name}"), "choose another OUT"]);
        assert_eq!(
            lab.ok("make clean OUT=mine; ls -A mine; cat mine/*; rm -r mine"),
            format!("{name}\nmy own")
        );
    }
    lab.ok("make OUT=mine; echo note >> mine/report.txt; echo note >> mine/tables/03-ranking.csv; echo mine > mine/model.bin; make clean OUT=mine");
    assert_eq!(
        lab.ok("find mine -type f ! -name .lexcat-files | sort | xargs"),
        "mine/model.bin mine/report.txt mine/tables/03-ranking.csv\n"
    );
}

#[test]
fn no_forgotten_setting_undoes_work() {
    let lab = Lab::new();
    lab.write("january.csv", "id,labels\nECLI:NL:XXX:2020:1,Pachtrecht\n");
    lab.write("february.csv", "id,labels\nECLI:NL:XXX:2020:1,Zeerecht\n");
    lab.ok("cp -r data/rechtspraak mine; rm mine/*_2.xml");
    lab.ok("make CORPUS=mine CORRECTIONS=january.csv SET=train.c=3 OUT=run; cp run/model.bin corrected.bin");
    for make in
        ["review NEW=data/new", "predict CORPUS=mine NEW=data/new", "report", "SET=train.c=3"]
    {
        lab.says(&format!("make {make} OUT=run"), &["using CORRECTIONS=january.csv"]);
        lab.same("corrected.bin", "run/model.bin");
    }
    lab.refuses("make OUT=run CORRECTIONS=february.csv", &["leaves those out"]);
    lab.refuses("make OUT=run CORPUS=data/pagod", &["another corpus", "CORRECTIONS=none"]);
    lab.refuses(
        "mkdir all; mv january.csv february.csv all; make OUT=run",
        &["january.csv, which is gone"],
    );
    let knows_correction = |make: &str| {
        lab.ok(&format!("{make} OUT=run >&2; lexcat export run/corpus.bin")).contains("Pachtrecht")
    };
    assert!(knows_correction("make ingest CORRECTIONS=all"));
    assert!(!knows_correction("make ingest CORRECTIONS=none"));
    assert!(!knows_correction("make ingest"));
}

#[test]
fn a_setting_that_would_do_nothing_is_an_error() {
    let lab = Lab::new();
    let cases = [
        ("study-intro NEW=data/new", "does not use NEW"),
        ("study-intro RECIPE=nouns", "does not use RECIPE"),
        ("study-intro STUDY=recipe.toml", "does not use STUDY"),
        ("train TEST=data/new", "does not use TEST"),
        ("evaluate NEW=data/new", "does not use NEW"),
        ("predict PRECISION=0.8", "does not use PRECISION"),
        ("CORPUS=data/pagod PREDICT=--explain", "does not use PREDICT"),
        ("train TAGGER=spacy", "does not use TAGGER"),
        ("annotate TAGGER=spacy LEARN_FROM=frog", "does not use TAGGER"),
        ("CACHE=elsewhere", "does not use CACHE"),
        ("SHARDS=8", "does not use SHARDS"),
        ("SCALE=1", "does not use SCALE"),
        ("TEST=data/pagod SET=validate.splits=3", "does not use validate.splits"),
        ("SET=train.precision=0.8", "it is for train.aim=precision"),
        ("SET=validate.test_share=0.2", "k-fold takes validate.splits"),
        ("review SET=evaluate.precision=0.8", "give PRECISION"),
        ("corpus=data/pagod", "did you mean CORPUS"),
    ];
    for (arguments, complaint) in cases {
        lab.refuses(&format!("make {arguments}"), &[complaint]);
    }
    assert!(!lab.path("out").exists());
    lab.ok("TEST=1 TIME=2 RECIPE=nouns make study-intro SET=validate.splits=2");
    lab.ok("make study-intro SET='validate.splits=2 validate.test_share=0.4'");
    lab.write("summaries.toml", "set.ingest.text = \"summary\"\n[factors.all]\nall = {}\n");
    lab.refuses("make study STUDY=summaries.toml", &["asks for ingest.text"]);
}

#[test]
fn a_folder_of_the_first_release_is_upgraded_with_its_corrections() {
    let lab = Lab::empty();
    lab.ok("tar xzf $CHECKOUT/tests/stored/1/work.tar.gz; echo '# mine' >> recipe.toml; cp Makefile before");
    lab.refuses("make CORPUS=rulings.csv OUT=run", &["lexcat init . --upgrade"]);
    lab.ok("lexcat init . --upgrade; make CORPUS=rulings.csv NEW=new.txt OUT=run");
    lab.same("before", "Makefile.old");
    has(&lab.text("run/report.txt"), &["pacht"]);
    assert!(lab.text("recipe.toml").ends_with("# mine\n"));
    lab.ok("make clean OUT=run; test ! -e run");
}

#[test]
fn an_upgrade_carries_settings_over_and_names_other_changes() {
    let lab = Lab::empty();
    lab.ok("tar xzf $CHECKOUT/tests/stored/1/work.tar.gz");
    let top = "CORPUS = rulings.csv\nifdef FAST\nRECIPE = tfidf-svm\nendif\n";
    lab.write("Makefile", format!("{top}{}OUT := mine\nbackup:\n", lab.text("Makefile")));
    let messages = lab.ok("lexcat init . --upgrade 2>&1");
    has(&messages, &["Makefile.old:3 is not carried over: RECIPE", "not carried over: backup:"]);
    assert_eq!(messages.matches("not carried over").count(), 3);
    lab.ok("lexcat init . --upgrade; grep -q backup Makefile.old");
    has(&lab.ok("make -n ingest"), &["rulings.csv --recipe recipe.toml -o mine/corpus.bin"]);
}

#[test]
fn clean_removes_only_what_make_recorded() {
    let lab = Lab::new();
    lab.ok("make OUT=run; lexcat-train run/counts.bin --set train.c=9 -o run/model.bin");
    lab.says("make clean OUT=run", &["kept run/model.bin"]);
    assert_eq!(lab.ok("ls -A run"), "model.bin\n");

    let first_release = Lab::empty();
    first_release.ok("tar xzf $CHECKOUT/tests/stored/1/work.tar.gz; lexcat init . --upgrade");
    first_release.ok("make clean OUT=run; test ! -e run");
}

#[test]
fn other_documents_may_not_lie_in_the_corpus() {
    let lab = Lab::new();
    lab.ok("cp -r data/rechtspraak mine; cp -r data/new mine/new; ln -s ../data/pagod mine/link");
    let cases = [
        "NEW=mine/new review",
        "NEW=mine/link predict",
        "TEST=$PWD/mine/new",
        "TEST=mine",
        "CORRECTIONS=./mine/new/",
    ];
    for arguments in cases {
        lab.refuses(&format!("make CORPUS=mine {arguments}"), &["lies in CORPUS=mine"]);
    }
    lab.ok("make -n CORPUS=mine NEW=./mine TEST=mine/../data/pagod");
}

#[test]
fn an_old_queue_in_the_way_is_not_simply_sent_to_the_corrections() {
    let lab = Lab::new();
    lab.write("run/review.csv", "id,labels,text_digest,text\n1,A,x00,checked\n");
    lab.refuses("make review OUT=run", &["every row of it would be learned", "delete it"]);
    lab.write("run/review.csv", "\"id\";\"labels\";\"checked\"\r\n1;A;x\r\n");
    lab.refuses("make review OUT=run", &["move it into the folder corrections"]);
}

#[test]
fn a_program_refuses_a_typed_setting_that_would_do_nothing() {
    let lab = Lab::new();
    lab.write("idle.toml", "[train]\nprecision = 0.8\n[validate]\ntest_share = 0.2\n");
    lab.train("data/rechtspraak", "--recipe idle.toml");
    let predict = "lexcat-predict --model model.bin data/new";
    lab.ok(&format!("{predict} --recipe idle.toml"));
    let train = "lexcat-train counts.bin --validate -o out.bin";
    let cases = [
        (train, "--set train.precision=0.8", "train.aim=precision"),
        (train, "--set validate.test_share=0.2", "k-fold"),
        (train, "--set validate.scheme=by-date --set validate.splits=3", "one split"),
        (predict, "--set train.max_labels=0", "the model fixes"),
        (predict, "--set vectorize.form=stem", "the model fixes"),
        (predict, "--set evaluate.precision=0.8", "--precision"),
        (predict, "--label-field foo", "reads no labels"),
    ];
    for (command, options, complaint) in cases {
        lab.refuses(&format!("{command} {options}"), &[complaint]);
    }
}
