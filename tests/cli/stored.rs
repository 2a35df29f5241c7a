//! Artifacts stored by a release must open in every later one. Only that release's programs may
//! write those in tests/stored: a new format version gets a folder of its own beside them.

use lexcat_artifact::Digest;
use serde_json::Value;

use crate::support::{Lab, has, number};

fn lab() -> Lab {
    let lab = Lab::new();
    lab.ok("cp -r $CHECKOUT/tests/stored/1/* .");
    lab
}

/// Each line has a name, and the digest of what the release exported for it.
fn recorded_exports(lab: &Lab, list: &str) -> Vec<(String, String)> {
    let pair = |line: &str| {
        let (name, digest) = line.split_once(' ').unwrap();
        (name.to_owned(), digest.to_owned())
    };
    lab.text(list).lines().map(pair).collect()
}

/// Without the source, which merging finds in a ruling's id and that release did not export. A
/// sentence that explains the scores is put in that release's words.
fn export(lab: &Lab, artifact: &str) -> String {
    let wording = [
        "A label that no training document has counts as missed. A label that is given, but that no test document carries, scores 0.",
        "One that training lacked counts as missed, one that is only given scores 0, and one that is neither is left out.",
    ];
    let exported = lab.ok(&format!("lexcat export {artifact}"));
    exported.replace(r#","group":"XXX""#, "").replace(wording[0], wording[1])
}

fn digest_of_export(lab: &Lab, artifact: &str) -> String {
    Digest::of(export(lab, artifact).as_bytes()).short()
}

#[test]
fn stored_artifacts_of_every_kind_open_whole() {
    let lab = lab();
    for (name, digest) in recorded_exports(&lab, "exports.txt") {
        has(&lab.ok(&format!("lexcat inspect {name}")), &["holds: "]);
        assert_eq!(digest_of_export(&lab, &name), digest, "{name}");
    }
}

/// A reason's contribution is a sum, whose last digit depends on the order of adding.
fn rounded(mut predictions: Vec<Value>) -> Vec<Value> {
    for prediction in &mut predictions {
        let by_label = prediction["reasons"].as_object_mut().unwrap().values_mut();
        for reason in by_label.flat_map(|reasons| reasons.as_array_mut().unwrap()) {
            reason["contribution"] = format!("{:.4}", number(&reason["contribution"])).into();
        }
    }
    predictions
}

#[test]
fn stored_models_give_the_same_labels_scores_and_reasons() {
    let lab = lab();
    let predicted = lab.ok("lexcat-predict --model model.bin data/new --top 3");
    assert_eq!(predicted, lab.text("predictions.jsonl"));
    for (model, texts) in [
        ("many-labels", "models/many-labels-texts.jsonl"),
        ("learned-tagger", "data/new"),
        ("selecting", "data/new"),
    ] {
        let predict =
            format!("lexcat-predict --model models/{model}.bin {texts} --top 3 --explain");
        let recorded = lab.lines(&format!("cat models/{model}.jsonl"));
        assert_eq!(rounded(lab.lines(&predict)), rounded(recorded), "{model}");
    }
}

#[test]
fn stored_shards_of_every_stage_merge() {
    let lab = lab();
    lab.ok("lexcat merge shard.bin -o merged.bin");
    assert_eq!(export(&lab, "merged.bin"), export(&lab, "corpus.bin"));
    for (stage, digest) in recorded_exports(&lab, "shards/merged-exports.txt") {
        lab.ok(&format!("lexcat merge shards/{stage}-shard-*.bin -o {stage}.bin"));
        assert_eq!(digest_of_export(&lab, &format!("{stage}.bin")), digest, "{stage}");
    }
}

#[test]
fn stored_artifacts_feed_the_later_stages() {
    let lab = lab();
    lab.ok("lexcat-annotate corpus.bin --learned tagger.bin -o again.bin");
    assert_eq!(lab.ok("lexcat export again.bin"), lab.ok("lexcat export annotations.bin"));
    lab.says(
        "lexcat-vectorize corpus.bin --annotations annotations.bin --recipe nouns -o nouns.bin",
        &["16 documents (words: 124)"],
    );
    lab.says("lexcat-train counts.bin -o retrained.bin", &["trained 6 labels on 16 documents"]);
    has(&lab.ok("lexcat-evaluate heldout.bin"), &["micro         0.962   0.962  0.962"]);
}
