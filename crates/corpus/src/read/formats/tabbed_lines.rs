//! The lines of LibMultiLabel and PECOS: perhaps an id, the labels and the text, between tabs.
//!
//! They have no header or mark, so they are known only where nothing else fits them.

use std::sync::Arc;

use foldhash::HashSet;

use super::lines;
use crate::read::feed::{Feed, Reading};
use crate::read::rules::Rules;
use crate::read::stream::Stream;
use crate::record::Record;
use crate::refusal::Refusal;

const LINES_SEARCHED: usize = 1000;

#[derive(Clone, Copy)]
pub(in crate::read) struct Layout {
    has_ids: bool,
}

/// What the beginning of a file is.
pub(in crate::read) enum Finding {
    Lines(Layout),
    /// A table without a header, of which only the user knows the columns.
    Unclear,
    Prose,
}

pub(in crate::read) fn find(head: &[u8]) -> Finding {
    let head = String::from_utf8_lossy(head);
    let whole_lines = head.rsplit_once('\n').map_or("", |(whole, _)| whole);
    let filled = whole_lines.lines().filter(|line| !line.trim().is_empty());
    let rows: Vec<Vec<&str>> =
        filled.take(LINES_SEARCHED).map(|it| it.split('\t').collect()).collect();
    let width = rows.first().map_or(0, Vec::len);
    if width < 2 || rows.iter().any(|row| row.len() != width) {
        return Finding::Prose;
    }
    let column = |at: usize| rows.iter().map(move |row| row[at].trim());
    let bytes = |at: usize| column(at).map(str::len).sum::<usize>();
    let longest = (0..width).max_by_key(|&at| bytes(at)).unwrap_or_default();
    // The numbers of a ruling's paragraphs never recur, and labels do.
    let may_be_labels = |at: usize| at != longest && has_repeats(column(at).flat_map(labels_in));
    if !(0..width).any(may_be_labels) {
        return Finding::Prose;
    }
    let has_ids = width == 3 && !has_repeats(column(0));
    let fits = (width == 2 || has_ids) && longest == width - 1 && may_be_labels(width - 2);
    if fits && are_lists(column(width - 2).collect()) {
        Finding::Lines(Layout { has_ids })
    } else {
        Finding::Unclear
    }
}

fn has_repeats<'a>(mut items: impl Iterator<Item = &'a str>) -> bool {
    let mut seen = HashSet::default();
    items.any(|item| !seen.insert(item))
}

/// Whether cells of several words are several labels, and not one such as "Civil law".
fn are_lists(cells: HashSet<&str>) -> bool {
    let several = || cells.iter().filter(|cell| labels_in(cell).count() > 1);
    let is_plain_word = |word: &str| word.chars().all(char::is_alphabetic);
    let shows_itself =
        |cell: &&&str| labels_in(cell).any(|label| cells.contains(label) || !is_plain_word(label));
    2 * several().filter(shows_itself).count() >= several().count()
}

/// PECOS parts the numbers of labels by commas.
fn labels_in(cell: &str) -> impl Iterator<Item = &str> {
    let is_numbers = cell.bytes().all(|byte| byte.is_ascii_digit() || byte == b',');
    let parts = cell.split(move |c: char| c.is_whitespace() || (is_numbers && c == ','));
    parts.filter(|label| !label.is_empty())
}

pub(in crate::read) fn read(
    file: &Arc<str>,
    stream: Stream,
    layout: Layout,
    feed: &Feed,
) -> Reading {
    if !feed.rules.is_quiet {
        let ids = if layout.has_ids { "an id, " } else { "" };
        log::info!("{file}: each line has {ids}labels and a text, as for LibMultiLabel or PECOS");
    }
    lines::read(file, stream, move |line: &str, number, _: &Rules| layout.parse(line, number), feed)
}

impl Layout {
    fn parse(self, line: &str, number: u64) -> Result<Record, Refusal> {
        let cells: Vec<&str> = line.split('\t').map(str::trim).collect();
        let (id, labels, text) = match (self.has_ids, &cells[..]) {
            (true, &[id, labels, text]) => (id, labels, text),
            (false, &[labels, text]) => ("", labels, text),
            // The line was trimmed, and so lost the tab after its empty list of labels.
            (false, &[text]) if text.contains(' ') => ("", "", text),
            _ => return Err(Refusal::corrupt("it has more or fewer tabs than the first lines")),
        };
        let labels = Some(labels_in(labels).map(str::to_owned).collect());
        let record = Record { id: id.into(), text: text.into(), labels, ..Record::default() };
        Ok(record.with_text()?.numbered(number))
    }
}
