//! Legal documents in the forms that users hold them in, and the corpus that they make.
//!
//! A [`Corpus`] holds texts, and a [`Catalogue`] of everything else about its documents. Make one
//! [from files](Corpus::from_files) or [from documents in memory](Corpus::from_documents).
//! [`Sources`] is the whole ingest stage, with corrections, shards and a list of what was set aside.
//! [`read()`] streams the [`Record`]s of any input without making a corpus.
//!
//! ```
//! use lexcat_artifact::{Save, Storage};
//! use lexcat_corpus::{Corpus, IngestSettings};
//!
//! let folder = tempfile::tempdir()?;
//! let table = folder.path().join("rulings.csv");
//! std::fs::write(&table, "Id;Tekst;Labels\n1;De huur is opgezegd.;Huurrecht\n")?;
//!
//! let corpus = Corpus::from_files([table], &IngestSettings::default(), &Storage::Memory)?;
//! assert_eq!(corpus.catalogue.labels, ["Huurrecht"]);
//! corpus.save(folder.path().join("corpus.bin"))?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | folder | its job |
//! | --- | --- |
//! | `read` | from files to records; `read/format.rs` names every input format |
//! | `ingest` | from records to the documents and labels of a corpus |
//! | `hierarchy` | which labels are parents of which |
//! | `vocabulary` | the concepts that labels stand for |
//! | `stored` | how a corpus and a shard lie in a file |

mod account;
pub mod address;
mod batch;
mod catalogue;
mod corpus;
mod corpus_writer;
mod date;
mod digest;
mod document;
mod error;
mod hierarchy;
mod ingest;
mod labels;
pub mod language;
pub mod limits;
mod months;
mod part;
mod place;
mod profile;
mod queued;
mod read;
mod record;
mod refusal;
mod set_aside_list;
mod settings;
mod spot_check;
pub mod spreadsheet;
mod stored;
mod text;
mod vocabulary;
mod written_date;

pub use account::Account;
pub use batch::{Batch, Outcome};
pub use catalogue::{Catalogue, DocumentInfo};
pub use corpus::{Corpus, CorpusSummary};
pub use date::Date;
pub use digest::text_digest;
pub use document::Document;
pub use error::{Error, HierarchyFault, Result, SyntaxFault, VocabularyFault};
pub use hierarchy::tree::Hierarchy;
pub use ingest::corrections::survey::checked_rows_in;
pub use ingest::shards::merge_shards;
pub use ingest::sources::Sources;
pub use labels::{LabelKeys, fold_accents, label_key};
pub use part::GivenPart;
pub use place::{Place, RecordFault};
pub use profile::Profile;
pub use queued::{QueuedDocuments, queued_digests};
pub use read::fields::label_cell::labels_in_cell;
pub use read::fields::metadata::MetadataReader;
pub use read::fingerprint::fingerprint;
pub use read::inputs::{read, read_each_line};
pub use read::text_file::{open_text, read_text};
pub use read::walk::{RUN_STATE_FOLDER, documents_in, files_in, is_task_log};
pub use record::Record;
pub use refusal::{Refusal, SetAsideReason};
pub use set_aside_list::SET_ASIDE_LIST;
pub use settings::{DateOrder, EmptyLabels, IngestSettings, TextChoice};
pub use spot_check::SpotChecks;
pub use text::{SECTION_ROLES, Section, Text, TextField};
pub use vocabulary::concept::{Concept, ConceptName, Meaning};
pub use vocabulary::draft::{DRAFT, VocabularyDraft};
pub use vocabulary::file::VocabularyFile;
pub use vocabulary::label_concepts::{LabelConcepts, LabelFinder};
pub use vocabulary::nearest::NearestName;
pub use vocabulary::outside::{OUTSIDE_LABELS, OutsideLabel, report_outside_labels};
pub use vocabulary::thesaurus::Thesaurus;
