//! Cutting a file with one record a line into jobs.

use std::io::{BufRead, BufReader};
use std::sync::Arc;

use crate::batch::Outcome;
use crate::error::Error;
use crate::limits;
use crate::read::encoding::decode_record;
use crate::read::feed::{Feed, JOB_BYTES, Reading};
use crate::read::rules::Rules;
use crate::read::stream::{Stream, read_more};
use crate::record::Record;
use crate::refusal::Refusal;

/// Parses a line, given its number among the records of its file.
pub(super) trait LineParser:
    Fn(&str, u64, &Rules) -> Result<Record, Refusal> + Clone + Send + 'static
{
}

impl<F> LineParser for F where
    F: Fn(&str, u64, &Rules) -> Result<Record, Refusal> + Clone + Send + 'static
{
}

/// Where a line stands in its file, counted from 1.
#[derive(Clone, Copy)]
struct Position {
    line: u64,
    record: u64,
    skipped: Skipped,
}

/// Which lines are no records.
#[derive(Clone, Copy)]
pub(super) enum Skipped {
    None,
    Empty,
    /// Also those that begin with this byte.
    Comments(u8),
}

impl Position {
    fn is_record(&self, line: &[u8]) -> bool {
        match self.skipped {
            Skipped::None => true,
            Skipped::Empty => !line.is_empty(),
            Skipped::Comments(mark) => line.first().is_some_and(|&first| first != mark),
        }
    }

    fn pass_line(&mut self, is_record: bool) {
        self.line += 1;
        self.record += u64::from(is_record);
    }
}

/// The lines of a file that are still to be read.
pub(super) struct Lines<R> {
    pub reader: R,
    pub next_line: u64,
    pub is_live: bool,
    pub skipped: Skipped,
}

pub(super) fn read(
    file: &Arc<str>,
    stream: Stream,
    parse: impl LineParser,
    feed: &Feed,
) -> Reading {
    let is_live = stream.is_live;
    let reader = BufReader::new(stream.into_reader());
    read_rest(file, Lines { reader, next_line: 1, is_live, skipped: Skipped::Empty }, parse, feed)
}

pub(super) fn read_rest(
    file: &Arc<str>,
    lines: Lines<impl BufRead>,
    parse: impl LineParser,
    feed: &Feed,
) -> Reading {
    let broken_off = Error::reading(file);
    let Lines { mut reader, next_line, is_live, skipped } = lines;
    let mut chunk = Vec::new();
    let mut position = Position { line: next_line, record: 1, skipped };
    loop {
        let start = chunk.len();
        let count = read_more(&mut reader, &mut chunk, JOB_BYTES, is_live).map_err(&broken_off)?;
        let has_ended = count == 0;
        let cut = match memchr::memrchr(b'\n', &chunk[start..]) {
            Some(last) => start + last + 1,
            None if chunk.len() > limits::DOCUMENT_BYTES => {
                chunk = Vec::new();
                reader.skip_until(b'\n').map_err(&broken_off)?;
                feed.refuse(file, position.line, Refusal::too_large())?;
                position.pass_line(true);
                continue;
            }
            None if has_ended && chunk.is_empty() => return Ok(()),
            None if has_ended => chunk.len(),
            None => continue,
        };
        let unfinished_line = chunk.split_off(cut);
        let whole_lines = std::mem::replace(&mut chunk, unfinished_line);
        let first = position;
        for line in split(&whole_lines) {
            position.pass_line(position.is_record(line));
        }
        let file = file.clone();
        let parse = parse.clone();
        feed.push(move |rules| parse_lines(&file, &whole_lines, first, parse, rules))?;
    }
}

/// The lines of a chunk, trimmed.
pub(super) fn split(chunk: &[u8]) -> impl Iterator<Item = &[u8]> {
    let unended = (!chunk.ends_with(b"\n")).then_some(chunk.len());
    let ends = memchr::memchr_iter(b'\n', chunk).chain(unended);
    let mut start = 0;
    ends.map(move |end| {
        let line = &chunk[start..end];
        start = end + 1;
        line.trim_ascii()
    })
}

fn parse_lines(
    file: &Arc<str>,
    chunk: &[u8],
    mut position: Position,
    parse: impl LineParser,
    rules: &Rules,
) -> Vec<Outcome> {
    let mut outcomes = Vec::new();
    for line in split(chunk) {
        if position.is_record(line) {
            let record = text_of(line).and_then(|text| parse(text, position.record, rules));
            outcomes.push(Outcome::new(file, position.line, record));
        }
        position.pass_line(position.is_record(line));
    }
    outcomes
}

fn text_of(line: &[u8]) -> Result<&str, Refusal> {
    if line.len() > limits::DOCUMENT_BYTES {
        return Err(Refusal::too_large());
    }
    // Files joined with cat keep their byte order marks.
    Ok(decode_record(line)?.trim_start_matches('\u{feff}'))
}
