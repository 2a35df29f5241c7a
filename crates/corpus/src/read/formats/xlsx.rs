//! Excel workbooks. Every sheet with a header is read.

use std::borrow::Cow;
use std::fmt::Display;
use std::io::{self, Cursor};
use std::ops::Range;
use std::sync::Arc;

use calamine::{Cell, DataRef, Reader, Xlsx, XlsxError};
use csv::ByteRecord;

use crate::error::{Error, Result};
use crate::read::contained::contained;
use crate::read::feed::{Feed, Halt, Reading};
use crate::read::table::header::{HEADER_ROWS, Header, no_header};
use crate::read::table::rows::Rows;
use crate::read::zip::Zip;
use crate::refusal::Refusal;

/// Excel's own limit.
const MOST_COLUMNS: u32 = 16_384;
/// Excel counts days up to about the year 10000. Any other number is no date, whatever its format.
const DAYS: Range<f64> = 0.0..3e6;

/// Visits each worksheet's name and rows. Damage is an [`Error::Unreadable`].
pub(in crate::read) fn for_each_sheet<E: From<Error>>(
    file: &Arc<str>,
    zip: &Zip,
    mut visit: impl FnMut(&str, &mut dyn Iterator<Item = Result<SheetRow>>) -> Result<(), E>,
) -> Result<(), E> {
    prove_sizes(zip).map_err(|cause| damaged(file, cause))?;
    let bytes = zip.to_vec().map_err(Error::reading(file))?;
    let mut workbook = parsed(file, || Xlsx::new(Cursor::new(bytes)))?;
    for sheet in workbook.sheet_names() {
        let workbook = &mut workbook;
        let open = || match { workbook }.worksheet_cells_reader(&sheet) {
            Err(XlsxError::NotAWorksheet(_)) => Ok(None),
            other => other.map(Some),
        };
        let Some(mut cells) = parsed(file, open)? else { continue };
        visit(&sheet, &mut SheetRows::new(|| parsed(file, || cells.next_cell()))?)?;
    }
    Ok(())
}

/// A damaged workbook is set aside, like any other file.
pub(in crate::read) fn read(file: &Arc<str>, zip: &Zip, feed: &Feed) -> Reading {
    match read_sheets(file, zip, feed) {
        Err(Halt::Failed(Error::Unreadable(fault))) => {
            feed.refuse(file, 1, Refusal::corrupt(fault.detail))
        }
        other => other,
    }
}

fn read_sheets(file: &Arc<str>, zip: &Zip, feed: &Feed) -> Reading {
    let mut has_table = false;
    let mut first_skipped_row = None;
    for_each_sheet(file, zip, |sheet, rows| -> Reading {
        let mut top: Vec<SheetRow> = rows.take(HEADER_ROWS).collect::<Result<_>>()?;
        let found = Header::among(top.iter().map(|row| &row.cells), feed.rules);
        if let Some((rows_before_data, header)) = found {
            has_table = true;
            let below = top.drain(rows_before_data..).map(Ok).chain(rows);
            read_table(format!("{file}[{sheet}]").into(), header, below, feed)?;
        } else if let Some(row) = top.first() {
            if !feed.rules.is_quiet {
                log::info!("{file}: the sheet '{sheet}' has no column of texts and is skipped");
            }
            first_skipped_row.get_or_insert(Vec::from_iter(&row.cells).join(b", ".as_slice()));
        }
        Ok(())
    })?;
    if has_table {
        return Ok(());
    }
    feed.refuse(file, 1, no_header(&first_skipped_row.unwrap_or_default(), &feed.rules.fields))
}

fn parsed<T>(file: &Arc<str>, parse: impl FnOnce() -> Result<T, XlsxError>) -> Result<T> {
    let outcome = contained(parse).map_err(|refusal| Error::unreadable(file, &refusal))?;
    outcome.map_err(|cause| damaged(file, cause))
}

fn damaged(file: &Arc<str>, cause: impl Display) -> Error {
    let detail = format!("it is a damaged workbook ({cause}); open it in Excel and save it again");
    Error::unreadable(file, &Refusal::corrupt(detail))
}

/// The workbook reader trusts the sizes that the zip states.
fn prove_sizes(zip: &Zip) -> io::Result<()> {
    for member in &zip.members {
        io::copy(&mut member.open()?, &mut io::sink())?;
    }
    Ok(())
}

fn read_table(
    name: Arc<str>,
    header: Header,
    below: impl Iterator<Item = Result<SheetRow>>,
    feed: &Feed,
) -> Reading {
    let width = header.columns.len();
    let mut rows = Rows::new(name, header, feed)?;
    for row in below {
        let SheetRow { line, mut cells } = row?;
        // Cells in a sheet cannot shift, so a short row is padded and a note in the margin cut.
        pad(&mut cells, width);
        cells.truncate(width);
        rows.push(line, &cells)?;
    }
    rows.flush()
}

pub(in crate::read) struct SheetRow {
    pub line: u64,
    pub cells: ByteRecord,
}

/// A sheet lists only its filled cells. This puts them in rows.
struct SheetRows<'a, F> {
    read_cell: F,
    upcoming: Option<Cell<DataRef<'a>>>,
}

impl<'a, F: FnMut() -> Result<Option<Cell<DataRef<'a>>>>> SheetRows<'a, F> {
    fn new(mut read_cell: F) -> Result<Self> {
        Ok(Self { upcoming: read_cell()?, read_cell })
    }

    fn read_row(&mut self, number: u32) -> Result<SheetRow> {
        let mut cells = ByteRecord::new();
        while let Some(cell) = &self.upcoming {
            let (row, column) = cell.get_position();
            if row != number {
                break;
            }
            pad(&mut cells, column.min(MOST_COLUMNS) as usize);
            cells.push_field(text(cell.get_value()).as_bytes());
            self.upcoming = (self.read_cell)()?;
        }
        Ok(SheetRow { line: u64::from(number) + 1, cells })
    }
}

impl<'a, F: FnMut() -> Result<Option<Cell<DataRef<'a>>>>> Iterator for SheetRows<'a, F> {
    type Item = Result<SheetRow>;

    fn next(&mut self) -> Option<Self::Item> {
        let (row, _column) = self.upcoming.as_ref()?.get_position();
        Some(self.read_row(row))
    }
}

fn pad(cells: &mut ByteRecord, width: usize) {
    while cells.len() < width {
        cells.push_field(b"");
    }
}

fn text<'a>(cell: &'a DataRef) -> Cow<'a, str> {
    match cell {
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => {
            text.into()
        }
        DataRef::SharedString(text) => (*text).into(),
        DataRef::Int(number) => number.to_string().into(),
        DataRef::Float(number) => number.to_string().into(),
        DataRef::Bool(flag) => flag.to_string().into(),
        DataRef::DateTime(moment) if DAYS.contains(&moment.as_f64()) => {
            let (year, month, day, ..) = moment.to_ymd_hms_milli();
            format!("{year:04}-{month:02}-{day:02}").into()
        }
        DataRef::DateTime(moment) => moment.as_f64().to_string().into(),
        DataRef::Error(_) | DataRef::Empty => "".into(),
    }
}
