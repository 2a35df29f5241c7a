//! Predictions of a model in memory, written to memory.

use std::io::{self, Write};

use lexcat_artifact::Storage;
use lexcat_corpus::{Corpus, Document};
use lexcat_export::{
    Error, NewDocuments, PredictionFormat, PredictionSettings, PredictionWriter, Result,
};
use lexcat_model::{MemoryBudget, Model, PredictorPool, TrainSettings};
use serde_json::{Value, json};

const EXPLAINED: PredictionSettings =
    PredictionSettings { top: Some(9), explain: true, precision: None, why_not: Vec::new() };

fn model() -> Result<Model> {
    let documents = [
        Document::labelled("1", "de woning is opgezegd", ["huur"]),
        Document::labelled("2", "de woning is ontruimd", ["huur"]),
        Document::labelled("3", "de diefstal is bewezen", ["straf"]),
        Document::labelled("4", "de diefstal is bekend", ["straf"]),
    ];
    let corpus = Corpus::from_documents(documents, &Default::default(), &Storage::Memory)?;
    let counts = lexcat_features::vectorize(&corpus, None, &Default::default(), &Storage::Memory)?;
    Ok(Model::fit(&counts, &TrainSettings::default(), MemoryBudget::default())?)
}

fn predict(format: PredictionFormat, out: &mut dyn Write) -> Result<()> {
    let folder = tempfile::tempdir().unwrap();
    let input = folder.path().join("new.jsonl");
    std::fs::write(&input, r#"{"id": "=a", "text": "een diefstal"}"#).unwrap();
    let model = model()?;
    let documents = NewDocuments::new(&[input], Default::default(), &model)?;
    let offer = model.offer();
    let predictors = PredictorPool::new(&model, None)?;
    PredictionWriter::new(&model, &offer, &EXPLAINED)?.write(&documents, &predictors, format, out)
}

#[test]
fn a_json_line_has_labels_scores_and_reasons() {
    let mut out = Vec::new();
    predict(PredictionFormat::JsonLines, &mut out).unwrap();
    let line: Value = serde_json::from_slice(&out).unwrap();
    assert_eq!(line["labels"], json!(["straf"]));
    assert!(line["scores"].as_object().unwrap().keys().eq(["straf", "huur"]));
    assert_eq!(line["reasons"]["straf"][0]["text"], "diefstal");
}

#[test]
fn a_queue_suggests_no_more_labels_than_the_model_has() {
    let mut out = Vec::new();
    predict(PredictionFormat::Queue { separator: b';' }, &mut out).unwrap();
    let text = String::from_utf8(out).unwrap().replace('"', "");
    let (header, row) = text.split_once("\r\n").unwrap();
    assert_eq!(
        header,
        "\u{feff}id;labels;checked;predicted;suggestion_1;score_1;suggestion_2;score_2;reasons;text_digest;text"
    );
    assert!(row.starts_with("'=a;straf;;straf;straf;"), "{row}");
}

#[test]
fn the_cause_of_a_failed_write_is_kept() {
    let mut too_small: &mut [u8] = &mut [0; 8];
    let error = predict(PredictionFormat::JsonLines, &mut too_small).unwrap_err();
    assert!(matches!(error, Error::Write(cause) if cause.kind() == io::ErrorKind::WriteZero));
}
