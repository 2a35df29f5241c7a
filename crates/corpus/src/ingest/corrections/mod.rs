//! Finding the document that each row of a review queue is about, and learning the checked rows.

mod index;
pub(super) mod learning;
mod review_folders;
pub(super) mod row;
pub(super) mod saves;
pub(crate) mod survey;
