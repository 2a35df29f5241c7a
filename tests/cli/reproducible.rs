//! The same input gives the same bytes.

use crate::support::{Lab, jsonl, need, synthetic};

const ARTIFACTS: [&str; 7] =
    ["corpus", "annotations", "counts", "model", "heldout", "report", "predictions"];

fn lab() -> Lab {
    let lab = Lab::new();
    lab.write("in/many.jsonl", jsonl(synthetic(3000, 40, 1)));
    lab.ok("cp data/rechtspraak/* in; echo '<cut' > in/cut.xml; lexcat-annotate --learn data/tagged/rechtspraak.conllu.gz -o tagger.bin");
    lab
}

const RECIPES: [(&str, &str); 2] = [
    ("default", "--set validate.splits=2"),
    (
        "selecting",
        "--recipe nouns --set train.selection=mutual-information --set train.threshold=3000 --set vectorize.word_ngrams=2",
    ),
];

/// Runs every stage under both recipes after `setup`, and compares what it gives with the run 0.
fn run_and_compare(lab: &Lab, run: usize, setup: &str, threads: usize) {
    for (name, recipe) in RECIPES {
        lab.ok(&format!(
            "{setup}; mkdir {name}{run}; cd {name}{run}; o='{recipe} --set annotate.language=nl --set vectorize.language=nl --threads {threads}'
            lexcat-ingest ../in $o -o corpus; lexcat-annotate corpus --learned ../tagger.bin $o -o annotations
            lexcat-vectorize corpus --annotations annotations $o -o counts; lexcat-train counts $o -o model
            lexcat-train counts --validate $o -o heldout; lexcat-evaluate heldout $o --html report
            lexcat-predict --model model ../data/new --top 3 --explain -o predictions"
        ));
        for artifact in ARTIFACTS {
            lab.same(&format!("{name}0/{artifact}"), &format!("{name}{run}/{artifact}"));
        }
    }
    lab.ok(&format!("{setup}; lexcat-annotate --learn data/tagged/rechtspraak.conllu.gz --threads {threads} -o again.bin"));
    lab.same("tagger.bin", "again.bin");
}

#[test]
fn whatever_the_threads_and_the_simd_level() {
    let lab = lab();
    let best = lexcat_svm::simd::available()[0].0;
    let levels = lexcat_svm::simd::available().into_iter().skip(1).map(|(level, _)| (level, 2));
    let runs = [(best, 1), (best, 2), (best, 7)].into_iter().chain(levels);
    for (run, (level, threads)) in runs.enumerate() {
        run_and_compare(&lab, run, &format!("export LEXCAT_SIMD={level}"), threads);
    }
}

/// `LEXCAT_ARM` is a folder of programs for aarch64, which qemu runs.
#[test]
fn neon_gives_the_same_bytes() {
    let Some(programs) = need("LEXCAT_ARM", "the run on Arm") else { return };
    let lab = lab();
    for stage in ["ingest", "annotate", "vectorize", "train", "evaluate", "predict"] {
        let emulated = format!("qemu-aarch64 '{}/lexcat-{stage}'", programs.display());
        lab.write(&format!("arm/lexcat-{stage}"), format!("#!/bin/sh\nexec {emulated} \"$@\"\n"));
    }
    run_and_compare(&lab, 0, "chmod +x arm/*", 2);
    run_and_compare(&lab, 1, "export PATH=$PWD/arm:$PATH LEXCAT_SIMD=neon", 2);
}

#[test]
fn merged_shards_are_the_unsharded_bytes() {
    let lab = lab();
    let stages = [
        ("corpus", "lexcat-ingest in"),
        ("annotations", "lexcat-annotate corpus --learned tagger.bin --set annotate.language=nl"),
        ("model", "lexcat-train counts"),
        ("heldout", "lexcat-train counts --validate --set validate.splits=2"),
    ];
    for (name, stage) in stages {
        lab.ok(&format!(
            "{stage} -o {name}; for i in 1 2 3; do {stage} --shard $i/3 -o {name}$i; done; lexcat merge {name}3 {name}1 {name}2 -o merged-{name}
            test -e counts || lexcat-vectorize corpus --recipe tfidf-svm -o counts"
        ));
        lab.same(name, &format!("merged-{name}"));
    }
    lab.fails("lexcat merge model1 model3 -o merged", &["shard 2/3 is missing"]);
    lab.fails(
        "cp model1 again; lexcat merge model1 model2 model3 again -o merged",
        &["shard 1/3 is repeated", "again"],
    );
    lab.fails("lexcat-train counts --shard 1/3 --set train.c=2 -o odd; lexcat merge odd model2 model3 -o merged", &["odd is a foreign shard"]);
    lab.fails("lexcat-predict --model model1 in", &["model1 holds a shard", "lexcat merge"]);
    lab.refuses("lexcat-train counts --shard 4/3 -o x", &["I/N"]);
}
