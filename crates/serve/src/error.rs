//! Why a model is not served.

use std::io;
use std::net::SocketAddr;

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("two models would be the project '{id}'; name them, as in --model tax=FILE")]
    SameProject { id: String },
    #[error(
        "{model} needs an outside tagger, which a server does not run; train it with a learned tagger (see docs/taggers.md)"
    )]
    NeedsTagger { model: String },
    #[error("cannot listen on {address}; choose another --port or --host")]
    CannotListen { address: SocketAddr, source: io::Error },
    #[error("cannot start the server's threads")]
    Threads(#[from] rayon::ThreadPoolBuildError),
    #[error(transparent)]
    Model(#[from] lexcat_model::Error),
}

impl Error {
    pub fn is_wrong_call(&self) -> bool {
        matches!(self, Self::SameProject { .. })
    }
}
