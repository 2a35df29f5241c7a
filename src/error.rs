//! The errors of all stages in one type.

pub type Result<T> = std::result::Result<T, Error>;

/// The stage that failed, with that stage's own error.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Recipe(#[from] lexcat_recipe::Error),
    #[error(transparent)]
    Corpus(#[from] lexcat_corpus::Error),
    #[error(transparent)]
    Features(#[from] lexcat_features::Error),
    #[error(transparent)]
    Model(#[from] lexcat_model::Error),
    #[error(transparent)]
    Artifact(#[from] lexcat_artifact::Error),
}
