//! A review queue with its page: of new documents, or of an archive's likely mistakes.
//!
//! Each document becomes an `item`. The `queue` holds those on disk until all are known, puts them
//! in `order`, and writes the `files`. The `page` is one HTML file, made of those in `assets`.

pub mod files;
pub mod final_labels;
pub mod item;
pub mod mistakes;
pub mod order;
pub mod page;
pub mod queue;
