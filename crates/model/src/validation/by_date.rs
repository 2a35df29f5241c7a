//! One split, which tests on the latest documents.

use lexcat_corpus::Date;

use crate::error::{Error, Result};
use crate::split::{Side, Split};
use crate::task::Task;

/// No day is on both sides. A late copy of an early document is on neither: it is no fair test, and
/// to train on it would be to learn from the future.
pub fn split(task: &Task, originals: &[usize], test_share: f64) -> Result<Split> {
    let dates: Vec<Option<Date>> =
        task.documents.iter().map(|&document| task.document(document).date).collect();
    check_dates(&dates)?;
    let first_seen = first_seen(&dates, originals);
    let mut sorted: Vec<Date> = first_seen.iter().copied().flatten().collect();
    sorted.sort_unstable();
    let tested = ((sorted.len() as f64 * test_share).round() as usize).max(1);
    let first_tested = sorted[sorted.len() - tested];
    let is_late = |date: Date| date >= first_tested && date > sorted[0];
    Ok(Split::of(&task.documents, |at| {
        if is_late(first_seen[at]?) {
            return Some(Side::Test);
        }
        (!is_late(dates[at]?)).then_some(Side::Train)
    }))
}

fn check_dates(dates: &[Option<Date>]) -> Result<()> {
    let undated = dates.iter().filter(|date| date.is_none()).count();
    if 2 * undated >= dates.len() {
        return Err(Error::TooFewDates { undated, documents: dates.len() });
    }
    if undated > 0 {
        log::warn!("leaving out {undated} documents without a date");
    }
    Ok(())
}

/// For each document that has a date, the earliest among it and its copies.
fn first_seen(dates: &[Option<Date>], originals: &[usize]) -> Vec<Option<Date>> {
    let mut earliest = dates.to_vec();
    for (date, &original) in dates.iter().zip(originals) {
        earliest[original] = earliest[original].into_iter().chain(*date).min();
    }
    let of_dated = |(date, &original): (&Option<Date>, &usize)| date.and(earliest[original]);
    dates.iter().zip(originals).map(of_dated).collect()
}
