//! A report as plain text, for a terminal.

use crate::report::contents::{Report, ReportSection};
use crate::report::table::{Cell, Table, printable};

const NOTE_WIDTH: usize = 100;
/// One very long cell must not pad every other row to its length.
const WIDEST_COLUMN: usize = 200;

impl Report {
    /// Leaves out details, and cuts tables at `most_rows`.
    pub fn to_text(&self, most_rows: usize) -> String {
        let shown = self.overview.iter().chain(&self.sections).filter(|section| !section.is_detail);
        let sections: Vec<String> = shown.map(|section| section_text(section, most_rows)).collect();
        sections.join("\n")
    }
}

fn section_text(section: &ReportSection, most_rows: usize) -> String {
    let mut text = printable(&section.title) + "\n";
    if let Some(table) = &section.table {
        text += &table_text(table, most_rows);
    }
    for note in &section.notes {
        text += &textwrap::fill(&printable(note), NOTE_WIDTH);
        text.push('\n');
    }
    text
}

struct Column {
    width: usize,
    is_numeric: bool,
}

fn table_text(table: &Table, most_rows: usize) -> String {
    let mut rows: Vec<Vec<String>> =
        vec![table.header.iter().map(|name| printable(name)).collect()];
    for row in table.rows.iter().take(most_rows) {
        rows.push(row.iter().map(cell_text).collect());
    }
    let mut columns = Vec::new();
    for column in 0..table.header.len() {
        let longest = rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
        columns.push(Column {
            width: longest.min(WIDEST_COLUMN),
            is_numeric: table.is_numeric(column),
        });
    }

    let mut text: String = rows.iter().map(|row| line(row, &columns)).collect();
    if table.rows.iter().flatten().any(|cell| matches!(cell, Cell::Best(_))) {
        text += "  Here ** stands for bold and underlined, and * for bold.\n";
    }
    if table.rows.len() > most_rows {
        text +=
            &format!("  … and {} more rows, which the JSON has\n", table.rows.len() - most_rows);
    }
    text
}

fn cell_text(cell: &Cell) -> String {
    match cell {
        Cell::Best(_) => format!("**{}", cell.text()),
        Cell::Marked(_) => format!("*{}", cell.text()),
        _ => cell.text(),
    }
}

fn line(cells: &[String], columns: &[Column]) -> String {
    let mut line = String::new();
    for (cell, &Column { width, is_numeric }) in cells.iter().zip(columns) {
        line += &if is_numeric { format!("  {cell:>width$}") } else { format!("  {cell:width$}") };
    }
    format!("{}\n", line.trim_end())
}
