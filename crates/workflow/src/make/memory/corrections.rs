//! Stopping a make that would forget corrections.

use std::collections::BTreeSet;
use std::path::Path;

use lexcat_corpus::{IngestSettings, checked_rows_in, documents_in};
use lexcat_output::digest_of_file;

use super::last_run::LastRun;
use crate::error::{CorrectionsError, Result};
use crate::make::places::{lies_in, place_of};
use crate::make::settings::{MakeSettings, NONE, as_path};
use crate::run::folder::RunFolder;
use crate::run::remembered::LearnedQueues;

pub(super) fn ensure_corrections_are_kept(
    last: &LastRun,
    corpus: &Path,
    settings: &MakeSettings,
) -> Result<()> {
    let Some(learned) = last.corrections() else { return Ok(()) };
    let folder = last.folder.path.display().to_string();
    let path = as_path(learned);
    let learned = learned.to_owned();
    let fault = match settings.peek("CORRECTIONS") {
        Some(NONE) => return Ok(()),
        Some(given) if is_among(&path, &as_path(given))? => return Ok(()),
        Some(given) => CorrectionsError::LeftOut { folder, learned, given: given.to_owned() },
        None if !last.has_corpus(corpus) => CorrectionsError::OtherCorpus { folder, learned },
        None if !path.exists() => CorrectionsError::Gone { folder, learned },
        None => return Ok(()),
    };
    Err(fault.into())
}

/// Whether the learned corrections are among those given: in place, moved or copied.
fn is_among(learned: &Path, given: &Path) -> Result<bool> {
    // What is gone from its place may have been moved, which its queues will show.
    if !learned.exists() || lies_in(learned, given) {
        return Ok(true);
    }
    Ok(digests_in(learned)?.is_subset(&digests_in(given)?))
}

fn digests_in(path: &Path) -> Result<BTreeSet<String>> {
    let mut digests = BTreeSet::new();
    for file in documents_in(path) {
        digests.insert(digest_of_file(&file?)?);
    }
    Ok(digests)
}

/// The queues in `corrections` now. Fails if one that `folder` has `learned` is gone.
///
/// A queue that is still in its place may have been edited in any way. One that is not is known
/// by its rows, so it may have been renamed, saved in another format or joined with another.
pub fn queues_in(
    corrections: &Path,
    fingerprint: String,
    reading: &IngestSettings,
    learned: &LearnedQueues,
    folder: &RunFolder,
) -> Result<LearnedQueues> {
    if fingerprint == learned.fingerprint {
        return Ok(learned.clone());
    }
    let rows = checked_rows_in(&place_of(corrections), reading)?;
    let all_rows: BTreeSet<&String> = rows.values().flatten().collect();
    for (queue, its_rows) in &learned.rows {
        let file = Path::new(queue);
        let is_in_place = rows.contains_key(queue) || (file.exists() && lies_in(file, corrections));
        if !is_in_place && !its_rows.iter().all(|row| all_rows.contains(row)) {
            return Err(CorrectionsError::QueueGone {
                folder: folder.path.display().to_string(),
                queue: queue.clone(),
                corrections: corrections.display().to_string(),
            }
            .into());
        }
    }
    Ok(LearnedQueues { fingerprint, rows })
}
