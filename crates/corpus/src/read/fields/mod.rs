//! Records from named fields: the keys of JSON, the columns of tables and the rows of pages.
//!
//! A reader looks up each name in `names`, offers its value to a `Gathered`, and calls `to_record`.

mod dgsi;
pub(crate) mod exports;
pub(crate) mod gathered;
pub(crate) mod label_cell;
pub(crate) mod metadata;
pub(crate) mod names;
pub(crate) mod object;
pub(crate) mod parts;
pub(crate) mod printed_list;
mod source;
pub(crate) mod to_record;
