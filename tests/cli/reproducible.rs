//! The same input gives the same bytes.

use crate::support::{Lab, jsonl, synthetic};

const ARTIFACTS: [&str; 6] = ["corpus", "annotations", "counts", "model", "heldout", "report"];

fn lab() -> Lab {
    let lab = Lab::new();
    lab.write("in/many.jsonl", jsonl(synthetic(3000, 40, 1)));
    lab.ok("cp data/rechtspraak/* in; echo '<cut' > in/cut.xml; lexcat-annotate --learn data/tagged/rechtspraak.conllu.gz -o tagger.bin");
    lab
}

#[test]
fn whatever_the_threads_and_the_simd_level() {
    let lab = lab();
    let best = lexcat_svm::simd::available()[0].0;
    let levels = lexcat_svm::simd::available().into_iter().skip(1).map(|(level, _)| (level, 2));
    let selecting = "--recipe nouns --set train.selection=mutual-information --set train.threshold=3000 --set vectorize.word_ngrams=2";
    for (number, (level, threads)) in
        [(best, 1), (best, 2), (best, 7)].into_iter().chain(levels).enumerate()
    {
        for (name, recipe) in [("default", "--set validate.splits=2"), ("selecting", selecting)] {
            lab.ok(&format!(
                "export LEXCAT_SIMD={level}; mkdir {name}{number}; cd {name}{number}; o='{recipe} --set annotate.language=nl --set vectorize.language=nl --threads {threads}'
                lexcat-ingest ../in $o -o corpus; lexcat-annotate corpus --learned ../tagger.bin $o -o annotations
                lexcat-vectorize corpus --annotations annotations $o -o counts; lexcat-train counts $o -o model
                lexcat-train counts --validate $o -o heldout; lexcat-evaluate heldout $o --html report"
            ));
            ARTIFACTS.iter().for_each(|artifact| {
                lab.same(&format!("{name}0/{artifact}"), &format!("{name}{number}/{artifact}"))
            });
        }
    }
    lab.ok("lexcat-annotate --learn data/tagged/rechtspraak.conllu.gz --threads 7 -o again.bin");
    lab.same("tagger.bin", "again.bin");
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
