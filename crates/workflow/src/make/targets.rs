//! What users ask make for.

use anyhow::{Result, bail};

use super::folder::STUDY_PREFIX;

#[derive(Clone, Debug, PartialEq)]
pub enum Target {
    All,
    Ingest,
    Annotate,
    Vectorize,
    Train,
    Validate,
    Evaluate,
    Report,
    Predict,
    Review,
    /// By name; without one, the file in `STUDY`.
    Study(Option<String>),
    Verify,
    Clean,
    Help,
}

impl Target {
    pub fn named(goal: &str) -> Result<Self> {
        Ok(match goal {
            "all" => Self::All,
            "ingest" => Self::Ingest,
            "annotate" => Self::Annotate,
            "vectorize" => Self::Vectorize,
            "train" => Self::Train,
            "validate" => Self::Validate,
            "evaluate" => Self::Evaluate,
            "report" => Self::Report,
            "predict" => Self::Predict,
            "review" => Self::Review,
            "study" => Self::Study(None),
            "verify" => Self::Verify,
            "clean" => Self::Clean,
            "help" => Self::Help,
            _ => match goal.strip_prefix(STUDY_PREFIX) {
                Some(name) => Self::Study(Some(name.to_owned())),
                None => bail!("there is no target {goal}; make help lists them"),
            },
        })
    }

    /// Whether it runs stages, and does not merely look at a run or remove it.
    pub fn makes_something(&self) -> bool {
        !matches!(self, Self::Verify | Self::Clean | Self::Help)
    }

    pub fn only_applies_model(&self) -> bool {
        matches!(self, Self::Predict | Self::Review)
    }
}
