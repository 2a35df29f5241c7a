//! Studies: their conditions, saved results, shards and reports.

use crate::support::{Lab, has, number};

const MINE: &str = r#"
base = "tfidf-svm"
set.validate.splits = 3
[factors.form]
words = {}
stems = { vectorize.form = "stem" }
[factors.threshold]
all = {}
none = { train.threshold = 100000 }
"#;

#[test]
fn a_study_resumes_shards_and_equals_single_runs() {
    let lab = Lab::new();
    lab.write("mine.toml", MINE);
    lab.ok("lexcat-ingest data/rechtspraak -o corpus.bin");
    lab.says("lexcat study mine.toml corpus.bin -o whole", &["12 results to train, 0 saved"]);
    has(&lab.text("whole/report.txt"), &["2 conditions keep no feature", "no feature"]);
    lab.ok("lexcat study mine.toml corpus.bin --shard 2/2 -o parts");
    lab.fails(
        "lexcat study mine.toml corpus.bin --report-only -o parts",
        &["split 1 of the condition words.all is missing"],
    );
    lab.ok("lexcat study mine.toml corpus.bin --shard 1/2 -o parts; lexcat study mine.toml corpus.bin --report-only -o parts; diff -r whole parts");

    lab.write("mine.toml", format!("{MINE}some = {{ train.threshold = 5 }}\n"));
    lab.says("lexcat study mine.toml corpus.bin -o whole", &["6 results to train, 12 saved"]);
    let recipe = "--recipe tfidf-svm --set validate.splits=3 --set vectorize.form=stem --set train.threshold=5";
    let alone = lab.json(&format!("lexcat-vectorize corpus.bin {recipe} -o counts.bin; lexcat-train counts.bin --validate {recipe} -o h.bin; lexcat-evaluate h.bin --json"));
    let in_study = &lab.json("cat whole/report.json")["runs"][5];
    assert_eq!(
        (in_study["name"].as_str(), &in_study["splits"]),
        (Some("stems.some"), &alone["runs"][0]["splits"])
    );

    for (setting, complaint) in
        [("ingest.text = \"summary\"", "one corpus"), ("validate.seed = 1", "cannot be paired")]
    {
        lab.write("mine.toml", format!("{MINE}odd = {{ {setting} }}\n"));
        lab.fails("lexcat study mine.toml corpus.bin -o whole", &["words.odd", complaint]);
    }
    lab.write("mine.toml", MINE.replace("vectorize.form", "vectorize.from"));
    lab.fails("lexcat study mine.toml corpus.bin -o whole", &["mine.toml:6", "vectorize.form"]);
}

#[test]
fn both_papers_studies_run_on_the_sample() {
    let lab = Lab::new();
    let text = lab.ok("make CORPUS=data/pagod OUT=pt study-linguistic");
    (1..=10).for_each(|table| has(&text, &[&format!("Table {table}: ")]));
    let runs = lab.json("cat pt/study-linguistic/report.json")["runs"].as_array().unwrap().clone();
    assert_eq!(runs.iter().filter(|run| run["experiment"] == "preprocessing").count(), 288);
    assert_eq!(runs.len(), 288 + 18);
    has(
        &lab.text("pt/study-linguistic/tables/09-table-8-parts-of-speech-on-words.tex"),
        &["\\toprule", "threshold used", "PRP"],
    );

    lab.ok("make OUT=nl study-intro study-intro-variants; make verify OUT=nl");
    let intro = lab.json("cat nl/study-intro/report.json");
    assert_eq!(intro["runs"][1]["splits"].as_array().unwrap().len(), 300);
    assert!((0.0..=1.0).contains(&number(&intro["comparisons"][0]["wilcoxon_p"])));
    has(
        &lab.text("nl/study-intro-variants/report.txt"),
        &[
            "45 of 60 labelled documents (75%) have marked sections",
            "word_POS",
            "bigrams.bm25",
            "beslissing",
        ],
    );
    lab.says(
        "make CORPUS=data/pagod OUT=pt study-intro-variants SET=validate.splits=2",
        &["'sections' is refused"],
    );
    lab.fails(
        "lexcat-vectorize pt/corpus.bin --set vectorize.section_weights.beslissing=2 -o x",
        &["no document", "marked sections"],
    );
}

#[test]
fn thresholds_scale_on_request_and_fix_every_scorers_count() {
    let lab = Lab::new();
    lab.write("mine.toml", "base = \"tfidf-svm\"\ncorpus_words = 400000\nset.train.threshold = 1000\n[factors.scorer]\ntf = {}\nmi = { train.selection = \"mutual-information\" }\n");
    let features = |flag: &str| {
        let report = lab.json(&format!("lexcat-ingest data/rechtspraak -o c; lexcat study mine.toml c {flag} -o s >/dev/null; cat s/report.json"));
        [0, 1].map(|run| number(&report["runs"][run]["features"]))
    };
    assert_eq!(features(""), [0.0; 2]);
    let [by_frequency, by_information] = features("--scale-thresholds");
    assert!(by_frequency > 20.0 && by_frequency == by_information);
}
