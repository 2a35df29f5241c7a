//! Why documents could not be read, or made no corpus.
//!
//! A fault in a single record is no error, but a [`Refusal`]: the record is set aside.

use std::io;
use std::path::Path;
use std::sync::Arc;

use crate::limits;
use crate::place::{Place, RecordFault};
use crate::refusal::Refusal;

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// The error of a parser that is no part of this crate's interface.
type ParserError = Box<dyn std::error::Error + Send + Sync>;

pub(crate) const HIERARCHY_ADVICE: &str =
    "write a hierarchy as lines of 'Parent; Child', without a header";

/// `file` is a name for messages: it may lead into a zip or a workbook.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    // Settings.
    #[error("'{0}' is not a known language; write a code or a name, such as nl or portuguese")]
    UnknownLanguage(String),
    #[error("'{0}' is not a known encoding; try --encoding windows-1252 or utf-16le")]
    UnknownEncoding(String),
    #[error("ingest.max_unreadable_share must be from 0 to 1")]
    ShareOutOfRange,
    #[error("ingest.label_separator may not be empty")]
    EmptyLabelSeparator,
    #[error("ingest.label_prefix may not be empty")]
    EmptyLabelPrefix,
    #[error(
        "without a header, give the columns' numbers from 1, as in --text-field 2 --label-field 1"
    )]
    NoTextColumn,
    #[error(transparent)]
    Hierarchy(#[from] HierarchyFault),
    #[error(transparent)]
    Vocabulary(#[from] VocabularyFault),

    // Files.
    #[error("no input was given")]
    NoInput,
    #[error("shards cannot share standard input; save it as a file")]
    ShardedStandardInput,
    #[error("cannot open {file}")]
    CannotOpen { file: String, source: io::Error },
    #[error("cannot open {file}: links form a loop")]
    LinkLoop { file: String },
    #[error("cannot read {file}; save it as UTF-8")]
    UnreadableText { file: String, source: io::Error },
    /// The records after a break in a stream cannot be counted, so they cannot be set aside.
    #[error("cannot read {file} to its end: {cause}")]
    BrokenOff { file: String, cause: io::Error },
    #[error("{place}: {fault}")]
    Syntax { place: Place, fault: SyntaxFault },

    // Zips and workbooks.
    #[error(
        "{file} is over the limit of {} MiB for a zip or Parquet in a zip or a pipe; save it as a file",
        limits::INNER_ZIP_BYTES >> 20
    )]
    InnerZipTooLarge { file: String },
    #[error(
        "{file} lies deeper than the limit of {} zips in zips; unpack the outer ones",
        limits::ARCHIVE_NESTING
    )]
    ZipTooDeep { file: String },
    #[error("{file}: {}", limits::expands_too_far())]
    ZipExpandsTooFar { file: String },

    // Fields and columns.
    #[error(
        "no record has a field '{name}': only tables, JSON and pages have named fields; leave that setting out"
    )]
    NoNamedFields { name: String },
    #[error("no record has a field '{name}'; their fields are {}", present.join(", "))]
    MissingField { name: String, present: Vec<String> },
    #[error("{file} has no column '{name}'; its columns are {}", columns.join(", "))]
    MissingColumn { file: String, name: String, columns: Vec<String> },
    #[error("{file} has two columns named '{name}'; rename or remove one")]
    RepeatedColumn { file: String, name: String },
    #[error(
        "{file} is a review queue without the column 'checked', so the model's own guesses would be learned; give that column its name again (its columns are {})",
        columns.join(", ")
    )]
    NoCheckedColumn { file: String, columns: Vec<String> },

    // Records.
    #[error("{0}; it may hold corrections, so mend it or move it away")]
    UnreadableCorrections(RecordFault),
    #[error("{0}; mend it, or leave out --strict to set it aside")]
    Strict(RecordFault),
    /// The only record of an input is unreadable.
    #[error("{0}")]
    Unreadable(RecordFault),
    /// A record that shows that the others of its file may be misread.
    #[error("{0}")]
    Ambiguous(RecordFault),
    #[error(
        "{unreadable} of {records} records in {input} are unreadable, first {first} (to go on without them, set ingest.max_unreadable_share=1)"
    )]
    TooManyUnreadable { input: String, unreadable: usize, records: usize, first: RecordFault },
    #[error(
        "no usable document: all were set aside ({reasons}), first {first}; docs/formats.md says what is read"
    )]
    AllSetAside { reasons: String, first: RecordFault },
    #[error("no usable document in {input}: it is empty")]
    EmptyInput { input: String },
    #[error(
        "no usable document: the rows are not checked, or have no texts; give their documents as an input too"
    )]
    NoUsableCorrections,
    #[error(
        "{file}: '{label}' may be one label or several; set ingest.label_separator='#' to part it, or ingest.label_separator=';' to keep it whole"
    )]
    AmbiguousHash { file: Arc<str>, label: String },
    #[error(
        "{file}: the label {label:?} looks like a list, or a piece of one; write its labels as 'a; b', or set ingest.literal_labels=true if it is one label"
    )]
    ListAsLabel { file: Arc<str>, label: String },
    /// Two texts of one ruling, of which neither is known to be newer.
    #[error("{}", two_texts(id, first, second))]
    RivalVersions { id: String, first: Place, second: Place },
    #[error(
        "{}; give monthly files whose ids recur with --corrections",
        two_texts(id, first, second)
    )]
    RepeatedId { id: String, first: Place, second: Place },
    #[error(
        "{place}: the date {date} can be read day first or month first; set ingest.date_order=day-first or month-first"
    )]
    AmbiguousDate { place: Place, date: String },

    #[error(transparent)]
    Artifact(#[from] lexcat_artifact::Error),
    #[error(transparent)]
    Output(#[from] lexcat_output::Error),
}

impl Error {
    /// For a fault of a whole file.
    pub(crate) fn unreadable(file: &Arc<str>, refusal: &Refusal) -> Self {
        Self::Unreadable(RecordFault::new(&Place { file: file.clone(), line: 1 }, refusal))
    }

    /// Whether the command was given an output that it may not write.
    pub fn is_wrong_call(&self) -> bool {
        match self {
            Self::Artifact(error) => error.is_wrong_call(),
            Self::Output(error) => error.is_wrong_call(),
            _ => false,
        }
    }

    pub(crate) fn opening(path: &Path) -> impl Fn(io::Error) -> Self {
        move |source| Self::CannotOpen { file: path.display().to_string(), source }
    }

    pub(crate) fn reading(file: &str) -> impl Fn(io::Error) -> Self {
        move |cause| Self::BrokenOff { file: file.to_owned(), cause }
    }
}

fn two_texts(id: &str, first: &Place, second: &Place) -> String {
    format!(
        "id {id} has one text at {first} and another at {second}; remove one, or give it another id"
    )
}

/// A fault after which nothing tells where the next record begins.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum SyntaxFault {
    #[error("the JSON has something other than an object here; give a list of objects")]
    NotAnObject,
    #[error("the JSON array is cut off; export it again")]
    OpenArray,
    #[error(
        "after this list the JSON has more records, or is cut off; save each list as a file of its own"
    )]
    AfterWrapped,
    #[error(
        "the JSON object that starts here never ends; the file is cut off, or a quote is missing"
    )]
    OpenObject,
    #[error(
        "a quote opens a cell here and never closes it; double the quotes in that cell and put it between quotes, or save the table again"
    )]
    OpenQuote,
}

impl SyntaxFault {
    pub(crate) fn at(self, file: &str, line: u64) -> Error {
        Error::Syntax { place: Place { file: file.into(), line }, fault: self }
    }
}

/// What is wrong with the file that `ingest.hierarchy` names.
#[derive(Debug, thiserror::Error)]
pub enum HierarchyFault {
    #[error("{file} is not Rechtspraak's list of law areas")]
    FaultyXml { file: String, source: ParserError },
    #[error("{file} is not Rechtspraak's list of law areas: it has no Rechtsgebied within another")]
    NoLawAreas { file: String },
    #[error("{file} has no parent with a child; {HIERARCHY_ADVICE}")]
    NoLinks { file: String },
    #[error(
        "{file}:{line}: '{text}' looks like a header; {HIERARCHY_ADVICE} (if these are labels, put another line first)"
    )]
    Header { file: String, line: usize, text: String },
    #[error("{file}:{line}: {HIERARCHY_ADVICE}")]
    NotALink { file: String, line: usize },
    #[error(
        "{file}:{line}: '{parent}; {child}' closes a cycle, so '{child}' would lie below itself; remove a line of that cycle"
    )]
    Cycle { file: String, line: usize, parent: String, child: String },
}

/// Why a vocabulary cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum VocabularyFault {
    #[error("{file} is over the limit of {} MiB for a vocabulary", limits::VOCABULARY_BYTES >> 20)]
    TooLarge { file: Arc<str> },
    #[error(
        "{place}: this entity uses another, or is over the limit of {} bytes; write it out, or save the vocabulary as Turtle",
        limits::ENTITY_BYTES
    )]
    LargeEntity { place: Place },
    #[error("{place}: {detail}")]
    Syntax { place: Place, detail: String },
    #[error(
        "{file} has no header that names a column of terms (the first row is {first_row:?}); call the columns id, term, synonyms, broader and replaced_by"
    )]
    NoHeader { file: Arc<str>, first_row: String },
    #[error("{file} has no concept in use; docs/vocabulary.md says what is read")]
    NoConcepts { file: Arc<str> },
    #[error("{place}: the row has neither an id nor a term; repeat those of its concept")]
    NoTerm { place: Place },
    #[error(
        "{second}: the id {id} is repeated, for '{}' here and '{}' at {first}; give each concept its own id",
        terms[1],
        terms[0]
    )]
    RepeatedId { id: String, terms: Box<[String; 2]>, first: Place, second: Place },
    #[error(
        "{place}: the link from '{from}' to '{to}' closes a cycle, so '{from}' would {relation} itself; remove a link of that cycle"
    )]
    Cycle { place: Place, from: String, to: String, relation: &'static str },
    #[error(
        "no label of these documents, such as '{label}', is in the vocabulary; give the vocabulary that they were labelled from"
    )]
    Unrelated { label: String },
    #[error(
        "the label '{label}' of {document} is outside the vocabulary; mend it, or leave out --strict to list all such labels"
    )]
    Strict { label: String, document: String },
}
