//! One split, which tests on the latest documents.

use lexcat_corpus::Date;

use crate::error::{Error, Result};
use crate::split::Split;
use crate::task::Task;

/// No day is on both sides. `originals` says which documents must stay together.
pub fn split(task: &Task, originals: &[usize], test_share: f64) -> Result<Split> {
    let (documents, dates): (Vec<u32>, Vec<Date>) = dated(task, originals)?.into_iter().unzip();
    let mut sorted = dates.clone();
    sorted.sort_unstable();
    let tested = ((sorted.len() as f64 * test_share).round() as usize).max(1);
    let first_tested = sorted[sorted.len() - tested];
    Ok(Split::in_two(&documents, |at| dates[at] >= first_tested && dates[at] > sorted[0]))
}

/// The documents that have a date, each with the date on which its text first appeared.
fn dated(task: &Task, originals: &[usize]) -> Result<Vec<(u32, Date)>> {
    let documents = &task.documents;
    let dates: Vec<Option<Date>> =
        documents.iter().map(|&document| task.document(document).date).collect();
    let undated = dates.iter().filter(|date| date.is_none()).count();
    if 2 * undated >= dates.len() {
        return Err(Error::TooFewDates { undated, documents: dates.len() });
    }
    if undated > 0 {
        log::warn!("leaving out {undated} documents without a date");
    }
    let mut earliest = dates.clone();
    for (date, &original) in dates.iter().zip(originals) {
        earliest[original] = earliest[original].into_iter().chain(*date).min();
    }
    let with_date = |at: usize| Some((documents[at], dates[at].and(earliest[originals[at]])?));
    Ok((0..documents.len()).filter_map(with_date).collect())
}
