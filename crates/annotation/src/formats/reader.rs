//! Reading a tagger's output line by line, in whichever format it is.

use std::collections::BTreeMap;
use std::io::{BufRead, Read};
use std::path::Path;

use super::error::{AboutUnknownTags, LONGEST_LINE, TaggedOutputError};
use super::known::{FORMATS, Format};
use super::sink::{Sink, TaggedDocument};
use super::structure::Structure;
use crate::error::Result;
use crate::pos::Pos;

/// How much a message quotes of a line, and how many unknown tags it names.
const QUOTED_CHARACTERS: usize = 60;
const NAMED_TAGS: usize = 8;

/// The documents in a file of tagged output, up to the first error. `tag_map` gives classes for
/// the tagger's own tags, as in [`AnnotateSettings`](crate::AnnotateSettings).
pub fn read_tagged<'a>(
    path: &Path,
    tag_map: &'a BTreeMap<String, Pos>,
) -> Result<impl Iterator<Item = Result<TaggedDocument>> + use<'a>> {
    let text = lexcat_corpus::open_text(path)?;
    Ok(TaggedReader::new(&path.to_string_lossy(), text, tag_map))
}

/// Yields each document as soon as its last line has come.
pub(crate) struct TaggedReader<'a, R> {
    name: String,
    input: R,
    line: String,
    /// The first line with a word settles it.
    format: Option<&'static Format>,
    sink: Sink<'a>,
    has_input_ended: bool,
    is_done: bool,
}

impl<R: BufRead> Iterator for TaggedReader<'_, R> {
    type Item = Result<TaggedDocument>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.is_done {
            return None;
        }
        let next = self.next_document();
        self.is_done = !matches!(next, Ok(Some(_)));
        next.map_err(Into::into).transpose()
    }
}

impl<'a, R: BufRead> TaggedReader<'a, R> {
    /// `name` stands for the input in messages.
    pub fn new(name: &str, input: R, tag_map: &'a BTreeMap<String, Pos>) -> Self {
        Self {
            name: name.to_owned(),
            input,
            line: String::new(),
            format: None,
            sink: Sink::new(tag_map),
            has_input_ended: false,
            is_done: false,
        }
    }

    fn next_document(&mut self) -> Result<Option<TaggedDocument>, TaggedOutputError> {
        while self.sink.finished.is_empty() && !self.has_input_ended {
            self.read_line()?;
            if self.has_input_ended {
                self.sink.end_document();
            } else {
                self.parse_line()?;
            }
        }
        let Some(document) = self.sink.finished.pop_front() else {
            self.warn_of_unknown_tags();
            return Ok(None);
        };
        // Such a document stops here, before any cache can keep it.
        if document.has_unknown_tag_set() {
            return Err(TaggedOutputError::UnknownTags {
                input: self.name.clone(),
                line: document.line,
                tags: self.some_unknown_tags(),
            });
        }
        Ok(Some(document))
    }

    fn read_line(&mut self) -> Result<(), TaggedOutputError> {
        self.line.clear();
        self.sink.line += 1;
        let line = self.sink.line;
        let mut limited = self.input.by_ref().take(LONGEST_LINE as u64);
        match limited.read_line(&mut self.line) {
            Ok(LONGEST_LINE) => {
                Err(TaggedOutputError::LineTooLong { input: self.name.clone(), line })
            }
            Ok(bytes) => {
                self.has_input_ended = bytes == 0;
                Ok(())
            }
            Err(source) => {
                Err(TaggedOutputError::Unreadable { input: self.name.clone(), line, source })
            }
        }
    }

    fn parse_line(&mut self) -> Result<(), TaggedOutputError> {
        let line = self.line.trim_end_matches(['\n', '\r']);
        if self.format.is_none() && line.contains("<FoLiA") {
            return Err(TaggedOutputError::Folia { input: self.name.clone() });
        }
        match Structure::of(line) {
            Some(Structure::NewDocument { id }) => self.sink.begin_document(id),
            Some(Structure::NewSentence) => self.sink.end_sentence(),
            Some(Structure::Ignored) => {}
            None => {
                let format = parse_words(line, self.format, &mut self.sink);
                self.format = Some(format.ok_or_else(|| self.unparsable(line))?);
            }
        }
        Ok(())
    }

    fn unparsable(&self, text: &str) -> TaggedOutputError {
        let input = self.name.clone();
        let line = self.sink.line;
        let excerpt = text.chars().take(QUOTED_CHARACTERS).collect();
        match self.format {
            Some(format) => {
                TaggedOutputError::StrayLine { input, line, format: format.name, excerpt }
            }
            None => TaggedOutputError::UnknownFormat { input, line, excerpt },
        }
    }

    fn some_unknown_tags(&self) -> Vec<String> {
        self.sink.unknown_tags.keys().take(NAMED_TAGS).cloned().collect()
    }

    fn warn_of_unknown_tags(&self) {
        let words: usize = self.sink.unknown_tags.values().sum();
        if words > 0 {
            let tags = self.some_unknown_tags();
            log::warn!(
                "{}: {words} words have the class X: {}",
                self.name,
                AboutUnknownTags(&tags)
            );
        }
    }
}

/// Parses a line in the `settled` format, or else in the first that fits, and returns that format.
fn parse_words(
    line: &str,
    settled: Option<&'static Format>,
    sink: &mut Sink,
) -> Option<&'static Format> {
    for format in settled.map_or(FORMATS, std::slice::from_ref) {
        let parsed = (format.parse_line)(line, sink);
        if parsed.is_some() {
            return Some(format);
        }
    }
    None
}
