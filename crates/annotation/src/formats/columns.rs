//! Lines of tab-separated columns.

/// The columns of a line, if there are from `least` to `MOST`. Those it lacks are empty.
pub(super) fn columns<const MOST: usize>(line: &str, least: usize) -> Option<[&str; MOST]> {
    let mut parts = line.split('\t');
    let mut columns = [""; MOST];
    let mut count = 0;
    for (column, part) in columns.iter_mut().zip(&mut parts) {
        *column = part.trim_matches(' ');
        count += 1;
    }
    let has_more = parts.any(|part| !part.is_empty());
    (count >= least && !has_more).then_some(columns)
}
