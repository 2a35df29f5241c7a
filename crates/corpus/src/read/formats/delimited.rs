//! CSV and TSV: finding the separator and the header, and cutting out the rows.

use std::cmp::Reverse;
use std::io::{self, BufReader, Read};
use std::sync::Arc;

use csv::{ByteRecord, ReaderBuilder, Terminator};

use super::plain_tabs;
use super::quotes::QuoteCheck;
use crate::error::{Error, SyntaxFault};
use crate::limits;
use crate::read::feed::{Feed, Reading};
use crate::read::fields::names::Role;
use crate::read::rules::Rules;
use crate::read::stream::Stream;
use crate::read::table::header::{HEADER_ROWS, Header};
use crate::read::table::rows::Rows;
use crate::text::count_line_breaks;

/// Of those that fit equally well, the first is taken.
pub(in crate::read) const SEPARATORS: [u8; 4] = *b",;\t|";
const BUFFER_BYTES: usize = 64 << 10;

/// How cells and rows end.
#[derive(Clone, Copy)]
struct Dialect {
    separator: u8,
    row_end: u8,
    /// Whether a quote may open a cell. Many programs write TSV without that.
    has_quoting: bool,
}

impl Dialect {
    fn parser<R: Read>(self, input: R) -> csv::Reader<R> {
        // Ending rows at the line feed alone keeps line numbers right for CRLF too.
        let terminator =
            if self.row_end == b'\r' { Terminator::CRLF } else { Terminator::Any(b'\n') };
        ReaderBuilder::new()
            .has_headers(false)
            .flexible(true)
            .quoting(self.has_quoting)
            .delimiter(self.separator)
            .terminator(terminator)
            .buffer_capacity(BUFFER_BYTES)
            .from_reader(input)
    }
}

/// A carriage return ends rows only if the first one stands without a line feed.
fn row_end(head: &[u8]) -> u8 {
    match memchr::memchr(b'\r', head) {
        Some(at) if head.get(at + 1) != Some(&b'\n') => b'\r',
        _ => b'\n',
    }
}

pub(in crate::read) struct Layout {
    dialect: Dialect,
    rows_before_data: usize,
    header: Header,
}

impl Layout {
    /// Tries each separator. Unless the file is named as a table, it must have ids or labels:
    /// a ruling can hold a little table of its own.
    pub fn find(head: &[u8], rules: &Rules, is_named_table: bool) -> Option<Self> {
        let row_end = row_end(head);
        let mut layouts = Vec::new();
        for separator in SEPARATORS {
            let has_quoting = separator != b'\t' || !plain_tabs::has_bare_quotes(head);
            let dialect = Dialect { separator, row_end, has_quoting };
            let rows = dialect.parser(head).into_byte_records();
            let top: Vec<ByteRecord> = rows.take(HEADER_ROWS).flatten().collect();
            let Some((rows_before_data, header)) = Header::among(top.iter(), rules) else {
                continue;
            };
            if is_named_table || header.has(Role::Id) || header.has(Role::Labels) {
                layouts.push(Self { dialect, rows_before_data, header });
            }
        }
        let fit = |layout: &Self| {
            (layout.header.known_columns(), layout.is_even(head), layout.header.columns.len())
        };
        layouts.into_iter().min_by_key(|layout| Reverse(fit(layout)))
    }

    /// Without a header, the separator is the one that gives all rows the same width.
    fn is_even(&self, head: &[u8]) -> bool {
        let mut rows = self.dialect.parser(head).into_byte_records().take(HEADER_ROWS).flatten();
        !self.header.is_made_up || rows.all(|row| row.len() == self.header.columns.len())
    }
}

pub(in crate::read) fn read(
    file: &Arc<str>,
    stream: Stream,
    layout: Layout,
    feed: &Feed,
) -> Reading {
    let Layout { dialect, rows_before_data, header } = layout;
    let mut rows = Rows::new(file.clone(), header, feed)?;
    // With a last line break, every row ends alike, which keeps the count of lines simple.
    let bytes = BufReader::new(stream.into_reader().chain(&b"\n"[..]));
    let quotes = QuoteCheck::new(bytes, dialect.separator).enabled(dialect.has_quoting);
    let mut parser = dialect.parser(RowLimit::new(quotes));
    let mut row = ByteRecord::new();
    // The lines that earlier parsers read. A new one starts after each row that is over the limit.
    let mut lines_before = 0;
    for at in 0.. {
        parser.get_mut().start_row();
        let parsed = parser.read_byte_record(&mut row);
        let is_too_large = parser.get_ref().was_reached;
        let quotes = &mut parser.get_mut().inner;
        if is_too_large {
            quotes.skip_row(dialect.row_end).map_err(Error::reading(file))?;
        }
        if let Some(line) = quotes.stray_quote() {
            return Err(SyntaxFault::OpenQuote.at(file, line).into());
        }
        let has_row = parsed.map_err(io::Error::other).map_err(Error::reading(file))?;

        // The parser stands after the row and, unless that was cut short, after its line break.
        let line_breaks = count_line_breaks(row.as_slice()) + u64::from(!is_too_large);
        let line = (lines_before + parser.position().line()).saturating_sub(line_breaks);
        // It does not count rows that end in a carriage return.
        let line = line.max(at as u64 + 1);
        if is_too_large {
            rows.push_too_large(line)?;
            let rest = parser.into_inner().inner;
            lines_before = rest.line() - 1;
            parser = dialect.parser(RowLimit::new(rest));
        } else if !has_row {
            break;
        } else if dialect.separator == b'\t' && plain_tabs::has_swallowed_rows(&row) {
            return Err(SyntaxFault::OpenQuote.at(file, line).into());
        } else if at >= rows_before_data {
            rows.push(line, &row)?;
        }
    }
    rows.flush()
}

/// Visits the rows of a text with plain line ends, each with its line. Returns the line of a quote
/// that is never closed.
pub(in crate::read) fn for_each_row(
    text: &str,
    separator: u8,
    mut visit: impl FnMut(u64, &ByteRecord),
) -> Option<u64> {
    let bytes = QuoteCheck::new(text.as_bytes().chain(&b"\n"[..]), separator);
    let mut parser = Dialect { separator, row_end: b'\n', has_quoting: true }.parser(bytes);
    let mut row = ByteRecord::new();
    while parser.read_byte_record(&mut row).unwrap_or(false) {
        let line_breaks = count_line_breaks(row.as_slice()) + 1;
        visit(parser.position().line().saturating_sub(line_breaks), &row);
    }
    parser.get_mut().stray_quote()
}

/// Ends the parser's input once a row is over the limit, so that it holds no more of that row.
struct RowLimit<R> {
    inner: R,
    left: usize,
    was_reached: bool,
}

impl<R> RowLimit<R> {
    fn new(inner: R) -> Self {
        Self { inner, left: 0, was_reached: false }
    }

    fn start_row(&mut self) {
        self.left = limits::DOCUMENT_BYTES + 1;
    }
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
