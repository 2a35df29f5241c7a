//! Reading records from any input, in parallel and in input order.
//!
//! One thread walks the `inputs`, opens `containers` and cuts files into jobs, which the pool
//! parses. A new input format is a module in `formats`, and `format` is the one place that names it.

mod binary;
pub(crate) mod census;
mod contained;
mod containers;
pub(crate) mod encoding;
mod feed;
pub(crate) mod fields;
pub(crate) mod file_name;
pub(crate) mod fingerprint;
pub(crate) mod format;
mod formats;
pub(crate) mod inputs;
mod rules;
pub(crate) mod sheets;
mod stream;
mod subject_files;
pub(crate) mod table;
pub(crate) mod text_file;
pub(crate) mod walk;
mod whole_file;
mod zip;
