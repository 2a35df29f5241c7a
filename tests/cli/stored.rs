//! Artifacts stored by a release must open in every later one. Never make those in tests/stored
//! again: a new format version gets a folder of its own beside them.

use crate::support::{Lab, has};

#[test]
fn stored_artifacts_of_every_kind_open_whole() {
    let lab = Lab::new();
    lab.ok("cp $CHECKOUT/tests/stored/1/* .");
    for line in lab.text("exports.txt").lines() {
        let (name, digest) = line.split_once(' ').unwrap();
        has(&lab.ok(&format!("lexcat inspect {name}")), &["holds: "]);
        assert_eq!(
            lexcat_artifact::Digest::of(lab.ok(&format!("lexcat export {name}")).as_bytes())
                .short(),
            digest,
            "{name}"
        );
    }
    assert_eq!(
        lab.ok("lexcat-predict --model model.bin data/new --top 3"),
        lab.text("predictions.jsonl")
    );
    lab.ok("lexcat merge shard.bin -o merged.bin; lexcat-vectorize corpus.bin --annotations annotations.bin --recipe nouns -o nouns; lexcat-train counts.bin -o retrained");
    assert_eq!(lab.ok("lexcat export merged.bin"), lab.ok("lexcat export corpus.bin"));
    assert_eq!(
        lab.ok("lexcat-annotate corpus.bin --learned tagger.bin -o x; lexcat export x"),
        lab.ok("lexcat export annotations.bin")
    );
}
