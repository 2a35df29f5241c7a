//! From records to the documents and labels of a corpus.
//!
//! Files, shards and documents in memory all come as batches to an `Intake`. That accounts for
//! each record and hands it to the `Builder`, which joins records into drafts of documents.
//! Dates, labels and corrections are settled last, when all records are known.

mod builder;
pub(crate) mod corrections;
mod dates;
mod drafts;
mod groups;
mod in_memory;
mod input;
mod intake;
mod label_folders;
mod labelling;
mod misreading;
mod notices;
pub(crate) mod shards;
pub(crate) mod sources;
mod spellings;
mod stored_labels;
mod vocabulary;
