//! Why there are no tags.

use std::io;
use std::path::PathBuf;

use lexcat_corpus::language;

use crate::external::error::ExternalError;
use crate::formats::error::TaggedOutputError;
use crate::import::mismatches::Mismatches;

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// `annotations` and `corpus` are the names of those artifacts, and `id` is a document's.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("--tagger takes spacy, frog or a command")]
    NoTagger,
    #[error("the language of the texts is not known; set annotate.language")]
    UnknownLanguage,
    #[error(
        "spaCy has no model of its own for {language}; name another's in annotate.spacy_model, or give a command as the tagger"
    )]
    NoSpacyModel { language: String },
    /// `speaks` and `wanted` are language codes.
    #[error(
        "{tagger} is for {}, but the texts are {}; use another tagger, or set annotate.language={speaks}",
        language::name(speaks),
        language::name(wanted)
    )]
    WrongLanguage { tagger: String, speaks: String, wanted: String },
    #[error(
        "{annotations} holds only a sample; learn a tagger from it with lexcat-annotate --learn, and apply that"
    )]
    OnlyASample { annotations: String },
    #[error(
        "{annotations} was made from other texts than those in {corpus}; run lexcat-annotate on {corpus}"
    )]
    OtherTexts { annotations: String, corpus: String },
    #[error(
        "{annotations} has no tags for the text of {id}; annotate these documents, or give --tagger"
    )]
    NoTagsForText { annotations: String, id: String },
    #[error("{id} changed while it was being tagged; run the command again")]
    TextChanged { id: String },
    #[error(
        "the tagged documents do not match {corpus} ({mismatches}); tag the files that lexcat export --for-tagger writes, and keep their names"
    )]
    Mismatch { corpus: String, mismatches: Box<Mismatches> },
    #[error("{} has too few tagged words to learn from; tag about a million", input.display())]
    TooFewWords { input: PathBuf },
    #[error(
        "cannot use {} for the tagger's cache; choose another with --cache",
        folder.display()
    )]
    UnusableCache { folder: PathBuf, source: io::Error },
    #[error("cannot write in {}", folder.display())]
    CannotWriteCache { folder: PathBuf, source: io::Error },
    #[error("cannot read {}; run the command again", log.display())]
    CannotReadCache { log: PathBuf, source: io::Error },
    #[error("cannot make a temporary folder; set TMPDIR")]
    NoTemporaryFolder { source: io::Error },
    /// A run with a cache stopped early. The `cause` is an [`Error`], or the error of whoever
    /// supplied the documents.
    #[error("{} (finished documents are kept in {})", with_sources(&**cause), cache.display())]
    Interrupted { cause: Box<dyn std::error::Error + Send + Sync>, cache: PathBuf },
    #[error(transparent)]
    TaggedOutput(#[from] TaggedOutputError),
    #[error(transparent)]
    External(#[from] ExternalError),
    #[error(transparent)]
    Output(#[from] lexcat_output::Error),
    #[error(transparent)]
    Artifact(#[from] lexcat_artifact::Error),
    #[error(transparent)]
    Corpus(#[from] lexcat_corpus::Error),
}

impl Error {
    /// Whether the command itself was at fault, as when it names an output that it may not write.
    pub fn is_wrong_call(&self) -> bool {
        match self {
            Self::NoTagger => true,
            Self::Output(error) => error.is_wrong_call(),
            Self::Artifact(error) => error.is_wrong_call(),
            Self::Corpus(error) => error.is_wrong_call(),
            _ => false,
        }
    }
}

fn with_sources(error: &(dyn std::error::Error + 'static)) -> String {
    let chain = std::iter::successors(Some(error), |error| error.source());
    let messages: Vec<String> = chain.map(ToString::to_string).collect();
    messages.join(": ")
}
