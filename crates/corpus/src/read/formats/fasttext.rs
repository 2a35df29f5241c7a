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
pub(in crate::read) fn has_labels(head: &[u8], rules: &Rules) -> bool {
    let prefix = prefix(rules).as_bytes();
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

fn prefix<'a>(rules: &'a Rules) -> &'a str {
    rules.settings.label_prefix.as_deref().unwrap_or(LABEL_PREFIX)
}

fn parse(line: &str, number: u64, rules: &Rules) -> Result<Record, Refusal> {
    let prefix = prefix(rules);
    let mut labels = Vec::new();
    let mut text = String::with_capacity(line.len());
    let mut copied = 0;
    for start in memmem::find_iter(line.as_bytes(), prefix) {
        let starts_word = line[..start].chars().next_back().is_none_or(char::is_whitespace);
        if start < copied || !starts_word {
            continue;
        }
        let word = line[start..].split(char::is_whitespace).next().unwrap_or_default();
        for label in word.split(prefix).skip(1) {
            labels.push(without_comma(label, rules)?.to_owned());
        }
        text.push_str(line[copied..start].trim_start());
        copied = start + word.len();
    }
    text.push_str(line[copied..].trim_start());
    text.truncate(text.trim_end().len());
    let record = Record { text, labels: Some(labels), ..Record::default() };
    Ok(record.with_text()?.numbered(number))
}

/// Lines that were written as CSV have a comma after each label, and perhaps no space.
fn without_comma<'a>(label: &'a str, rules: &Rules) -> Result<&'a str, Refusal> {
    let label = label.trim_end_matches(',');
    let runs_into_text = label.split(',').skip(1).any(|rest| rest.starts_with(char::is_alphabetic));
    if runs_into_text && !rules.settings.literal_labels {
        return Err(Refusal::corrupt(format!(
            "its label '{label}' runs on after a comma; put a space there, or set ingest.literal_labels=true if it is one label"
        )));
    }
    Ok(label)
}
