//! Formats with one record a line: JSON Lines and fastText's.

use std::io::{BufRead, BufReader};
use std::sync::Arc;

use anyhow::Result;

use super::decode::{self, Stream, read_more};
use super::fields::numbered;
use super::{Feed, JOB_BYTES, Rules};
use crate::record::Refusal;
use crate::{Outcome, Record, limits};

const LABEL_PREFIX: &str = "__label__";

/// Parses a line, given how many records its file has had so far.
pub type Parser = fn(&str, u64, &Rules) -> Result<Record, Refusal>;

fn split(chunk: &[u8]) -> impl Iterator<Item = &[u8]> {
    let mut start = 0;
    let unended = (!chunk.ends_with(b"\n")).then_some(chunk.len());
    memchr::memchr_iter(b'\n', chunk)
        .chain(unended)
        .map(move |end| chunk[std::mem::replace(&mut start, end + 1)..end].trim_ascii())
}

pub fn read(file: &Arc<str>, stream: Stream, parse: Parser, feed: &Feed) -> Result<()> {
    let live = stream.live;
    let mut reader = BufReader::new(stream.into_reader());
    let (mut chunk, mut line, mut records) = (Vec::new(), 1, 0);
    loop {
        let start = chunk.len();
        let ended = read_more(&mut reader, &mut chunk, JOB_BYTES, live)? == 0;
        let cut = match memchr::memrchr(b'\n', &chunk[start..]) {
            Some(last) => start + last + 1,
            None if chunk.len() > limits::DOCUMENT_BYTES => {
                chunk = Vec::new();
                reader.skip_until(b'\n')?;
                feed.refuse(file, line, Refusal::too_large())?;
                line += 1;
                records += 1;
                continue;
            }
            None if ended && chunk.is_empty() => return Ok(()),
            None if ended => chunk.len(),
            None => continue,
        };
        let rest = chunk.split_off(cut);
        let (whole, file) = (std::mem::replace(&mut chunk, rest), file.clone());
        let (first_line, first_record) = (line, records + 1);
        split(&whole)
            .for_each(|bytes| (line, records) = (line + 1, records + u64::from(!bytes.is_empty())));
        feed.push(move |rules| {
            let filled = (first_line..).zip(split(&whole)).filter(|(_, bytes)| !bytes.is_empty());
            let outcome = |((line, bytes), number): ((u64, &[u8]), u64)| {
                if bytes.len() > limits::DOCUMENT_BYTES {
                    return Outcome::new(&file, line, Err(Refusal::too_large()));
                }
                // Files joined with cat keep their byte order marks.
                let text = decode::record(bytes).map(|text| text.trim_start_matches('\u{feff}'));
                Outcome::new(&file, line, text.and_then(|text| parse(text, number, rules)))
            };
            filled.zip(first_record..).map(outcome).collect()
        })?;
    }
}

pub fn is_fasttext(head: &[u8]) -> bool {
    // Negative examples have no label, and may come first.
    let has_label = |line: &[u8]| {
        line.split(u8::is_ascii_whitespace).any(|word| word.starts_with(LABEL_PREFIX.as_bytes()))
    };
    memchr::memmem::find(head, LABEL_PREFIX.as_bytes()).is_some()
        && split(head).take(200).any(has_label)
}

pub fn parse_fasttext(line: &str, number: u64, _: &Rules) -> Result<Record, Refusal> {
    let (mut labels, mut text) = (Vec::new(), String::with_capacity(line.len()));
    let mut copied = 0;
    for start in memchr::memmem::find_iter(line.as_bytes(), LABEL_PREFIX) {
        if start >= copied && line[..start].chars().next_back().is_none_or(char::is_whitespace) {
            let word = line[start..].split(char::is_whitespace).next().unwrap_or_default();
            labels.push(word[LABEL_PREFIX.len()..].to_owned());
            text.push_str(line[copied..start].trim_start());
            copied = start + word.len();
        }
    }
    text.push_str(line[copied..].trim_start());
    text.truncate(text.trim_end().len());
    Ok(numbered(Record { text, labels: Some(labels), ..Record::default() }.with_text()?, number))
}
