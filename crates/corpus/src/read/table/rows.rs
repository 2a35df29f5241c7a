//! Making records of the rows under a header.

use std::sync::Arc;

use csv::ByteRecord;
use serde_json::Value;

use super::columns::check_columns;
use super::header::{Header, is_filled};
use super::queue;
use crate::error::Result;
use crate::limits;
use crate::read::encoding::decode_record;
use crate::read::feed::{Feed, JOB_BYTES, Piece, Reading};
use crate::read::fields::gathered::Gathered;
use crate::read::fields::names::{Field, Role};
use crate::read::fields::to_record::to_record;
use crate::read::rules::Rules;
use crate::record::Record;
use crate::refusal::Refusal;
use crate::text::unix_lines;

/// Gathers rows into jobs. [`Self::flush`] hands in the last.
pub(in crate::read) struct Rows<'a> {
    file: Arc<str>,
    header: Arc<Header>,
    feed: &'a Feed<'a>,
    waiting: Vec<Piece<ByteRecord>>,
    waiting_bytes: usize,
    rows_so_far: u64,
}

impl<'a> Rows<'a> {
    pub fn new(file: Arc<str>, header: Header, feed: &'a Feed) -> Result<Self> {
        check_columns(&file, &header, feed.rules)?;
        let header = Arc::new(header);
        Ok(Self { file, header, feed, waiting: Vec::new(), waiting_bytes: 0, rows_so_far: 0 })
    }

    pub fn push(&mut self, line: u64, row: &ByteRecord) -> Reading {
        let bytes = row.as_slice();
        // Tables joined end to end repeat their header.
        let is_header = !self.header.is_made_up && bytes == self.header.names.as_slice();
        if !is_filled(bytes) || is_header {
            return Ok(());
        }
        if bytes.len() > limits::DOCUMENT_BYTES {
            return self.push_too_large(line);
        }
        self.rows_so_far += 1;
        self.waiting_bytes += bytes.len() + row.len();
        // A clone would copy the whole buffer, which is as large as the longest row so far.
        let mut content = ByteRecord::with_capacity(bytes.len(), row.len());
        content.extend(row);
        self.waiting.push(Piece { line, number: self.rows_so_far, content });
        if self.waiting_bytes >= JOB_BYTES { self.flush() } else { Ok(()) }
    }

    pub fn push_too_large(&mut self, line: u64) -> Reading {
        self.rows_so_far += 1;
        self.flush()?;
        self.feed.refuse(&self.file, line, Refusal::too_large())
    }

    pub fn flush(&mut self) -> Reading {
        let rows = std::mem::take(&mut self.waiting);
        self.waiting_bytes = 0;
        let header = self.header.clone();
        self.feed.push_pieces(&self.file, rows, move |row, rules| parse(row, &header, rules))
    }
}

fn parse(row: &Piece<ByteRecord>, header: &Header, rules: &Rules) -> Result<Record, Refusal> {
    check_width(&row.content, header, rules)?;
    let mut fields = Gathered::of_row();
    for (at, field) in header.columns.iter().enumerate() {
        if let Some(field) = field {
            let cell = decode_record(row.content.get(at).unwrap_or_default())?;
            fields.offer(*field, Value::String(unix_lines(cell.trim().to_owned())));
        }
    }
    if header.is_corrections {
        queue::to_record(fields, row.number, rules.settings)
    } else {
        to_record(fields, row.number, rules.settings)
    }
}

/// Too many or too few cells mean that they have shifted.
fn check_width(row: &ByteRecord, header: &Header, rules: &Rules) -> Result<(), Refusal> {
    let cells = row.len();
    let columns = header.columns.len();
    // A queue's last cell may be empty, and some spreadsheets then leave it out.
    let needed = if header.has(Role::Digest) { Role::Digest } else { Role::Text };
    let needs_labels = !header.is_corrections && !rules.settings.for_prediction;
    let (present, lacking) = header.columns.split_at(cells.min(columns));
    let has = |columns: &[Option<Field>], role| columns.iter().flatten().any(|it| it.role == role);
    let lacks_labels = needs_labels && has(lacking, Role::Labels) && !has(present, Role::Labels);
    let lacks_needed = has(lacking, needed) || lacks_labels;
    let has_extra = row.iter().skip(columns).any(is_filled);
    if lacks_needed || has_extra {
        return Err(Refusal::corrupt(format!(
            "the row has {cells} cells under {columns} headers; quote cells that hold the separator or a line break"
        )));
    }
    Ok(())
}
