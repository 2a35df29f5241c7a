//! Keeping text text in files that a spreadsheet opens.

use std::borrow::Cow;

use crate::digest::{queue_digest, text_digest};
use crate::months::month_named;

/// The most that Excel keeps in a cell, in UTF-16 units.
pub const CELL_LIMIT: usize = 32_767;

/// What spreadsheets and their users put in a cell that has no value.
const PLACEHOLDERS: [&str; 9] = ["-", "–", "?", "n/a", "#n/a", "#n/b", "#n/d", "nan", "null"];
/// What a spreadsheet in English, Dutch, Portuguese or German takes for a truth value.
const TRUTH_VALUES: [&str; 8] =
    ["true", "false", "waar", "onwaar", "verdadeiro", "falso", "wahr", "falsch"];
/// Excel shows a longer number with an exponent, and saves it so.
const PLAIN_DIGITS: usize = 11;

pub(crate) fn is_placeholder(cell: &str) -> bool {
    let cell = cell.trim();
    PLACEHOLDERS.iter().any(|placeholder| placeholder.eq_ignore_ascii_case(cell))
}

/// Whether a spreadsheet may save a cell otherwise, as it does `007`, `1.10`, `3-4` and `mar 1`.
fn may_be_rewritten(cell: &str) -> bool {
    if cell.bytes().all(|byte| byte.is_ascii_digit()) {
        return cell.len() > PLAIN_DIGITS || (cell.len() > 1 && cell.starts_with('0'));
    }
    let cell = cell.to_lowercase();
    let mut words = cell.split(|c: char| !c.is_alphabetic());
    let fits_a_number =
        |word: &str| ["", "e", "am", "pm"].contains(&word) || month_named(word).is_some();
    TRUTH_VALUES.contains(&cell.as_str())
        || (cell.contains(|c: char| c.is_ascii_digit()) && words.all(fits_a_number))
}

fn needs_guard(cell: &str) -> bool {
    let cell = cell.trim_start_matches('\'');
    let is_negative_number = cell.strip_prefix('-').is_some_and(|rest| {
        rest.bytes().all(|byte| byte.is_ascii_digit() || b".,".contains(&byte))
    });
    cell.starts_with(['=', '+', '-', '@', '\t', '\r']) && !is_negative_number
}

/// Puts an apostrophe before what a spreadsheet would run as a formula.
pub fn guard(cell: &str) -> Cow<'_, str> {
    if needs_guard(cell) { format!("'{cell}").into() } else { cell.into() }
}

/// Tells Excel that a file is UTF-8.
pub const BYTE_ORDER_MARK: &str = "\u{feff}";
/// Each row has a writer of its own, so its buffer is small.
const ROW_BUFFER_BYTES: usize = 1024;

/// Appends a row of [guarded](guard) cells. Each is quoted, so that a spreadsheet that expects
/// another separator cannot split one into a formula.
pub fn push_row(out: &mut Vec<u8>, separator: u8, cells: impl Iterator<Item = impl AsRef<str>>) {
    let mut writer = csv::WriterBuilder::new()
        .delimiter(separator)
        .quote_style(csv::QuoteStyle::Always)
        .terminator(csv::Terminator::CRLF)
        .buffer_capacity(ROW_BUFFER_BYTES)
        .from_writer(out);
    let guarded = cells.map(|cell| guard(cell.as_ref()).into_owned());
    writer.write_record(guarded).expect("memory takes any row");
    writer.flush().expect("memory takes any row");
}

/// A whole table, for a spreadsheet to open.
pub(crate) fn table_text(
    separator: u8,
    header: &[&str],
    rows: impl Iterator<Item = Vec<String>>,
) -> Vec<u8> {
    let mut text = Vec::from(BYTE_ORDER_MARK);
    push_row(&mut text, separator, header.iter());
    for row in rows {
        push_row(&mut text, separator, row.iter());
    }
    text
}

/// Undoes [`guard`].
pub fn unguard(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|rest| needs_guard(rest)).unwrap_or(cell)
}

/// Ties a queue's row to the text that was judged. The letter keeps a spreadsheet from making it a number.
pub fn digest_cell(text: &str) -> String {
    cell_of_digest(text_digest(text))
}

/// The same, from the [digest](text_digest) that a corpus keeps.
pub fn cell_of_digest(text_digest: u128) -> String {
    format!("x{:016x}", queue_digest(text_digest))
}

/// Reads what [`digest_cell`] wrote.
pub(crate) fn parse_digest_cell(cell: &str) -> Option<u64> {
    u64::from_str_radix(cell.trim_start_matches(['x', 'X']), 16).ok()
}

/// Labels as one cell that ingest reads back as the same labels.
pub fn label_cell(labels: &[&str]) -> String {
    let looks_like_list =
        |label: &&str| label.contains(['|', '\n']) || label.starts_with(['[', '(', '{']);
    if labels.iter().any(looks_like_list) {
        return serde_json::Value::from(labels.to_vec()).to_string();
    }
    match labels {
        // A final semicolon adds no label, and makes the cell plain text.
        [label] if is_placeholder(label) || may_be_rewritten(label) => format!("{label};"),
        _ => labels.join("; "),
    }
}
