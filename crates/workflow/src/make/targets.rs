//! What users ask make for.

use crate::error::RequestError;
use crate::run::step_name::STUDY_PREFIX;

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
    Mistakes,
    /// By name; without one, the file in `STUDY`.
    Study(Option<String>),
    Verify,
    Clean,
    Help,
}

impl Target {
    pub fn named(goal: &str) -> Result<Self, RequestError> {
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
            "mistakes" => Self::Mistakes,
            "study" => Self::Study(None),
            "verify" => Self::Verify,
            "clean" => Self::Clean,
            "help" => Self::Help,
            _ => match goal.strip_prefix(STUDY_PREFIX) {
                Some(name) => Self::Study(Some(name.to_owned())),
                None => return Err(RequestError::UnknownTarget { goal: goal.to_owned() }),
            },
        })
    }

    /// Whether it runs stages, and does not merely look at a run or remove it.
    pub fn makes_something(&self) -> bool {
        !matches!(self, Self::Verify | Self::Clean | Self::Help)
    }

    /// Whether it validates even if there is a test corpus.
    pub fn always_validates(&self) -> bool {
        matches!(self, Self::Validate | Self::Mistakes | Self::Study(_))
    }

    pub fn is_study(&self) -> bool {
        matches!(self, Self::Study(_))
    }

    pub fn reports(&self) -> bool {
        matches!(self, Self::All | Self::Evaluate | Self::Report | Self::Study(_))
    }

    /// Whether it is about what the last run made, even if CORPUS is named.
    pub fn uses_last_run(&self) -> bool {
        matches!(self, Self::Predict | Self::Review | Self::Mistakes | Self::Report)
    }

    pub fn only_applies_model(&self) -> bool {
        matches!(self, Self::Predict | Self::Review)
    }
}
