//! Why documents could not be read, or made no corpus.

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Artifact(#[from] lexcat_artifact::Error),
    #[error(transparent)]
    Output(#[from] lexcat_output::Error),
    #[error(transparent)]
    Other(#[from] anyhow::Error),
}

impl Error {
    pub fn is_wrong_call(&self) -> bool {
        match self {
            Self::Artifact(error) => error.is_wrong_call(),
            Self::Output(error) => error.is_wrong_call(),
            _ => false,
        }
    }
}
