//! JSON records: one a line, in an array, or printed over several lines.

use std::io::{BufRead, BufReader};
use std::sync::Arc;

use anyhow::{Result, bail, ensure};
use serde_json::{Map, Value};

use super::decode::{self, Stream};
use super::fields::Gathered;
use super::{Feed, JOB_BYTES, Rules};
use crate::record::Refusal;
use crate::{Outcome, Record, limits};

pub fn parse(json: &str, number: u64, rules: &Rules) -> Result<Record, Refusal> {
    let object: Map<String, Value> = serde_json::from_str(json).map_err(|error| {
        let message = error.to_string();
        let cause = message.split(" at line ").next().unwrap_or_default();
        let refusal = Refusal::corrupt(format!(
            "it is not a JSON object: {cause} in column {}",
            error.column()
        ));
        Refusal { lines_in: error.line().saturating_sub(1) as u64, ..refusal }
    })?;
    rules.census.note(object.keys());
    let mut gathered = Gathered::default();
    for (name, value) in object {
        if let Some(field) = rules.fields.find(&name) {
            gathered.offer(field, value);
        }
    }
    gathered.into_record(number, rules.settings)
}

/// Whether a file begins an array of objects, or an object printed over several lines.
pub fn spans_lines(head: &[u8]) -> bool {
    match head.split_first() {
        Some((b'[', rest)) => matches!(rest.trim_ascii_start().first(), Some(b'{' | b']')),
        Some((b'{', rest)) => {
            matches!(rest.iter().find(|&&byte| byte != b' '), Some(b'\n' | b'\r'))
        }
        _ => false,
    }
}

/// Cuts the outermost objects out of a stream, so that they can be parsed in parallel and one
/// faulty record spoils no other.
pub fn read_values(file: &Arc<str>, stream: Stream, feed: &Feed) -> Result<()> {
    let mut reader = BufReader::with_capacity(JOB_BYTES, stream.into_reader());
    let (mut objects, mut bytes, mut number) = (Vec::new(), 0, 0);
    let flush = |objects: Vec<(u64, u64, Vec<u8>)>| {
        let file = file.clone();
        feed.push(move |rules| {
            let outcome = |(line, number, object): &(u64, u64, Vec<u8>)| {
                Outcome::new(
                    &file,
                    *line,
                    decode::record(object).and_then(|json| parse(json, *number, rules)),
                )
            };
            objects.iter().map(outcome).collect()
        })
    };
    let (mut line, mut in_array) = (1, false);
    while let Some(&byte) = reader.fill_buf()?.first() {
        match byte {
            b'{' => {
                let (object, lines) = next_object(&mut reader)
                    .map_err(|error| error.context(format!("{file}:{line}")))?;
                number += 1;
                if let Some(object) = object {
                    bytes += object.len();
                    objects.push((line, number, object));
                } else {
                    flush(std::mem::take(&mut objects))?;
                    feed.refuse(file, line, Refusal::too_large())?;
                }
                line += lines;
                if bytes >= JOB_BYTES {
                    flush(std::mem::take(&mut objects))?;
                    bytes = 0;
                }
                continue;
            }
            b'[' | b']' if in_array == (byte == b']') => in_array = !in_array,
            b'\n' => line += 1,
            b',' | b' ' | b'\r' | b'\t' => {}
            _ => bail!(
                "{file}:{line}: the JSON has something other than an object here; give a list of objects"
            ),
        }
        reader.consume(1);
    }
    ensure!(!in_array, "{file}:{line}: the JSON array is cut off; export it again");
    flush(objects)
}

/// The object, unless it is over the limit, and how many line breaks it has.
fn next_object(reader: &mut impl BufRead) -> Result<(Option<Vec<u8>>, u64)> {
    let mut size = 0;
    let mut lines = 0;
    let (mut object, mut depth, mut in_string, mut skip) = (Vec::new(), 0, false, 0);
    loop {
        let chunk = reader.fill_buf()?;
        ensure!(
            !chunk.is_empty(),
            "the JSON object that starts here never ends; the file is cut off, or a quote is missing"
        );
        let mut at = skip;
        while at < chunk.len() && (depth > 0 || size + at == 0) {
            let found = match in_string {
                true => memchr::memchr2(b'"', b'\\', &chunk[at..]),
                false => memchr::memchr3(b'"', b'{', b'}', &chunk[at..]),
            };
            at = found.map_or(chunk.len(), |found| at + found + 1);
            match found.map(|_| chunk[at - 1]) {
                Some(b'"') => in_string = !in_string,
                Some(b'\\') => at += 1,
                Some(b'{') => depth += 1,
                Some(_) => depth -= 1,
                None => {}
            }
        }
        let used = at.min(chunk.len());
        skip = at - used;
        size += used;
        lines += memchr::memchr_iter(b'\n', &chunk[..used]).count() as u64;
        let fits = size <= limits::DOCUMENT_BYTES;
        if fits {
            object.extend_from_slice(&chunk[..used]);
        }
        reader.consume(used);
        if depth == 0 {
            return Ok((fits.then_some(object), lines));
        }
    }
}
