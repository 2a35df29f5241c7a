//! Finding where a JSON object ends, without parsing it.

use std::io::{self, BufRead};

use crate::limits;
use crate::text::count_line_breaks;

pub(super) struct RawObject {
    /// `None` if it is over the limit.
    pub bytes: Option<Vec<u8>>,
    pub line_breaks: u64,
}

/// Takes the object that the reader stands at. `None` if the input ends before the object does.
pub(super) fn next_object(reader: &mut impl BufRead) -> io::Result<Option<RawObject>> {
    let mut scanner = Scanner::default();
    let mut bytes = Vec::new();
    let mut size = 0;
    let mut line_breaks = 0;
    loop {
        let chunk = reader.fill_buf()?;
        if chunk.is_empty() {
            return Ok(None);
        }
        let end = scanner.find_end(chunk);
        let used = end.unwrap_or(chunk.len());
        size += used;
        line_breaks += count_line_breaks(&chunk[..used]);
        let fits = size <= limits::DOCUMENT_BYTES;
        if fits {
            bytes.extend_from_slice(&chunk[..used]);
        }
        reader.consume(used);
        if end.is_some() {
            return Ok(Some(RawObject { bytes: fits.then_some(bytes), line_breaks }));
        }
    }
}

/// Follows braces and strings from chunk to chunk.
#[derive(Default)]
struct Scanner {
    depth: usize,
    is_in_string: bool,
    /// The last chunk ended in a backslash.
    starts_escaped: bool,
}

impl Scanner {
    /// The position after the closing brace, if that is in this chunk.
    fn find_end(&mut self, chunk: &[u8]) -> Option<usize> {
        let mut at = usize::from(self.starts_escaped);
        self.starts_escaped = false;
        while at < chunk.len() {
            at += if self.is_in_string {
                memchr::memchr2(b'"', b'\\', &chunk[at..])?
            } else {
                memchr::memchr3(b'"', b'{', b'}', &chunk[at..])?
            };
            match chunk[at] {
                b'"' => self.is_in_string = !self.is_in_string,
                b'\\' => at += 1,
                b'{' => self.depth += 1,
                _ => self.depth -= 1,
            }
            at += 1;
            if self.depth == 0 {
                return Some(at);
            }
        }
        self.starts_escaped = at > chunk.len();
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_object_ends_at_its_own_brace_wherever_the_chunks_are_cut() {
        let object = "{\"a\": \"\\\"}\\\\\",\n\"b\": {\"c\": \"{\"}}";
        let input = format!("{object}, {{}}");
        for chunk_bytes in 1..=input.len() {
            let mut reader = io::BufReader::with_capacity(chunk_bytes, input.as_bytes());
            let found = next_object(&mut reader).unwrap().unwrap();
            assert_eq!(found.bytes.unwrap(), object.as_bytes(), "{chunk_bytes}");
            assert_eq!(found.line_breaks, 1);
        }
    }
}
