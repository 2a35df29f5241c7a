//! One module for each input format. `read/format.rs` says when each is used.

pub(super) mod annif;
pub(super) mod arff;
pub(super) mod corpus;
pub(super) mod delimited;
pub(super) mod fasttext;
pub(super) mod json;
pub(super) mod json_wrapper;
pub(super) mod markup;
pub(super) mod office;
pub(super) mod parquet;
pub(super) mod pdf;
pub(super) mod plain_text;
pub(super) mod tabbed_lines;
pub(super) mod xlsx;

// The kinds of markup.
mod akoma_ntoso;
mod dgsi_page;
mod rechtspraak;

// What those are made of.
mod html;
mod html_tag;
mod json_object;
mod lines;
mod plain_tabs;
mod prose;
mod quotes;
mod text_builder;
mod xml;
