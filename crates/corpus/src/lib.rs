//! Legal documents in the forms that users hold them in, and the corpus that they make.
//!
//! [`read()`] streams [`Record`]s out of any input, [`ingest`] gathers them in a [`Corpus`], and
//! the corpus's [`Catalogue`] holds everything about the documents but their text.
//!
//! ```
//! use lexcat_corpus::{Corpus, IngestSettings, ingest};
//!
//! let folder = tempfile::tempdir()?;
//! let (input, output) = (folder.path().join("in.csv"), folder.path().join("corpus.bin"));
//! std::fs::write(&input, "Id;Tekst;Labels\n1;De huur is opgezegd.;Huurrecht\n")?;
//! ingest(&[input], &IngestSettings::default(), &output, None)?;
//! assert_eq!(Corpus::open(&output)?.catalogue.labels, ["Huurrecht"]);
//! # anyhow::Ok(())
//! ```

mod account;
mod builder;
mod catalogue;
mod corpus;
mod date;
pub mod fetch;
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
pub use catalogue::{Catalogue, Document, text_digest};
pub use corpus::{Corpus, Summary, Text};
pub use date::Date;
pub use hierarchy::Hierarchy;
pub use ingest::{Sources, ingest, ingest_shard, ingest_sources, merge_shards};
pub use labels::{fold_accents, label_key};
pub use profile::Profile;
pub use read::{
    Batch, documents_in, files_in, fingerprint, is_task_log, open_text, read, read_text,
};
pub use record::{Outcome, Place, Reason, Record, SECTION_ROLES, Section, TextField};
pub use settings::{DateOrder, EmptyLabels, IngestSettings, TextChoice};
