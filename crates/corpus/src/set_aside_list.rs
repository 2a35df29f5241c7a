//! The table that lists every record that was set aside.

use std::io::{self, BufRead};
use std::path::{Path, PathBuf};

use lexcat_output::{Error, Output, OutputFile, Purpose, Result, TextKind, remove_own};

use crate::place::Place;
use crate::refusal::SetAsideReason;
use crate::spreadsheet::guard;

const COLUMNS: [&str; 4] = ["file", "line", "reason", "detail"];

/// The kind of output to claim for the list.
pub static SET_ASIDE_LIST: TextKind =
    TextKind::new("a list of records set aside", Purpose::Results).known_by(is_list);

fn is_list(text: &mut dyn BufRead) -> bool {
    let mut table = csv::ReaderBuilder::new().delimiter(b'\t').from_reader(text);
    let has_header = table.headers().is_ok_and(|header| header == COLUMNS.as_slice());
    has_header && table.byte_records().all(|row| row.is_ok())
}

/// Rows are written as they come: a bulk download has millions.
pub(crate) struct SetAsideList<'a> {
    path: PathBuf,
    table: csv::Writer<OutputFile<'a>>,
}

impl<'a> SetAsideList<'a> {
    pub fn create(output: &Output<'a>) -> Result<Self> {
        let table = csv::WriterBuilder::new().delimiter(b'\t').from_writer(output.create()?);
        let mut list = Self { path: output.path().to_owned(), table };
        list.write_row(COLUMNS)?;
        Ok(list)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn add(&mut self, place: &Place, reason: SetAsideReason, detail: &str) -> Result<()> {
        self.write_row([&place.file, &place.line.to_string(), reason.name(), detail])
    }

    fn write_row(&mut self, cells: [&str; COLUMNS.len()]) -> Result<()> {
        let cells = cells.map(guard);
        let written = self.table.write_record(cells.iter().map(|cell| cell.as_bytes()));
        written.map_err(io_cause).map_err(Error::of_failed_write(&self.path))
    }

    pub fn commit(self) -> Result<()> {
        let flushed = self.table.into_inner().map_err(|failure| failure.into_error());
        flushed.map_err(Error::of_failed_write(&self.path))?.commit()
    }

    /// Also removes the list of an older run, which would be untrue.
    pub fn discard(self) -> Result<()> {
        remove_own(&self.path, &SET_ASIDE_LIST)
    }
}

fn io_cause(error: csv::Error) -> io::Error {
    match error.into_kind() {
        csv::ErrorKind::Io(cause) => cause,
        _ => unreachable!("rows of equal length fail only in writing"),
    }
}
