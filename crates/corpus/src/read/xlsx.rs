//! Excel workbooks. Every sheet with a header is read.

use std::io::{Read, Seek};

use anyhow::{Context, Result};
use calamine::{DataRef, Reader, Xlsx, XlsxError};
use csv::ByteRecord;

use super::Feed;
use super::table::{HEADER_ROWS, Header, Rows, no_header};

/// Excel's own limit.
const COLUMNS: u32 = 16_384;

pub fn read(file: &std::sync::Arc<str>, bytes: impl Read + Seek, feed: &Feed) -> Result<()> {
    let damaged = || format!("{file} is a damaged workbook; open it in Excel and save it again");
    let mut workbook = Xlsx::new(bytes).with_context(damaged)?;
    let (mut first_row, mut found) = (None, false);
    for sheet in workbook.sheet_names() {
        let mut cells = match workbook.worksheet_cells_reader(&sheet) {
            Err(XlsxError::NotAWorksheet(_)) => continue,
            other => other.with_context(damaged)?,
        };
        let mut next = cells.next_cell().with_context(damaged)?;
        let mut next_row = || {
            let Some(number) = next.as_ref().map(|cell| cell.get_position().0) else {
                return Ok(None);
            };
            let mut row = ByteRecord::new();
            while let Some(cell) = next.take_if(|cell| cell.get_position().0 == number) {
                (row.len() as u32..cell.get_position().1.min(COLUMNS))
                    .for_each(|_| row.push_field(b""));
                row.push_field(text(cell.get_value()).as_bytes());
                next = cells.next_cell().with_context(damaged)?;
            }
            anyhow::Ok(Some((u64::from(number) + 1, row)))
        };
        let mut all = std::iter::from_fn(|| next_row().transpose());
        let top: Vec<(u64, ByteRecord)> = all.by_ref().take(HEADER_ROWS).collect::<Result<_>>()?;
        let Some((above, header)) = Header::among(top.iter().map(|(_, row)| row), feed.rules)
        else {
            if let Some((_, row)) = top.first() {
                log::info!("{file}: the sheet '{sheet}' has no column of texts and is skipped");
                first_row.get_or_insert(row.iter().collect::<Vec<_>>().join(&b", "[..]));
            }
            continue;
        };
        found = true;
        let width = top[above].1.len();
        let mut rows = Rows::new(format!("{file}[{sheet}]").into(), header, feed)?;
        for row in top.into_iter().skip(above + 1).map(Ok).chain(all) {
            // Cells in a sheet cannot shift, so a short row is padded and a note in the margin cut.
            let (line, mut row) = row?;
            (row.len()..width).for_each(|_| row.push_field(b""));
            row.truncate(width);
            rows.push(line, &row)?;
        }
        rows.flush()?;
    }
    if found {
        Ok(())
    } else {
        feed.refuse(file, 1, no_header(&first_row.unwrap_or_default(), &feed.rules.fields))
    }
}

fn text<'a>(cell: &'a DataRef) -> std::borrow::Cow<'a, str> {
    match cell {
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => {
            text.into()
        }
        DataRef::SharedString(text) => (*text).into(),
        DataRef::Int(number) => number.to_string().into(),
        DataRef::Float(number) => number.to_string().into(),
        DataRef::Bool(flag) => flag.to_string().into(),
        DataRef::DateTime(moment) if (0.0..3e6).contains(&moment.as_f64()) => {
            let (year, month, day, ..) = moment.to_ymd_hms_milli();
            format!("{year:04}-{month:02}-{day:02}").into()
        }
        DataRef::DateTime(moment) => moment.as_f64().to_string().into(),
        DataRef::Error(_) | DataRef::Empty => "".into(),
    }
}
