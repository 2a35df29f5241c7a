//! Why there is no score, comparison or report.

use std::io;

use plotters::drawing::DrawingAreaErrorKind;

use crate::measure::Measure;

pub type Result<T> = std::result::Result<T, Error>;

/// `first` and `second` are the names of runs.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{setting} {rule}")]
    InvalidSetting { setting: &'static str, rule: &'static str },
    #[error("{first} and {second} cannot be compared, because {mismatch}")]
    Incomparable { first: String, second: String, mismatch: Mismatch },
    #[error(
        "{first} and {second} cannot be compared on {}, because they learned different labels and would average over different ones; set evaluate.labels=present and evaluate.measure=weighted-f1",
        measure.name()
    )]
    IncomparableOn { first: String, second: String, measure: Measure },
    #[error("{file}:{line}: {fault}")]
    BadDecision { file: String, line: usize, fault: String },
    #[error(
        "{file} is not JSON Lines, with one object on each line; from pandas, write to_json(orient='records', lines=True)"
    )]
    NotJsonLines { file: String },
    #[error("{file} holds no decisions")]
    NoDecisions { file: String },
    #[error(transparent)]
    Corpus(#[from] lexcat_corpus::Error),
    #[error(transparent)]
    Drawing(#[from] DrawingAreaErrorKind<io::Error>),
    #[error(transparent)]
    Model(#[from] lexcat_model::Error),
    #[error(transparent)]
    Output(#[from] lexcat_output::Error),
}

impl Error {
    pub fn is_wrong_call(&self) -> bool {
        matches!(self, Self::Output(error) if error.is_wrong_call())
    }
}

/// How the questions that two runs answered differ.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Mismatch {
    #[error(
        "they were trained on different ones of the test documents, which are left out of their scores; test on documents that neither was trained on"
    )]
    TrainedOnTestDocuments,
    #[error(
        "they are scored on different labels: only {run} is scored on '{label}'; make both from the same corpus with the same train.top_labels, train.min_label_documents and train.labels, or evaluate them one by one"
    )]
    LabelOfOneRun { run: String, label: String },
    #[error(
        "the same documents have other true labels in each, as after a correction; validate both on the same corpus, or test both models on one corpus with --model"
    )]
    TrueLabels,
    #[error(
        "the same documents have other true labels in each; take true_labels from the labels that lexcat export corpus.bin prints"
    )]
    OutsideTrueLabels,
    #[error(
        "train.skip_unrefined leaves other documents out of the scores of each; give both the same train.skip_unrefined and ingest.hierarchy, or evaluate them one by one"
    )]
    SkippedLabels,
    #[error(
        "their splits differ; validate both on the same corpus with the same train.documents and [validate] table, or evaluate them one by one"
    )]
    Splits,
    #[error(
        "they test different documents ({first} and {second} decisions); write a line for each test id that lexcat export heldout.bin --splits lists, with its split if there are several"
    )]
    OutsideSplits { first: usize, second: usize },
    #[error("they average over different labels; give both the same evaluate.labels")]
    LabelSets,
}
