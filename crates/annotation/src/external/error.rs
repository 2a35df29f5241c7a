//! How an outside tagger can fail.

use std::process::ExitStatus;
use std::{fmt, io};

use super::limits::{OUTPUT_FOR_ANY_TEXT, OUTPUT_FOR_EACH_BYTE};
use crate::align::Misalignment;
use crate::end_mark::END_MARK;

/// `last_words` is the tagger's last line on standard error, and `remedy` says how to install it.
#[derive(Debug, thiserror::Error)]
pub enum ExternalError {
    #[error("cannot start {program}: {cause}; {remedy}")]
    CannotStart { program: String, cause: io::Error, remedy: String },
    /// The system refused a scratch folder or a pipe.
    #[error(transparent)]
    CannotPrepare(io::Error),
    #[error("the tagger failed at its start ({status}): {last_words}; {remedy}")]
    FailedAtStart { status: ExitStatus, last_words: String, remedy: String },
    #[error("the tagger crashed {at} ({status}): {last_words}; run the command again to go on")]
    Crashed { at: StoppedAt, status: ExitStatus, last_words: String },
    #[error("the tagger ended before it had all documents; {remedy}")]
    EndedEarly { remedy: String },
    #[error(
        "the tagger ended {at} without passing on the word {END_MARK} that follows each text; see docs/taggers.md"
    )]
    NoEndMark { at: StoppedAt },
    #[error("the tagger printed more documents than it was given")]
    ExtraDocument,
    #[error("the tagger's words for {id} are not those of its text")]
    OtherWords { id: String, source: Misalignment },
    #[error(transparent)]
    Stopped(#[from] Breach),
    #[error("a worker failed")]
    WorkerPanicked,
}

/// The limit for which a tagger was stopped.
#[derive(Debug, thiserror::Error)]
pub enum Breach {
    /// `stream` is `output` or `error`.
    #[error(
        "the tagger was stopped {at}: its standard {stream} passed the limit of {} MiB plus {OUTPUT_FOR_EACH_BYTE} times the text's size; check that it prints each word once, passes on the word {END_MARK}, and ends when its input does",
        OUTPUT_FOR_ANY_TEXT >> 20
    )]
    TooMuchOutput { at: StoppedAt, stream: &'static str },
    #[error("the tagger printed nothing for {seconds} s {at} and was stopped; {IF_SLOW}")]
    Silent { at: StoppedAt, seconds: u64 },
    #[error(
        "the tagger passed the limit of {seconds} s for one text {at} and was stopped; {IF_SLOW}"
    )]
    TooSlow { at: StoppedAt, seconds: u64 },
}

const IF_SLOW: &str = "if it is merely slow, raise annotate.timeout_seconds";

/// How far a tagger had come.
#[derive(Debug, PartialEq)]
pub enum StoppedAt {
    Document { id: String },
    End,
}

impl fmt::Display for StoppedAt {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Document { id } => write!(f, "at document {id}"),
            Self::End => f.write_str("after its last document"),
        }
    }
}
