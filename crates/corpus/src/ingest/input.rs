//! Which input a record came from.

#[derive(Clone, Copy)]
pub(super) struct Input {
    pub number: usize,
    /// Its number, but equal for all single documents that were named directly, as by `*.html`.
    pub group: usize,
    /// It was given with `--corrections`.
    pub is_corrections: bool,
    /// It is the output of an earlier ingest.
    pub is_corpus: bool,
    /// It was given with `--test`.
    pub is_test: bool,
}
