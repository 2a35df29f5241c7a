//! Fitting a table to the text of an A4 article, without LaTeX at hand to measure it.
//!
//! Widths are in ems of the table's font, and err on the wide side.

use std::ops::Range;

use crate::report::table::Table;

/// A line of the standard article class holds this much `\footnotesize`, at 10, 11 and 12 points.
pub const LINE: f64 = 37.0;
/// Ids and the names of conditions know no hyphenation, and are broken after these.
pub const SIGNS: [char; 6] = ['.', ':', '_', '/', '+', '-'];
/// Between two columns.
pub const GAP: f64 = 0.8;
/// A column of text is wrapped from this width, and squeezed to no less than the second.
const WIDEST_TEXT: f64 = 22.0;
const NARROWEST_TEXT: f64 = 9.0;
/// A heading above numbers is wrapped from this width.
const WIDEST_HEADING: f64 = 4.0;
/// So many lines of a table fit on a page, with its caption and notes.
const LINES_A_PAGE: usize = 36;

/// A column as it is set.
#[derive(Clone, Copy)]
pub struct SetColumn {
    pub number: usize,
    pub width: f64,
    pub is_numeric: bool,
}

pub fn width_of(text: &str) -> f64 {
    let width = |character: char| match character {
        'M' | 'W' | 'm' | 'w' | '%' | '@' => 1.0,
        'i' | 'j' | 'l' | 't' | 'f' | 'r' | '.' | ',' | ':' | ' ' | '(' | ')' => 0.42,
        'a'..='z' | '0'..='9' => 0.6,
        _ => 0.85,
    };
    text.chars().map(width).sum()
}

fn natural(table: &Table, number: usize) -> SetColumn {
    // A p-value's power of ten is wider than its `e`.
    let cell_width = |text: String| width_of(&text) + if text.contains("e-") { 2.0 } else { 0.0 };
    let cells = table.rows.iter().map(|row| cell_width(row[number].text())).fold(0.0, f64::max);
    let heading = width_of(&table.header[number]);
    let is_numeric = table.is_numeric(number);
    let width = if is_numeric {
        let words = table.header[number]
            .split(' ')
            .flat_map(|word| word.split_inclusive(SIGNS))
            .map(width_of)
            .fold(0.0, f64::max);
        cells.max(words.min(2.0 * WIDEST_HEADING)).max((heading / 3.0).min(WIDEST_HEADING))
    } else {
        cells.max(heading)
    };
    SetColumn { number, width: width.clamp(1.0, WIDEST_TEXT), is_numeric }
}

fn total(columns: &[SetColumn]) -> f64 {
    columns.iter().map(|column| column.width + GAP).sum::<f64>() - GAP
}

/// Narrows the columns of text by as much as the line needs, but not below what can be read.
fn squeezed(columns: &[SetColumn]) -> Vec<SetColumn> {
    let spare = |column: &SetColumn| {
        if column.is_numeric { 0.0 } else { (column.width - NARROWEST_TEXT).max(0.0) }
    };
    let all_spare: f64 = columns.iter().map(spare).sum();
    let share = ((total(columns) - LINE) / all_spare.max(f64::EPSILON)).clamp(0.0, 1.0);
    columns.iter().map(|it| SetColumn { width: it.width - share * spare(it), ..*it }).collect()
}

fn fits(columns: &[SetColumn]) -> bool {
    total(&squeezed(columns)) <= LINE + 0.01
}

/// The table's columns in as few and as even parts as fit a line. Each part begins with the first.
pub fn parts(table: &Table) -> Vec<Vec<SetColumn>> {
    let columns: Vec<SetColumn> = (0..table.header.len()).map(|at| natural(table, at)).collect();
    let Some((&first, rest)) = columns.split_first().filter(|(_, rest)| !rest.is_empty()) else {
        return vec![columns];
    };
    let in_parts = |count: usize| -> Vec<Vec<SetColumn>> {
        rest.chunks(rest.len().div_ceil(count)).map(|part| [&[first], part].concat()).collect()
    };
    let fitting = (1..rest.len()).map(in_parts).find(|parts| parts.iter().all(|part| fits(part)));
    fitting.unwrap_or_else(|| in_parts(rest.len())).iter().map(|part| squeezed(part)).collect()
}

/// About how many lines a row takes.
fn lines(table: &Table, row: usize, part: &[SetColumn]) -> usize {
    let of_cell = |it: &SetColumn| (width_of(&table.rows[row][it.number].text()) / it.width).ceil();
    part.iter().map(of_cell).fold(1.0, f64::max) as usize
}

/// Runs of rows that each fit a page.
pub fn pages(table: &Table, part: &[SetColumn]) -> Vec<Range<usize>> {
    let mut pages = Vec::new();
    let mut start = 0;
    let mut filled = 0;
    for row in 0..table.rows.len() {
        let more = lines(table, row, part);
        if filled > 0 && filled + more > LINES_A_PAGE {
            pages.push(start..row);
            start = row;
            filled = 0;
        }
        filled += more;
    }
    pages.push(start..table.rows.len());
    pages
}
