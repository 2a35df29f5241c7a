//! CSV and TSV: finding the separator and the header, and cutting out the rows.

use std::io::{self, BufReader, Read};
use std::sync::Arc;

use anyhow::{Result, ensure};
use csv::{ByteRecord, ReaderBuilder, Terminator};

use super::decode::Stream;
use super::fields::Role;
use super::quotes::QuoteCheck;
use super::table::{HEADER_ROWS, Header, Rows};
use super::{Feed, Rules};
use crate::limits;

pub struct Layout {
    parser: ReaderBuilder,
    separator: u8,
    row_end: u8,
    rows_above: usize,
    header: Header,
}

impl Layout {
    /// Tries each separator. Unless the file is named as a table, it must have ids or labels:
    /// a ruling can hold a little table of its own.
    pub fn find(head: &[u8], rules: &Rules, is_table: bool) -> Option<Self> {
        // Ending rows at the line feed alone keeps line numbers right for CRLF too.
        let has_bare_returns =
            memchr::memchr_iter(b'\r', head).take(1).any(|at| head.get(at + 1) != Some(&b'\n'));
        let layout = |separator: &u8| {
            let mut parser = ReaderBuilder::new();
            parser
                .has_headers(false)
                .flexible(true)
                .delimiter(*separator)
                .buffer_capacity(64 << 10);
            parser.terminator(if has_bare_returns {
                Terminator::CRLF
            } else {
                Terminator::Any(b'\n')
            });
            let rows: Vec<_> =
                parser.from_reader(head).into_byte_records().take(HEADER_ROWS).flatten().collect();
            let (rows_above, header) = Header::among(rows.iter(), rules)?;
            let row_end = if has_bare_returns { b'\r' } else { b'\n' };
            Some(Self { parser, separator: *separator, row_end, rows_above, header })
        };
        let layouts = b",;\t|".iter().filter_map(layout).filter(|layout| {
            is_table || layout.header.has(Role::Id) || layout.header.has(Role::Labels)
        });
        layouts.min_by_key(|layout| {
            std::cmp::Reverse((layout.header.known(), layout.header.columns.len()))
        })
    }
}

/// Ends the parser's input once a row is over the limit, so that it holds no more of that row.
struct RowLimit<R> {
    inner: R,
    left: usize,
    was_reached: bool,
}

impl<R: Read> Read for RowLimit<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.left == 0 {
            self.was_reached = true;
            return Ok(0);
        }
        let count = self.inner.read(buffer)?;
        self.left = self.left.saturating_sub(count);
        Ok(count)
    }
}

pub fn read(file: &Arc<str>, stream: Stream, layout: Layout, feed: &Feed) -> Result<()> {
    let mut rows = Rows::new(file.clone(), layout.header, feed)?;
    // With a last line break, every row ends alike, which keeps the count of lines simple.
    let bytes = BufReader::new(stream.into_reader().chain(&b"\n"[..]));
    let parser = |inner| layout.parser.from_reader(RowLimit { inner, left: 0, was_reached: false });
    let mut reader = parser(QuoteCheck::new(bytes, layout.separator));
    let mut row = ByteRecord::new();
    // The lines that earlier parsers read. A new one starts after each row that is over the limit.
    let mut lines_before = 0;
    for at in 0.. {
        reader.get_mut().left = limits::DOCUMENT_BYTES + 1;
        let more = reader.read_byte_record(&mut row);
        let is_cut = reader.get_ref().was_reached;
        if is_cut {
            reader.get_mut().inner.skip_row(layout.row_end)?;
        }
        let quotes = &reader.get_ref().inner;
        ensure!(
            !quotes.has_failed,
            "{file}:{}: a quote opens a cell here and never closes it; double the quotes in that cell and put it between quotes, or save the table again",
            quotes.opened
        );
        let more = more.map_err(io::Error::other)?;
        let breaks = memchr::memchr_iter(b'\n', row.as_slice()).count() as u64 + u64::from(!is_cut);
        let line = (lines_before + reader.position().line()).saturating_sub(breaks);
        let line = line.max(at as u64 + 1);
        if is_cut {
            rows.push_too_large(line)?;
            lines_before = quotes.line - 1;
            reader = parser(reader.into_inner().inner);
        } else if !more {
            break;
        } else if at > layout.rows_above {
            rows.push(line, &row)?;
        }
    }
    rows.flush()
}
