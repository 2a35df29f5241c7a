//! The output of outside taggers, cut into documents.
//!
//! Each format is a file with one function that parses a line, and is listed in `known.rs`. The
//! reader does the rest: it tells the format, and finds the sentences and documents.

mod columns;
mod conllu;
pub(crate) mod error;
mod frog;
mod known;
mod palavras;
pub(crate) mod reader;
pub(crate) mod sink;
mod structure;
mod tag_sets;
mod treetagger;

pub use conllu::write_conllu;
pub use error::TaggedOutputError;
pub use reader::read_tagged;
pub use sink::TaggedDocument;
