//! Noticing a stray quote in a table. The CSV parser forgives one, and then takes whole rows for
//! the text of a single cell.

use std::io::{self, BufRead, Read};

const SKIPPED_AT_ONCE: u64 = 64 << 10;

#[derive(Clone, Copy, PartialEq)]
enum State {
    Outside,
    Inside,
    /// Just after a quote inside a cell, which either ends the cell or is the first of a pair.
    AfterQuote,
}

/// Passes bytes on, and fails where a quoted cell of several lines does not end properly.
pub struct QuoteCheck<R> {
    inner: R,
    separator: u8,
    state: State,
    previous: u8,
    pub line: u64,
    /// The line on which the open cell began.
    pub opened: u64,
    pub has_failed: bool,
}

impl<R> QuoteCheck<R> {
    pub fn new(inner: R, separator: u8) -> Self {
        Self {
            inner,
            separator,
            state: State::Outside,
            previous: b'\n',
            line: 1,
            opened: 0,
            has_failed: false,
        }
    }

    fn scan(&mut self, bytes: &[u8]) -> bool {
        let is_edge = |byte: u8| [self.separator, b'\n', b'\r'].contains(&byte);
        let mut at = 0;
        while at < bytes.len() {
            if self.state == State::AfterQuote {
                if bytes[at] == b'"' {
                    (self.state, at) = (State::Inside, at + 1);
                    continue;
                }
                if !is_edge(bytes[at]) && self.line > self.opened {
                    return false;
                }
                self.state = State::Outside;
            }
            let quote = memchr::memchr(b'"', &bytes[at..]).map_or(bytes.len(), |found| at + found);
            self.line += memchr::memchr_iter(b'\n', &bytes[at..quote]).count() as u64;
            if quote < bytes.len() && self.state == State::Inside {
                self.state = State::AfterQuote;
            } else if quote < bytes.len()
                && is_edge(quote.checked_sub(1).map_or(self.previous, |before| bytes[before]))
            {
                (self.state, self.opened) = (State::Inside, self.line);
            }
            at = quote + 1;
        }
        self.previous = bytes.last().copied().unwrap_or(self.previous);
        !bytes.is_empty() || self.state != State::Inside
    }
}

impl<R: BufRead> QuoteCheck<R> {
    /// Passes over the rest of the row in hand, without keeping it.
    pub fn skip_row(&mut self, row_end: u8) -> io::Result<()> {
        let mut piece = Vec::new();
        loop {
            piece.clear();
            self.inner.by_ref().take(SKIPPED_AT_ONCE).read_until(row_end, &mut piece)?;
            self.has_failed |= !self.scan(&piece);
            let has_ended = piece.last() == Some(&row_end) && self.state == State::Outside;
            if has_ended || piece.is_empty() || self.has_failed {
                return Ok(());
            }
        }
    }
}

impl<R: Read> Read for QuoteCheck<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.inner.read(buffer)?;
        self.has_failed |= !buffer.is_empty() && !self.scan(&buffer[..count]);
        if self.has_failed { Err(io::ErrorKind::InvalidData.into()) } else { Ok(count) }
    }
}
