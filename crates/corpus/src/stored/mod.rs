//! How a corpus and a shard of ingest lie in a file.
//!
//! The order of fields and variants here is the format. A change needs a new format version and a
//! migration; the working types may change freely.

pub(crate) mod catalogue;
pub(crate) mod corpus;
pub(crate) mod parts;
pub(crate) mod record;
pub(crate) mod shard;
mod vocabulary;
