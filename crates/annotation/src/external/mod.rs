//! Taggers that run as other programs: spaCy, Frog, or any command.

pub(crate) mod error;
mod limits;
mod named_files;
mod pipe;
mod pool;
mod process;
mod program;
mod tagging;
mod version;
mod watch;
mod worker;

pub use error::{Breach, ExternalError, StoppedAt};
pub use program::{FROG, SPACY, usual_spacy_model};
pub use tagging::External;
pub use version::tagger_version;
