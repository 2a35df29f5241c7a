//! The files that the review page saves, of which each has all the work on its queue so far.

use foldhash::HashMap;

use super::row::Correction;
use crate::record::{Origin, Verdict};

/// As in `2024-01-31-170500-review-3fa9c1.csv`.
const BEFORE_QUEUE: &str = "-review-";

/// The queue that a file was saved from, unless it was renamed.
fn queue_of(file: &str) -> Option<&str> {
    let (_, ending) = file.rsplit_once(BEFORE_QUEUE)?;
    ending.split(|c: char| !c.is_ascii_hexdigit()).next()
}

pub(in crate::ingest) fn are_saves_of_one_queue(file: &str, other: &str) -> bool {
    queue_of(file).is_some() && queue_of(file) == queue_of(other)
}

/// Unchecks each withdrawn row, and the earlier rows that it takes back.
pub(super) fn take_back_withdrawn(rows: &mut [Correction]) {
    let mut withdrawn_in = HashMap::<u64, Vec<String>>::default();
    for row in rows.iter_mut().rev() {
        let Origin::Correction { verdict, judged_digest } = &mut row.record.origin else {
            continue;
        };
        let file = &*row.place.file;
        if *verdict == Verdict::Withdrawn {
            *verdict = Verdict::Unchecked;
            if let Some(digest) = *judged_digest {
                withdrawn_in.entry(digest).or_default().push(file.to_owned());
            }
        } else if let Some(later) = judged_digest.and_then(|digest| withdrawn_in.get(&digest)) {
            // A renamed file does not tell its queue.
            let takes_back = |later: &String| {
                later != file && (queue_of(later).is_none() || are_saves_of_one_queue(file, later))
            };
            if later.iter().any(takes_back) {
                *verdict = Verdict::Unchecked;
            }
        }
    }
}
