//! Keeping text text in files that a spreadsheet opens.

use std::borrow::Cow;

/// The most that Excel keeps in a cell, in UTF-16 units.
pub const CELL_LIMIT: usize = 32_767;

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

pub(crate) fn unguard(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|rest| needs_guard(rest)).unwrap_or(cell)
}

/// Ties a queue's row to the text that was judged. The letter keeps a spreadsheet from making it a number.
pub fn digest_cell(text: &str) -> String {
    format!("x{:016x}", crate::text_digest(text) as u64)
}

/// Labels as one cell that ingest reads back as the same labels.
pub fn label_cell(labels: &[&str]) -> String {
    if labels.iter().any(|label| label.contains(['|', '\n']) || label.starts_with(['[', '(', '{']))
    {
        return serde_json::Value::from(labels.to_vec()).to_string();
    }
    labels.join("; ")
}
