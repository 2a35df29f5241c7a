//! One module for each input format. `read/format.rs` says when each is used.

pub(super) mod annif;
pub(super) mod corpus;
pub(super) mod delimited;
pub(super) mod dgsi_page;
pub(super) mod fasttext;
pub(super) mod json;
pub(super) mod plain_text;
pub(super) mod rechtspraak;
pub(super) mod xlsx;

// What those are made of.
mod html;
mod json_object;
mod lines;
mod quotes;
mod text_builder;
