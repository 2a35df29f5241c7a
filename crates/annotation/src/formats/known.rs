//! The formats that lexcat reads.
//!
//! To add one:
//!
//! 1. Write its `parse_line` in a file of its own; `treetagger.rs` is the shortest example.
//! 2. If its tags are new, give their classes in `tag_sets.rs`.
//! 3. List it in [`FORMATS`], and name it in `UnknownFormat` in `error.rs` and in docs/taggers.md.

use super::sink::Sink;
use super::{conllu, frog, palavras, treetagger};

pub(super) struct Format {
    pub name: &'static str,
    /// Gives the sink the words of a line. For a line in another format it returns `None`, and
    /// leaves the sink as it was.
    pub parse_line: fn(&str, &mut Sink) -> Option<()>,
}

/// The first that can parse a stream's first word is its format, so stricter ones come first.
pub(super) const FORMATS: &[Format] = &[
    Format { name: "Frog", parse_line: frog::parse_line },
    Format { name: "CoNLL-U", parse_line: conllu::parse_line },
    Format { name: "PALAVRAS", parse_line: palavras::parse_line },
    Format { name: "TreeTagger", parse_line: treetagger::parse_line },
];
