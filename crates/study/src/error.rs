//! Why a study cannot be read, trained or reported on.

use std::io;

use serde_json::Value;

/// Of one experiment. The 2005 paper's study has 306.
pub(crate) const MOST_CONDITIONS: usize = 20_000;

pub type Result<T> = std::result::Result<T, Error>;

/// `file` is the name of the study's file, and `place` that, with a line where one is known.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{file} has no [factors.NAME] table; see docs/studies.md")]
    NoFactors { file: String },
    #[error("{place}: {fault}")]
    Definition { place: String, fault: DefinitionFault },
    #[error("{file}, in the condition {condition}")]
    InvalidCondition { file: String, condition: String, source: Box<lexcat_recipe::Error> },
    #[error(
        "{file} asks for ingest.{key} = {value}, but {corpus} was made without that; give the setting to lexcat-ingest too, or to make in SET"
    )]
    OtherIngest { file: String, key: String, value: Box<Value>, corpus: String },
    #[error("The experiment '{experiment}' is refused: {lack}.")]
    RefusedExperiment { experiment: String, lack: Lack },
    #[error("in the condition {condition}")]
    CannotSplit { condition: String, source: Box<lexcat_model::Error> },
    /// Splits are numbered from 1.
    #[error(
        "split {split} of the condition {condition} is missing; run every shard, or leave out --report-only"
    )]
    MissingResult { condition: String, split: usize },
    #[error(
        "the study has no condition {condition}; a name is its levels joined by stops, as in {first}"
    )]
    UnknownCondition { condition: String, first: String },
    #[error("give the table '{title}' one experiment, as in experiment = \"NAME\"")]
    MixedTable { title: String, source: Box<lexcat_evaluation::Error> },
    #[error(transparent)]
    UnreadableWordList(io::Error),
    #[error(transparent)]
    Output(#[from] lexcat_output::Error),
    #[error(transparent)]
    Artifact(#[from] lexcat_artifact::Error),
    #[error(transparent)]
    Features(#[from] lexcat_features::Error),
    #[error(transparent)]
    Model(#[from] lexcat_model::Error),
    #[error(transparent)]
    Evaluation(#[from] lexcat_evaluation::Error),
    #[error(transparent)]
    Recipe(#[from] lexcat_recipe::Error),
}

impl Error {
    pub fn is_wrong_call(&self) -> bool {
        match self {
            Self::Output(error) => error.is_wrong_call(),
            Self::Artifact(error) => error.is_wrong_call(),
            Self::Evaluation(error) => error.is_wrong_call(),
            Self::Recipe(error) => error.is_wrong_call(),
            _ => false,
        }
    }
}

/// What is wrong with a study's file.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum DefinitionFault {
    #[error("the experiment '{experiment}' needs a list of factors")]
    ExperimentWithoutFactors { experiment: String },
    #[error("there is no [factors.{factor}] table with levels")]
    FactorWithoutLevels { factor: String },
    #[error("over the limit of {MOST_CONDITIONS} conditions; split the experiment")]
    TooManyConditions,
    #[error("write a level as {level} = {{ table.key = value }}")]
    LevelIsNoTable { level: String },
    #[error(
        "{condition} changes [ingest] or [annotate], but a study is given one corpus; run each variant by itself, and compare their held-out decisions with lexcat-evaluate"
    )]
    OtherCorpus { condition: String },
    #[error(
        "{condition} has other splits, documents or labels than {first}, so the two cannot be paired; make them separate experiments"
    )]
    OtherSplits { condition: String, first: String },
    #[error("`only` names '{level}', which is no factor's level")]
    UnknownLevel { level: String },
    #[error("a table names the experiment '{experiment}', and there is none")]
    UnknownExperiment { experiment: String },
    #[error("add '{factor}' to the factors of an experiment, or remove it")]
    UnusedFactor { factor: String },
    #[error("two experiments are named '{experiment}'")]
    RepeatedExperiment { experiment: String },
    #[error("the baseline '{baseline}' is no condition; they have names such as {example}")]
    UnknownBaseline { baseline: String, example: String },
}

impl DefinitionFault {
    pub(crate) fn at(self, place: &str) -> Error {
        Error::Definition { place: place.to_owned(), fault: self }
    }
}

/// What an experiment needs and was not given.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum Lack {
    #[error("no documents have marked sections to compare on; ingest the rulings' XML")]
    Sections,
    #[error("it needs annotations; give --annotations, or TAGGER=spacy to make")]
    Annotations,
    #[error("the annotations have no chunks; tag with Frog and annotate.chunks=true")]
    Chunks,
}
