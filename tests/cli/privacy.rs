//! A default model gives away nothing that only one training document says.

use serde_json::json;

use crate::support::{Lab, has, jsonl, synthetic};

fn model_bytes(lab: &Lab) -> String {
    String::from_utf8_lossy(&lab.bytes("model.bin")).into_owned()
}

#[test]
fn a_default_model_stores_no_term_of_one_document() {
    let lab = Lab::empty();
    let mut rows = synthetic(40, 2, 1);
    rows.extend([
        json!({ "id": "alone", "text": "Zwijnenburg 987654 gedeeld", "labels": ["L0"] }),
        json!({ "id": "first", "text": "Quispel huurt gedeeld", "labels": ["L1"] }),
        json!({ "id": "copy", "text": "Quispel huurt gedeeld", "labels": ["L1"] }),
        json!({ "id": "retyped", "text": "QUISPEL huurt,  gedeeld.", "labels": ["L1"] }),
        json!({ "id": "named", "text": "erfpacht erfpachter", "labels": ["Erfpacht"] }),
    ]);
    lab.write("in.jsonl", jsonl(rows));
    lab.train("in.jsonl", "");
    for secret in ["zwij", "9876", "quis", "huurt", "erfpacht"] {
        assert!(!model_bytes(&lab).contains(secret), "{secret}");
    }
    has(&lab.ok("lexcat export model.bin"), &["\"gedeeld\""]);

    lab.train("in.jsonl", "--recipe tfidf-svm");
    has(&model_bytes(&lab), &["zwijnenburg", "quispel"]);
    lab.train("in.jsonl", "--recipe tfidf-svm --set train.min_word_documents=2");
    has(&model_bytes(&lab), &["quispel"]);
}

#[test]
fn a_tiny_corpus_is_told_how_to_learn_its_words() {
    let lab = Lab::empty();
    lab.write("in.ft", "__label__a huur\n__label__b diefstal\n");
    lab.ok("lexcat-ingest in.ft -o corpus.bin; lexcat-vectorize corpus.bin -o counts.bin");
    lab.fails("lexcat-train counts.bin -o m", &["no term is left", "train.min_word_documents=1"]);
    lab.ok("lexcat-train counts.bin --set train.min_word_documents=1 -o m");
    assert_eq!(lab.json("echo huur | lexcat-predict --model m -")["labels"], json!(["a"]));
}

#[test]
fn an_embedded_tagger_is_named_as_an_exception() {
    Lab::new().says(
        "lexcat-ingest data/pagod -o corpus.bin
         lexcat-annotate --learn data/tagged/pagod.conllu.gz -o tagger.bin
         lexcat-annotate corpus.bin --learned tagger.bin -o tags.bin
         lexcat-vectorize corpus.bin --annotations tags.bin --set vectorize.form=lemma -o counts.bin
         lexcat-train counts.bin --quiet -o model.bin",
        &["embeds a learned tagger", "names too"],
    );
}
