//! CSV and TSV, and the rows of any table once they are cells.

use std::io::Read;
use std::sync::Arc;

use anyhow::{Result, bail, ensure};
use csv::{ByteRecord, ReaderBuilder, Terminator};
use serde_json::Value;

use super::decode::{self, Stream};
use super::fields::{Field, Fields, Gathered, Role};
use super::quotes::QuoteCheck;
use super::text::unix_lines;
use super::{Feed, JOB_BYTES, Rules};
use crate::record::Refusal;
use crate::{Outcome, Record, limits};

/// How far down a header may stand, below titles and notes.
pub const HEADER_ROWS: usize = 30;

pub struct Header {
    names: ByteRecord,
    columns: Vec<Option<Field>>,
}

impl Header {
    /// A row that names a column of texts, or heads corrections.
    fn of(row: &ByteRecord, fields: &Fields) -> Option<Self> {
        let field = |cell: &[u8]| {
            str::from_utf8(cell)
                .ok()
                .filter(|name| name.len() < 200)
                .and_then(|name| fields.find(name))
        };
        let header = Self { names: row.clone(), columns: row.iter().map(field).collect() };
        (header.has(Role::Text) || header.has(Role::Summary) || header.is_corrections())
            .then_some(header)
    }

    /// A review queue, or one cut down to its ids and labels.
    fn is_corrections(&self) -> bool {
        self.has(Role::Digest)
            || (self.has(Role::Id) && self.has(Role::Labels) && self.columns.len() == 2)
    }

    /// The first of the rows that name the most columns, with its number.
    pub fn among<'a>(
        rows: impl Iterator<Item = &'a ByteRecord>,
        fields: &Fields,
    ) -> Option<(usize, Self)> {
        let mut is_below_data = false;
        let headers = rows.enumerate().filter_map(|(at, row)| {
            // Further down, one known name is just a cell that happens to say "text".
            let header =
                Self::of(row, fields).filter(|header| !is_below_data || header.known() > 1);
            is_below_data |= row.len() > 2 && row.iter().all(|cell| !cell.trim_ascii().is_empty());
            Some((at, header?))
        });
        headers.min_by_key(|(_, header)| std::cmp::Reverse(header.known()))
    }

    fn known(&self) -> usize {
        self.columns.iter().flatten().count()
    }

    fn has(&self, role: Role) -> bool {
        self.columns.iter().flatten().any(|field| field.role == role)
    }

    fn record(&self, row: &ByteRecord, number: u64, rules: &Rules) -> Result<Record, Refusal> {
        let needed = self
            .columns
            .iter()
            .rposition(|field| field.is_some_and(|field| field.role == Role::Text));
        let has_extra =
            row.iter().skip(self.columns.len()).any(|cell| !cell.trim_ascii().is_empty());
        if has_extra || needed.is_some_and(|column| row.len() <= column) {
            let (cells, columns) = (row.len(), self.columns.len());
            return Err(Refusal::corrupt(format!(
                "the row has {cells} cells under {columns} headers; quote cells that hold the separator or a line break"
            )));
        }
        let mut gathered = Gathered::of_row(self.is_corrections());
        for (at, field) in self.columns.iter().enumerate() {
            if let Some(field) = field {
                let cell = decode::record(row.get(at).unwrap_or_default())?;
                gathered.offer(*field, Value::String(unix_lines(cell.trim().to_owned())));
            }
        }
        gathered.into_record(number, rules.settings)
    }
}

/// Gathers the rows under a header into jobs.
pub struct Rows<'a> {
    file: Arc<str>,
    header: Arc<Header>,
    feed: &'a Feed<'a>,
    waiting: Vec<(u64, u64, ByteRecord)>,
    bytes: usize,
    number: u64,
}

impl<'a> Rows<'a> {
    pub fn new(file: Arc<str>, header: Header, feed: &'a Feed) -> Result<Self> {
        let names =
            || header.names.iter().map(String::from_utf8_lossy).collect::<Vec<_>>().join(", ");
        if let Some((_, name)) = feed.rules.fields.named.iter().find(|(role, _)| !header.has(*role))
        {
            bail!("{file} has no column '{name}'; its columns are {}", names());
        }
        let mut used = Vec::new();
        for (role, purpose) in [
            (Role::Id, "ids"),
            (Role::Text, "texts"),
            (Role::Summary, "summaries"),
            (Role::Labels, "labels"),
            (Role::Date, "dates"),
        ] {
            let own = (0..header.columns.len())
                .filter(|&at| header.columns[at].is_some_and(|field| field.role == role));
            let best =
                own.clone().filter_map(|at| header.columns[at]).min_by_key(|field| field.rank);
            let names: Vec<_> = own
                .filter(|&at| header.columns[at] == best)
                .map(|at| String::from_utf8_lossy(&header.names[at]))
                .collect();
            ensure!(
                names.len() < 2 || role == Role::Labels,
                "{file} has two columns named '{}'; rename or remove one",
                names[0]
            );
            match role {
                Role::Labels if feed.rules.settings.for_prediction => {}
                Role::Id | Role::Labels if names.is_empty() => {
                    used.push(format!(
                        "no {purpose} (name their column with --{0}-field or ingest.{0}_field)",
                        &purpose[..purpose.len() - 1]
                    ));
                }
                _ => used.extend(
                    (!names.is_empty()).then(|| format!("{purpose} in '{}'", names.join("', '"))),
                ),
            }
        }
        log::info!("{file}: {}", used.join(", "));
        Ok(Self { file, header: Arc::new(header), feed, waiting: Vec::new(), bytes: 0, number: 0 })
    }

    pub fn push(&mut self, line: u64, row: &ByteRecord) -> Result<()> {
        // Tables joined end to end repeat their header.
        if row.as_slice().trim_ascii().is_empty() || row.as_slice() == self.header.names.as_slice()
        {
            return Ok(());
        }
        (self.number, self.bytes) =
            (self.number + 1, self.bytes + row.as_slice().len() + row.len());
        // A clone would copy the whole buffer, which is as large as the longest row so far.
        let mut copy = ByteRecord::with_capacity(row.as_slice().len(), row.len());
        copy.extend(row);
        self.waiting.push((line, self.number, copy));
        if self.bytes >= JOB_BYTES { self.flush() } else { Ok(()) }
    }

    pub fn flush(&mut self) -> Result<()> {
        let (rows, file, header) =
            (std::mem::take(&mut self.waiting), self.file.clone(), self.header.clone());
        self.bytes = 0;
        self.feed.push(move |rules| {
            rows.iter()
                .map(|(line, number, row)| {
                    Outcome::new(&file, *line, header.record(row, *number, rules))
                })
                .collect()
        })
    }
}

pub struct Layout {
    parser: ReaderBuilder,
    separator: u8,
    rows_above: usize,
    header: Header,
}

impl Layout {
    /// Tries each separator. Unless the file is named as a table, it must have ids or labels:
    /// a ruling can hold a little table of its own.
    pub fn find(head: &[u8], fields: &Fields, is_table: bool) -> Option<Self> {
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
            let (rows_above, header) = Header::among(rows.iter(), fields)?;
            Some(Self { parser, separator: *separator, rows_above, header })
        };
        let layouts = b",;\t|".iter().filter_map(layout).filter(|layout| {
            is_table || layout.header.has(Role::Id) || layout.header.has(Role::Labels)
        });
        layouts.min_by_key(|layout| {
            std::cmp::Reverse((layout.header.known(), layout.header.columns.len()))
        })
    }
}

pub fn no_header(head: &[u8], fields: &Fields) -> Refusal {
    let text = String::from_utf8_lossy(head);
    let first: String =
        text.trim_start().chars().take_while(|&c| c != '\n' && c != '\r').take(120).collect();
    if head.starts_with(b"%PDF") || head.contains(&0) {
        return Refusal::corrupt(
            "it is no format that lexcat reads; save its text as .txt, or if it is text in UTF-16, give --encoding utf-16le",
        );
    }
    let named = fields.named.iter().find(|(role, _)| *role == Role::Text);
    let wanted =
        named.map_or("a column of texts".into(), |(_, name)| format!("the column '{name}'"));
    Refusal::corrupt(format!(
        "no header names {wanted} (the first row is {first:?}); name the columns with --text-field and --label-field, or ingest.text_field and ingest.label_field"
    ))
}

pub fn read(file: &Arc<str>, stream: Stream, layout: Layout, feed: &Feed) -> Result<()> {
    let mut rows = Rows::new(file.clone(), layout.header, feed)?;
    // With a last line break, every row ends alike, which keeps the count of lines simple.
    let checked = QuoteCheck::new(stream.into_reader().chain(&b"\n"[..]), layout.separator);
    let (mut reader, mut row) = (layout.parser.from_reader(checked.take(0)), ByteRecord::new());
    for at in 0.. {
        reader.get_mut().set_limit(limits::DOCUMENT_BYTES as u64);
        let (more, check) = (reader.read_byte_record(&mut row), reader.get_ref().get_ref());
        ensure!(
            !check.has_failed,
            "{file}:{}: a quote opens a cell here and never closes it; double the quotes in that cell and put it between quotes, or save the table again",
            check.opened
        );
        if !more.map_err(std::io::Error::other)? {
            break;
        }
        let breaks = memchr::memchr_iter(b'\n', row.as_slice()).count() as u64;
        let line = (reader.position().line() - breaks - 1).max(at as u64 + 1);
        ensure!(reader.get_ref().limit() > 0, "{file}:{line}: {}", limits::too_large());
        if at > layout.rows_above {
            rows.push(line, &row)?;
        }
    }
    rows.flush()
}
