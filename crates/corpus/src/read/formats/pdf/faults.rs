//! What the PDF library's errors mean to a user.

use std::fmt::Display;

use crate::refusal::Refusal;

pub(super) fn refusal(error: lopdf::Error) -> Refusal {
    match error {
        lopdf::Error::InvalidPassword | lopdf::Error::UnsupportedSecurityHandler(_) => {
            Refusal::encrypted()
        }
        lopdf::Error::Decompress(lopdf::DecompressError::MemoryLimitExceeded { .. }) => {
            Refusal::too_large()
        }
        other => damaged(other),
    }
}

pub(super) fn damaged(cause: impl Display) -> Refusal {
    Refusal::corrupt(format!("the PDF is cut off or damaged ({cause}); get it again"))
}
