//! Legal documents in the forms that users hold them in, and the corpus that they make.
//!
//! [`Sources::ingest`] gathers them in a [`Corpus`].

mod account;
mod builder;
mod catalogue;
mod corpus;
mod date;
mod document;
mod error;
mod hierarchy;
mod hierarchy_file;
mod ingest;
mod labels;
pub mod language;
pub mod limits;
mod profile;
mod read;
mod record;
mod settings;
pub mod spreadsheet;

pub use account::{Account, SET_ASIDE_LIST};
pub use catalogue::{Catalogue, DocumentInfo, text_digest};
pub use corpus::{Corpus, CorpusSummary, Text};
pub use date::Date;
pub use document::Document;
pub use error::{Error, Result};
pub use hierarchy::Hierarchy;
pub use ingest::{Sources, merge_shards};
pub use labels::{fold_accents, label_key};
pub use profile::Profile;
pub use read::{
    Batch, documents_in, files_in, fingerprint, is_task_log, open_text, read, read_text,
};
pub use record::{Outcome, Place, Record, SECTION_ROLES, Section, SetAsideReason, TextField};
pub use settings::{DateOrder, EmptyLabels, IngestSettings, TextChoice};
