//! fastText's lines: a text, with its labels as words anywhere in it.

use std::sync::Arc;

use memchr::memmem;

use super::lines;
use crate::read::feed::{Feed, Reading};
use crate::read::rules::Rules;
use crate::read::stream::Stream;
use crate::record::Record;
use crate::refusal::Refusal;

const LABEL_PREFIX: &str = "__label__";
/// Negative examples have no label, and may come first.
const LINES_SEARCHED: usize = 200;

/// Whether the beginning of a file has such lines.
pub(in crate::read) fn has_labels(head: &[u8]) -> bool {
    let prefix = LABEL_PREFIX.as_bytes();
    if memmem::find(head, prefix).is_none() {
        return false;
    }
    let has_label =
        |line: &[u8]| line.split(u8::is_ascii_whitespace).any(|word| word.starts_with(prefix));
    lines::split(head).take(LINES_SEARCHED).any(has_label)
}

pub(in crate::read) fn read(file: &Arc<str>, stream: Stream, feed: &Feed) -> Reading {
    lines::read(file, stream, parse, feed)
}

fn parse(line: &str, number: u64, _: &Rules) -> Result<Record, Refusal> {
    let mut labels = Vec::new();
    let mut text = String::with_capacity(line.len());
    let mut copied = 0;
    for start in memmem::find_iter(line.as_bytes(), LABEL_PREFIX) {
        let starts_word = line[..start].chars().next_back().is_none_or(char::is_whitespace);
        if start < copied || !starts_word {
            continue;
        }
        let word = line[start..].split(char::is_whitespace).next().unwrap_or_default();
        labels.push(word[LABEL_PREFIX.len()..].to_owned());
        text.push_str(line[copied..start].trim_start());
        copied = start + word.len();
    }
    text.push_str(line[copied..].trim_start());
    text.truncate(text.trim_end().len());
    let record = Record { text, labels: Some(labels), ..Record::default() };
    Ok(record.with_text()?.numbered(number))
}
