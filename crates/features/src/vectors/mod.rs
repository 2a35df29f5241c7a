//! From counts to weighted vectors: all that is learned from the training rows.

mod frequencies;
pub(crate) mod rows;
pub(crate) mod selection;
pub(crate) mod space;
pub(crate) mod weighting;
pub(crate) mod word_columns;
