//! Deciding documents that were not trained on, so that they can be scored.
//!
//! A [`Splitter`](splitter::Splitter) divides the documents, and each split is tuned and fitted on
//! its training side alone. [`test_corpus`] applies a finished model to other documents.

mod by_date;
mod by_group;
pub mod changes;
pub mod decisions;
mod given;
pub mod held_out;
pub mod settings;
pub mod split_validation;
pub mod splitter;
mod stratify;
pub mod test_corpus;
