//! Noticing a stray quote in a table. The CSV parser forgives one, and then takes whole rows for
//! the text of a single cell.

use std::io::{self, BufRead, Read};

use crate::text::count_line_breaks;

/// All that is held of a row over the limit.
const SKIPPED_AT_ONCE: u64 = 64 << 10;

#[derive(Clone, Copy, PartialEq)]
enum State {
    Outside,
    Inside,
    /// Just after a quote inside a cell, which either ends the cell or is the first of a pair.
    AfterQuote,
}

/// Passes bytes on, and fails where a quoted cell of several lines does not end properly.
pub(super) struct QuoteCheck<R> {
    inner: R,
    separator: u8,
    state: State,
    /// The last byte of the piece before.
    previous: u8,
    line: u64,
    /// The line on which the latest quoted cell began.
    opened: u64,
    has_failed: bool,
    /// Otherwise it only counts lines.
    is_enabled: bool,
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
            is_enabled: true,
        }
    }

    pub fn enabled(self, is_enabled: bool) -> Self {
        Self { is_enabled, ..self }
    }

    /// The line that reading has come to.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The line of the quote that made reading fail.
    pub fn stray_quote(&self) -> Option<u64> {
        self.has_failed.then_some(self.opened)
    }

    fn is_cell_edge(&self, byte: u8) -> bool {
        byte == self.separator || byte == b'\n' || byte == b'\r'
    }

    /// Follows the quotes in the next piece. An empty piece is the end of the input.
    fn scan(&mut self, bytes: &[u8]) {
        let Some(&last) = bytes.last() else {
            self.has_failed |= self.state == State::Inside;
            return;
        };
        let mut at = 0;
        while at < bytes.len() {
            if self.state == State::AfterQuote {
                if bytes[at] == b'"' {
                    self.state = State::Inside;
                    at += 1;
                    continue;
                }
                if !self.is_cell_edge(bytes[at]) && self.line > self.opened {
                    self.has_failed = true;
                    return;
                }
                self.state = State::Outside;
            }
            let Some(distance) = memchr::memchr(b'"', &bytes[at..]) else {
                self.line += count_line_breaks(&bytes[at..]);
                break;
            };
            let quote = at + distance;
            self.line += count_line_breaks(&bytes[at..quote]);
            self.pass_quote(if quote == 0 { self.previous } else { bytes[quote - 1] });
            at = quote + 1;
        }
        self.previous = last;
    }

    /// A quote in the middle of an unquoted cell is just a character.
    fn pass_quote(&mut self, byte_before: u8) {
        if self.state == State::Inside {
            self.state = State::AfterQuote;
        } else if self.is_enabled && self.is_cell_edge(byte_before) {
            self.state = State::Inside;
            self.opened = self.line;
        }
    }
}

impl<R: BufRead> QuoteCheck<R> {
    /// Passes over the rest of the row in hand, without keeping it.
    pub fn skip_row(&mut self, row_end: u8) -> io::Result<()> {
        let mut piece = Vec::new();
        loop {
            piece.clear();
            self.inner.by_ref().take(SKIPPED_AT_ONCE).read_until(row_end, &mut piece)?;
            self.scan(&piece);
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
        if !buffer.is_empty() {
            self.scan(&buffer[..count]);
        }
        if self.has_failed { Err(io::ErrorKind::InvalidData.into()) } else { Ok(count) }
    }
}
