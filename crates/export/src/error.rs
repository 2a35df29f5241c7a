//! Why something was not written as text.

use std::io;

use lexcat_artifact::Kind;

pub type Result<T> = std::result::Result<T, Error>;

/// `file` and `model` are the names of artifacts.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("lexcat writes no workbooks; give a name that ends in .csv, which Excel opens")]
    Workbook,
    #[error("{model} gives no probabilities to review by; train it with the default recipe")]
    NoProbabilities { model: String },
    #[error(
        "{file} holds {}; --for-tagger is for a corpus, --terms, --labels and --vectors are for counts, and --splits is for held-out decisions",
        kind.name()
    )]
    WrongForm { file: String, kind: Kind },
    #[error("{file} does not say what its splits trained on; validate again with this release")]
    NoSides { file: String },
    #[error("there is no split {split}; the recipe makes {splits}, numbered from 0")]
    NoSuchSplit { split: usize, splits: usize },
    #[error("{file} holds a shard; join the shards with lexcat merge, and export that")]
    UnmergedShard { file: String },
    #[error(
        "{decisions} is not about the documents of {corpus}; give the corpus that was validated"
    )]
    OtherCorpus { decisions: String, corpus: String },
    #[error("{file} is not a review queue as lexcat wrote it; give the review.csv of make review")]
    NotAQueue { file: String },
    /// The writer that the caller gave has failed.
    #[error("cannot write the output")]
    Write(#[source] io::Error),
    #[error("cannot use a temporary file; set TMPDIR to a folder with room")]
    Spool(#[source] io::Error),
    #[error(transparent)]
    Output(#[from] lexcat_output::Error),
    #[error(transparent)]
    Artifact(#[from] lexcat_artifact::Error),
    #[error(transparent)]
    Corpus(#[from] lexcat_corpus::Error),
    #[error(transparent)]
    Annotation(#[from] lexcat_annotation::Error),
    #[error(transparent)]
    Features(#[from] lexcat_features::Error),
    #[error(transparent)]
    Model(#[from] lexcat_model::Error),
    #[error(transparent)]
    Evaluation(#[from] lexcat_evaluation::Error),
    #[error(transparent)]
    Study(#[from] lexcat_study::Error),
}

impl Error {
    pub fn is_wrong_call(&self) -> bool {
        match self {
            Self::Workbook | Self::NoSuchSplit { .. } | Self::WrongForm { .. } => true,
            Self::Output(error) => error.is_wrong_call(),
            Self::Artifact(error) => error.is_wrong_call(),
            Self::Corpus(error) => error.is_wrong_call(),
            Self::Annotation(error) => error.is_wrong_call(),
            Self::Features(error) => error.is_wrong_call(),
            Self::Model(error) => error.is_wrong_call(),
            Self::Study(error) => error.is_wrong_call(),
            _ => false,
        }
    }
}
