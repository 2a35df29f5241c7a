//! Why there is no model, or no decision.

/// A weight shares 32 bits with its label. With this many, it keeps five bits after its first,
/// which pruning dwarfs.
pub(crate) const MOST_LABELS: usize = 1 << 18;

pub type Result<T> = std::result::Result<T, Error>;

/// `counts`, `corpus` and `model` are the names of those artifacts.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{setting} {rule}")]
    InvalidSetting { setting: &'static str, rule: String },
    #[error(
        "no document in {counts} has labels; ingest labelled documents, or name their column with --label-field"
    )]
    NoLabelledDocuments { counts: String },
    #[error(
        "no labelled document in {counts} has marked sections; ingest the rulings' XML, or set train.documents=all"
    )]
    NoSectionedDocuments { counts: String },
    #[error(
        "train.labels names '{label}', which no document has; lexcat inspect {counts} lists the labels"
    )]
    UnknownLabel { label: String, counts: String },
    #[error(
        "no label in {counts} has {least} or more documents; add documents, or lower train.min_label_documents"
    )]
    NoLabelLeft { counts: String, least: usize },
    #[error(
        "{counts} has over the limit of {MOST_LABELS} labels; set train.top_labels or train.min_label_documents"
    )]
    TooManyLabels { counts: String },
    #[error(
        "this job needs {needed} MB of memory at least, and the limit is {limit} MB; give --memory {needed}, or on Slurm MEMORY={needed}M"
    )]
    OverMemoryLimit { needed: u64, limit: u64 },
    #[error("train.skip_unrefined needs a hierarchy; name a file in ingest.hierarchy")]
    NoHierarchy,
    #[error(
        "no term is left to train on; add documents, set train.min_word_documents=1 to learn words that only one document has, lower train.threshold, or drop fewer words in [vectorize]"
    )]
    NoTermLeft,
    #[error(
        "{texts} different labelled texts are too few to split in {parts}; add documents, or lower validate.splits"
    )]
    TooFewTexts { texts: usize, parts: usize },
    #[error(
        "without near copies, {texts} labelled texts are left, too few to split in {parts}; add other documents, or set validate.near_copies=false"
    )]
    TooManyNearCopies { texts: usize, parts: usize },
    #[error("one side of the split is empty; add documents, or change the [validate] table")]
    EmptySide,
    #[error(
        "{undated} of {documents} documents have no date; give dates, or choose another validate.scheme"
    )]
    TooFewDates { undated: usize, documents: usize },
    #[error(
        "validate.scheme=by-group needs two sources or more, and one for most documents; there are {groups}, and {without} documents have none; name their field in ingest.group_field"
    )]
    TooFewGroups { groups: usize, without: usize },
    #[error(
        "validate.scheme=given needs documents marked test, or with a fold's number; name their field in ingest.split_field, and ingest again"
    )]
    NoGivenSplits,
    #[error("some documents are marked test and others have a fold's number; use one or the other")]
    MixedGivenSplits,
    #[error(
        "{corpus} has no document to score: {unlabelled} are unlabelled and the model was trained on {trained_on}; test on other documents, or use lexcat-train --validate"
    )]
    NothingToScore { corpus: String, unlabelled: usize, trained_on: usize },
    #[error(
        "{model} was trained on tagged words; give --tagger {tagger}, or the documents' --annotations"
    )]
    NeedsTags { model: String, tagger: String },
    #[error("{model} needs chunks, and {annotations} has none; give --tagger frog")]
    NeedsChunks { model: String, annotations: String },
    #[error(
        "{model} was trained with the spaCy model {spacy_model:?}; to use it, name it with --set annotate.spacy_model=NAME"
    )]
    NeedsSpacyModel { model: String, spacy_model: String },
    #[error("the model has no label '{label}'; the nearest is '{nearest}'")]
    NoSuchLabel { label: String, nearest: String },
    #[error(
        "'{label}' is in the vocabulary, but the model never gives it: it is newer than the model, or it has no example and the recipe suggests no such concept"
    )]
    ConceptNotInModel { label: String },
    #[error(
        "no label of the model, such as '{label}', is in the vocabulary; give the vocabulary that it was trained with, or a later one"
    )]
    UnrelatedVocabulary { label: String },
    #[error(
        "the id {id} was '{}' in training and is '{}' in this vocabulary, which has both terms; give the concepts their old ids again, or train with this vocabulary",
        terms[0],
        terms[1]
    )]
    RenumberedVocabulary { id: String, terms: Box<[String; 2]> },
    #[error(transparent)]
    Liblinear(#[from] lexcat_svm::LiblinearError),
    #[error(transparent)]
    Artifact(#[from] lexcat_artifact::Error),
    #[error(transparent)]
    Corpus(#[from] lexcat_corpus::Error),
    #[error(transparent)]
    Annotation(#[from] lexcat_annotation::Error),
    #[error(transparent)]
    Features(#[from] lexcat_features::Error),
}

impl Error {
    /// Whether a command named a label that the model lacks.
    pub fn is_wrong_call(&self) -> bool {
        matches!(self, Self::NoSuchLabel { .. } | Self::ConceptNotInModel { .. })
    }
}
