//! A table as CSV, for spreadsheets.

use lexcat_corpus::spreadsheet::guard;

use crate::report::table::{Cell, Table};

/// Tells Excel that the file is UTF-8.
const BYTE_ORDER_MARK: &str = "\u{feff}";

impl Table {
    pub(super) fn to_csv(&self) -> String {
        let mut writer = csv::Writer::from_writer(Vec::from(BYTE_ORDER_MARK));
        let header = self.header.iter().map(|name| guard(name).into_owned());
        writer.write_record(header).expect("writing to memory cannot fail");
        for row in &self.rows {
            writer.write_record(row.iter().map(field)).expect("rows are as long as the header");
        }
        let bytes = writer.into_inner().expect("writing to memory cannot fail");
        String::from_utf8(bytes).expect("every field is UTF-8")
    }
}

fn field(cell: &Cell) -> String {
    match cell {
        Cell::Text(text) | Cell::Opening(text, _) => guard(text).into_owned(),
        Cell::Number(number, _) | Cell::Best(number) | Cell::Marked(number) => {
            format!("{number:.6}")
        }
        Cell::PValue(p) => format!("{p:.3e}"),
        Cell::Count(count) => count.to_string(),
    }
}
