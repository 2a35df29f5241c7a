//! Why a solver or an instruction set could not be used.

/// LIBLINEAR refused a problem. Its own errors are no `std::error::Error`, so their text is kept.
#[derive(Debug, thiserror::Error)]
pub enum LiblinearError {
    #[error("{0}")]
    Input(String),
    #[error("{0}")]
    Training(String),
}

/// The environment asks for an instruction set that this CPU lacks.
#[derive(Debug, thiserror::Error)]
#[error("{variable} is '{wanted}', but this CPU has {}", available.join(", "))]
pub struct UnavailableLevel {
    pub variable: &'static str,
    pub wanted: String,
    pub available: Vec<&'static str>,
}
