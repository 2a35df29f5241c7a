//! JSON records: one a line, in an array, or printed over several lines.

use std::io::{BufRead, BufReader, Read};
use std::sync::Arc;

use super::json_object::next_object;
use super::lines::{Lines, Skipped};
use super::{json_wrapper, lines};
use crate::error::{Error, SyntaxFault};
use crate::read::encoding::decode_record;
use crate::read::feed::{Feed, JOB_BYTES, Piece, Reading};
use crate::read::fields::object;
use crate::read::rules::Rules;
use crate::read::stream::Stream;
use crate::record::Record;
use crate::refusal::Refusal;
use crate::text::count_line_breaks;

/// Whether a file begins an array of objects, or an object printed over several lines.
pub(in crate::read) fn spans_lines(head: &[u8]) -> bool {
    match head.split_first() {
        Some((b'[', rest)) => matches!(rest.trim_ascii_start().first(), Some(b'{' | b']')),
        Some((b'{', rest)) => {
            matches!(rest.iter().find(|&&byte| byte != b' '), Some(b'\n' | b'\r'))
        }
        _ => false,
    }
}

pub(in crate::read) fn read_lines(file: &Arc<str>, stream: Stream, feed: &Feed) -> Reading {
    lines::read(file, stream, parse, feed)
}

/// Gives an outcome for every line as soon as it has come, also for an empty one.
pub(in crate::read) fn read_each_line(file: &Arc<str>, reader: impl Read, feed: &Feed) -> Reading {
    let reader = BufReader::new(reader);
    let all = Lines { reader, next_line: 1, is_live: true, skipped: Skipped::None };
    lines::read_rest(file, all, parse, feed)
}

/// Cuts the outermost objects out of a stream, so that they can be parsed in parallel and one
/// faulty record spoils no other. `wrapped_at` is where their array begins inside a wrapper.
pub(in crate::read) fn read_values(
    file: &Arc<str>,
    mut stream: Stream,
    wrapped_at: Option<usize>,
    feed: &Feed,
) -> Reading {
    let broken_off = Error::reading(file);
    let before: Vec<u8> = stream.head.drain(..wrapped_at.unwrap_or(0)).collect();
    let mut reader = BufReader::with_capacity(JOB_BYTES, stream.into_reader());
    let mut objects = Objects { file, feed, waiting: Vec::new(), waiting_bytes: 0, so_far: 0 };
    let mut line = 1 + count_line_breaks(&before);
    let mut is_in_array = false;
    while let Some(&byte) = reader.fill_buf().map_err(&broken_off)?.first() {
        match byte {
            b'{' => {
                let object = next_object(&mut reader).map_err(&broken_off)?;
                let object = object.ok_or_else(|| SyntaxFault::OpenObject.at(file, line))?;
                objects.push(line, object.bytes)?;
                line += object.line_breaks;
                continue;
            }
            b'[' if !is_in_array => is_in_array = true,
            b']' if wrapped_at.is_some() => {
                if !json_wrapper::ends_without_records(reader, &feed.rules.fields) {
                    return Err(SyntaxFault::AfterWrapped.at(file, line).into());
                }
                return objects.flush();
            }
            b']' if is_in_array => is_in_array = false,
            b'\n' => line += 1,
            b',' | b' ' | b'\r' | b'\t' => {}
            _ => return Err(SyntaxFault::NotAnObject.at(file, line).into()),
        }
        reader.consume(1);
    }
    if is_in_array {
        return Err(SyntaxFault::OpenArray.at(file, line).into());
    }
    objects.flush()
}

/// Gathers objects into jobs.
struct Objects<'a> {
    file: &'a Arc<str>,
    feed: &'a Feed<'a>,
    waiting: Vec<Piece<Vec<u8>>>,
    waiting_bytes: usize,
    so_far: u64,
}

impl Objects<'_> {
    /// An object over the limit has no bytes.
    fn push(&mut self, line: u64, bytes: Option<Vec<u8>>) -> Reading {
        self.so_far += 1;
        let Some(content) = bytes else {
            self.flush()?;
            return self.feed.refuse(self.file, line, Refusal::too_large());
        };
        self.waiting_bytes += content.len();
        self.waiting.push(Piece { line, number: self.so_far, content });
        if self.waiting_bytes >= JOB_BYTES {
            self.flush()?;
            self.waiting_bytes = 0;
        }
        Ok(())
    }

    fn flush(&mut self) -> Reading {
        self.feed.push_pieces(self.file, std::mem::take(&mut self.waiting), |object, rules| {
            parse(decode_record(&object.content)?, object.number, rules)
        })
    }
}

fn parse(json: &str, number: u64, rules: &Rules) -> Result<Record, Refusal> {
    object::parse(serde_json::from_str(json).map_err(not_an_object)?, number, rules)
}

fn not_an_object(error: serde_json::Error) -> Refusal {
    // The parser's message ends in a line within the record, which would mislead.
    let message = error.to_string();
    let cause = message.split(" at line ").next().unwrap_or_default();
    let detail = format!("it is not a JSON object: {cause} in column {}", error.column());
    Refusal { lines_in: error.line().saturating_sub(1) as u64, ..Refusal::corrupt(detail) }
}
