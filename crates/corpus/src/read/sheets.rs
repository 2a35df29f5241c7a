//! Tables that hold no documents, and are small enough to be read whole.

use std::fs::File;
use std::path::Path;
use std::sync::Arc;

use csv::ByteRecord;

use super::file_name::FileName;
use super::formats::{delimited, xlsx};
use super::zip::{self, Zip, ZipBytes};
use crate::error::{Error, Result, SyntaxFault};
use crate::limits::Allowance;
use crate::place::Place;
use crate::text::unix_lines;

/// In a table, a separator parts at least this share of the rows. In a list it is punctuation.
const SHARE_OF_TABLE: f64 = 0.9;

pub(crate) struct Sheet {
    pub name: Arc<str>,
    /// Without the empty ones.
    pub rows: Vec<Row>,
    /// The line where a quote opens a cell and never closes it.
    open_quote: Option<u64>,
}

pub(crate) struct Row {
    pub line: u64,
    /// Trimmed, and without empty ones at the end.
    pub cells: Vec<String>,
}

impl Sheet {
    fn new(name: Arc<str>) -> Self {
        Self { name, rows: Vec::new(), open_quote: None }
    }

    fn push<'c>(&mut self, line: u64, cells: impl Iterator<Item = &'c [u8]>) {
        let text = |cell| String::from_utf8_lossy(cell).trim().to_owned();
        let mut cells: Vec<String> = cells.map(text).collect();
        while cells.last().is_some_and(String::is_empty) {
            cells.pop();
        }
        if !cells.is_empty() {
            self.rows.push(Row { line, cells });
        }
    }

    /// Cells between tabs, in which a quote is a character like any other.
    pub fn of_plain_lines(file: &Arc<str>, text: &str) -> Self {
        let mut sheet = Self::new(file.clone());
        for (line, text) in (1..).zip(unix_lines(text.to_owned()).split('\n')) {
            sheet.push(line, text.split('\t').map(str::as_bytes));
        }
        sheet
    }

    pub fn is_table(&self) -> bool {
        let parted = self.rows.iter().filter(|row| row.cells.len() > 1).count();
        parted as f64 >= SHARE_OF_TABLE * self.rows.len() as f64
    }

    pub fn place_of(&self, row: &Row) -> Place {
        Place { file: self.name.clone(), line: row.line }
    }

    pub fn ensure_quotes_close(&self) -> Result<()> {
        self.open_quote.map_or(Ok(()), |line| Err(SyntaxFault::OpenQuote.at(&self.name, line)))
    }
}

/// The text as each of the usual separators parts it.
pub(crate) fn delimited_sheets(file: &Arc<str>, text: &str) -> Vec<Sheet> {
    let text = unix_lines(text.to_owned());
    let mut sheets = Vec::new();
    for separator in delimited::SEPARATORS {
        let mut sheet = Sheet::new(file.clone());
        let push = |line, cells: &ByteRecord| sheet.push(line, cells.iter());
        sheet.open_quote = delimited::for_each_row(&text, separator, push);
        sheets.push(sheet);
    }
    sheets
}

/// Those with any cell. `None` if the file is no zip.
pub(crate) fn workbook_sheets(path: &Path) -> Result<Option<Vec<Sheet>>> {
    let file = File::open(path).map_err(Error::opening(path))?;
    let about = file.metadata().map_err(Error::opening(path))?;
    if !zip::begins(&zip::signature_of(&file)) {
        return Ok(None);
    }
    let name = FileName::of_input(path);
    let zip = Zip::open(&name, ZipBytes::of_file(file, about.len()))
        .map_err(|refusal| Error::unreadable(&name.full, &refusal))?;
    zip.spend(&name, &mut Allowance::for_packed(about.len()))?;
    let mut sheets = Vec::new();
    xlsx::for_each_sheet(&name.full, &zip, |title, rows| {
        let mut sheet = Sheet::new(format!("{}[{title}]", name.full).into());
        for row in rows {
            let row = row?;
            sheet.push(row.line, row.cells.iter());
        }
        sheets.extend((!sheet.rows.is_empty()).then_some(sheet));
        Ok::<(), Error>(())
    })?;
    Ok(Some(sheets))
}
