//! Why there is no recipe.

pub type Result<T> = std::result::Result<T, Error>;

/// `file` is a [file's name](crate::RecipeFile::name), and `place` that and a line.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("the {what} '{name}' is neither a file nor built in ({})", built_in.join(", "))]
    NotFound { what: String, name: String, built_in: Vec<&'static str> },
    #[error("{file}:{line}: {fault}; see docs/recipes.md")]
    Malformed { file: String, line: usize, fault: String },
    #[error("{file} builds on itself; change its base")]
    CircularBase { file: String },
    #[error("{place}: base must be the name of a recipe")]
    BaseIsNoName { place: String },
    #[error("there is no setting {name}; did you mean {nearest}? docs/recipes.md lists them all")]
    UnknownSetting { name: String, nearest: String },
    #[error("{setting}")]
    WrongType { setting: String, source: serde_json::Error },
    /// Says where the fault lies: in a file, or on one of its lines.
    #[error("{place}")]
    InFile { place: String, source: Box<Error> },
    #[error("--set {assignment}: write TABLE.KEY=VALUE")]
    MalformedAssignment { assignment: String },
    #[error("--set {assignment}")]
    InAssignment { assignment: String, source: Box<Error> },
    #[error("{assignment} would do nothing: {reason}")]
    Idle { assignment: String, reason: &'static str },
    /// Each assignment was taken, but a stage refuses the settings that they give.
    #[error(transparent)]
    AfterAssignments(Box<Error>),
    #[error(transparent)]
    Corpus(#[from] lexcat_corpus::Error),
    #[error(transparent)]
    Features(#[from] lexcat_features::Error),
    #[error(transparent)]
    Model(#[from] lexcat_model::Error),
    #[error(transparent)]
    Evaluation(#[from] lexcat_evaluation::Error),
}

impl Error {
    /// Whether the fault lies in what was typed, and not in a file.
    pub fn is_wrong_call(&self) -> bool {
        matches!(
            self,
            Self::NotFound { .. }
                | Self::MalformedAssignment { .. }
                | Self::InAssignment { .. }
                | Self::Idle { .. }
                | Self::AfterAssignments(_)
        )
    }

    pub(crate) fn at(self, place: String) -> Self {
        Self::InFile { place, source: Box::new(self) }
    }
}
