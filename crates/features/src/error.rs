//! Why terms could not be defined, counted or read.

use lexcat_corpus::SECTION_ROLES;

use crate::family::Family;

pub type Result<T> = std::result::Result<T, Error>;

/// `corpus`, `annotations` and `counts` are the names of those artifacts.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{setting} {rule}")]
    InvalidSetting { setting: &'static str, rule: &'static str },
    #[error("vectorize.section_weights names '{role}'; the roles are {}", SECTION_ROLES.join(", "))]
    UnknownRole { role: String },
    #[error("the language of the texts is not known; set vectorize.language")]
    UnknownLanguage,
    #[error(
        "there is no stemmer for {language}; set vectorize.language, or another vectorize.form"
    )]
    NoStemmer { language: String },
    #[error("there is no stop list for {language}; name a file in vectorize.stop_words")]
    NoStopList { language: String },
    #[error(
        "vectorize.stop_words is '{choice}', which is not \"none\", \"auto\", a language or a file"
    )]
    UnknownStopList { choice: String },
    #[error("{lexicon}:{line}: write a form and its lemma, separated by a tab")]
    FormWithoutLemma { lexicon: String, line: usize },
    #[error("{lexicon} has no forms; write a form and its lemma on each line")]
    EmptyLexicon { lexicon: String },
    #[error(
        "the recipe asks for lemmas or parts of speech; run lexcat-annotate, and give its output with --annotations"
    )]
    NeedsAnnotations,
    #[error("{annotations} has no chunks; annotate with --tagger frog --set annotate.chunks=true")]
    NoChunks { annotations: String },
    #[error(
        "no document in {corpus} has marked sections; ingest the rulings' XML, or weigh a share of the text"
    )]
    NoSections { corpus: String },
    #[error("there are over 200 million different {}; count shorter n-grams", family.name())]
    TooManyTerms { family: Family },
    #[error(
        "{counts} has no {}; count them with lexcat-vectorize, or take them out of train.terms",
        family.name()
    )]
    FamilyNotCounted { counts: String, family: Family },
    #[error(transparent)]
    Artifact(#[from] lexcat_artifact::Error),
    #[error(transparent)]
    Corpus(#[from] lexcat_corpus::Error),
    #[error(transparent)]
    Annotation(#[from] lexcat_annotation::Error),
}

impl Error {
    /// Whether the fault lies in how lexcat was called.
    pub fn is_wrong_call(&self) -> bool {
        match self {
            Self::Artifact(error) => error.is_wrong_call(),
            Self::Corpus(error) => error.is_wrong_call(),
            Self::Annotation(error) => error.is_wrong_call(),
            _ => false,
        }
    }
}
