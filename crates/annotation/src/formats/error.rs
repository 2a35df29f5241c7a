//! Why a tagger's output cannot be read.

use std::{fmt, io};

pub(super) const LONGEST_LINE: usize = lexcat_corpus::limits::DOCUMENT_BYTES;

/// `input` names the file or stream, and an `excerpt` is the start of its `line`.
#[derive(Debug, thiserror::Error)]
pub enum TaggedOutputError {
    #[error("{input}:{line} cannot be read; tagged output should be UTF-8")]
    Unreadable { input: String, line: u64, source: io::Error },
    #[error("{input}:{line} is longer than the limit of {} MiB", LONGEST_LINE >> 20)]
    LineTooLong { input: String, line: u64 },
    #[error(
        "{input} is FoLiA XML, which lexcat does not read; ask Frog for its columns with -o FILE or --outputdir, in place of -X or --xmldir"
    )]
    Folia { input: String },
    #[error(
        "{input}:{line} is not CoNLL-U, nor output of Frog, PALAVRAS or TreeTagger: {excerpt:?}"
    )]
    UnknownFormat { input: String, line: u64, excerpt: String },
    #[error(
        "{input}:{line} is not a line of {format} output, as the lines before it are: {excerpt:?}"
    )]
    StrayLine { input: String, line: u64, format: &'static str, excerpt: String },
    /// Most words of the document that starts at `line` have tags like these.
    #[error("{input}:{line}: {}", AboutUnknownTags(tags))]
    UnknownTags { input: String, line: u64, tags: Vec<String> },
}

/// What both the error and the warning say.
pub(super) struct AboutUnknownTags<'a>(pub &'a [String]);

impl fmt::Display for AboutUnknownTags<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let tags = self.0.join(", ");
        write!(f, "the tags {tags} are unknown; give their classes in annotate.tag_map")
    }
}
