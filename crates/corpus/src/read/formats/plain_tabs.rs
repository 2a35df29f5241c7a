//! Telling TSV in which a quote is a character like any other from TSV as spreadsheets quote it.

use csv::ByteRecord;

/// Whether most cells with a quote are not quoted as a spreadsheet does it, while the lines around
/// them are whole rows.
pub(super) fn has_bare_quotes(head: &[u8]) -> bool {
    let Some(last_break) = memchr::memrchr(b'\n', head) else { return false };
    if memchr::memchr(b'\t', head).is_none() {
        return false;
    }
    let lines = head[..last_break].split(|&byte| byte == b'\n');
    let lines: Vec<&[u8]> = lines.filter(|line| !line.trim_ascii().is_empty()).collect();
    let tabs = |line: &[u8]| memchr::memchr_iter(b'\t', line).count();
    let mut quoted = 0;
    let mut bare = 0;
    for (at, line) in lines.iter().enumerate().filter(|(_, line)| line.contains(&b'"')) {
        for cell in line.split(|&byte| byte == b'\t').filter(|cell| cell.contains(&b'"')) {
            if is_quoted(cell.trim_ascii()) {
                quoted += 1;
                continue;
            }
            bare += 1;
            let around = &lines[at.saturating_sub(1)..lines.len().min(at + 2)];
            let may_span_lines = around.iter().any(|other| tabs(other) != tabs(line));
            if may_span_lines && cell.starts_with(b"\"") {
                return false;
            }
        }
    }
    bare > quoted
}

/// Between quotes, with every quote inside it doubled.
fn is_quoted(cell: &[u8]) -> bool {
    let [b'"', inside @ .., b'"'] = cell else { return false };
    inside.split(|&byte| byte != b'"').all(|quotes| quotes.len() % 2 == 0)
}

/// Whether each line of a row has the tabs of a whole row, so that two stray quotes joined them.
pub(super) fn has_swallowed_rows(row: &ByteRecord) -> bool {
    if row.len() < 2 || memchr::memchr(b'\t', row.as_slice()).is_none() {
        return false;
    }
    let as_written = Vec::from_iter(row).join(&b'\t');
    let mut lines = as_written.split(|&byte| byte == b'\n');
    as_written.contains(&b'\n')
        && lines.all(|line| memchr::memchr_iter(b'\t', line).count() + 1 == row.len())
}
