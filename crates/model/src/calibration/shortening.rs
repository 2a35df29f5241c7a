//! The vector that a document would have if it ended sooner.

use lexcat_features::{Family, Space};
use lexcat_svm::Entry;

use crate::task::Task;

/// The number of different terms grows with about this power of a text's length.
const HEAPS_POWER: f64 = 0.8;

/// A row has each family's terms in the order in which they first occur, so its first ones are those
/// of the text's beginning. Each counts once.
pub fn shorten(task: &Task, space: &Space, document: u32, row: &[Entry], words: u32) -> Vec<Entry> {
    let widths = space.family_widths();
    let mut rest = row;
    let mut end_of_family = 0;
    let mut entries = Vec::new();
    space.weigher.vector(&mut entries, |at, entries| {
        let (family, width) = widths[at];
        end_of_family += width as u32;
        let own;
        (own, rest) = rest.split_at(rest.partition_point(|entry| entry.column < end_of_family));
        let kept = own.len() as f64 * kept_share(task, family, document, words);
        entries.extend(own.iter().take(kept.ceil() as usize).map(|&it| Entry { value: 1.0, ..it }));
    });
    entries
}

fn kept_share(task: &Task, family: Family, document: u32, words: u32) -> f64 {
    let opening = task.counts.analysis.settings.opening(family).unwrap_or(usize::MAX);
    let counted = opening.min(task.counts.words_of(document) as usize);
    libm::pow((f64::from(words) / counted as f64).min(1.0), HEAPS_POWER)
}
