//! Annif's short texts: a line has a text, a tab, and the URIs of its subjects.

use std::sync::Arc;

use super::lines;
use crate::read::feed::{Feed, Reading};
use crate::read::fields::label_cell::addresses_in;
use crate::read::rules::Rules;
use crate::read::stream::Stream;
use crate::record::Record;
use crate::refusal::Refusal;

const LINES_SEARCHED: usize = 20;

/// Whether a file begins with such lines, and so has no header.
pub(in crate::read) fn has_subjects(head: &[u8]) -> bool {
    let lines = lines::split(head).filter(|line| !line.is_empty());
    let mut tabbed = lines.take(LINES_SEARCHED).filter(|line| line.contains(&b'\t'));
    let first = tabbed.next().map_or_default(String::from_utf8_lossy);
    first.split_once('\t').is_some_and(|(text, subjects)| {
        addresses_in(subjects).is_some() && addresses_in(text).is_none()
    })
}

pub(in crate::read) fn read(file: &Arc<str>, stream: Stream, feed: &Feed) -> Reading {
    lines::read(file, stream, parse, feed)
}

fn parse(line: &str, number: u64, _: &Rules) -> Result<Record, Refusal> {
    let not_addresses = || Refusal::corrupt("what follows its tab is not a list of URIs");
    let (text, labels) = match line.split_once('\t') {
        Some((text, subjects)) => (text, Some(addresses_in(subjects).ok_or_else(not_addresses)?)),
        // The line was trimmed, so it may have had no text or no subjects.
        None if addresses_in(line).is_some() => ("", None),
        None => (line, None),
    };
    let record = Record { text: text.trim().to_owned(), labels, ..Record::default() };
    Ok(record.with_text()?.numbered(number))
}
