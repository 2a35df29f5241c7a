//! Why an output was not written.

use std::path::{Path, PathBuf};
use std::{fmt, io};

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(
        "{} {obstacle} and would be overwritten; move it away, choose another output, or give --force",
        path.display()
    )]
    WouldOverwrite { path: PathBuf, obstacle: Obstacle },
    #[error("{} is named for two outputs; give each a name of its own", path.display())]
    NamedTwice { path: PathBuf },
    #[error("cannot write {}", path.display())]
    CannotWrite { path: PathBuf, source: io::Error },
    #[error("cannot remove {}", path.display())]
    CannotRemove { path: PathBuf, source: io::Error },
}

impl Error {
    /// Whether the command was given an output that it may not write.
    pub fn is_wrong_call(&self) -> bool {
        matches!(self, Self::WouldOverwrite { .. } | Self::NamedTwice { .. })
    }

    pub(crate) fn writing(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |source| Self::CannotWrite { path: path.to_owned(), source }
    }

    /// Our writers put the file's name into their errors; it must not stand there twice.
    pub fn of_failed_write(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |error| error.downcast().unwrap_or_else(Self::writing(path))
    }
}

/// Why a file may not be replaced.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Obstacle {
    /// The command reads it.
    Input,
    /// lexcat wrote it, and someone has changed it since.
    Edited,
    /// It is not an output of the kind that has this name.
    NotOfKind(&'static str),
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Input => f.write_str("is an input"),
            Self::Edited => f.write_str("was edited after lexcat wrote it,"),
            Self::NotOfKind(kind) => write!(f, "does not hold {kind} as lexcat left it,"),
        }
    }
}
