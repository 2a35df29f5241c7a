//! The working folder's own corrections, and its copies of the documents that went to review.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use lexcat_corpus::{documents_in, queued_digests};

use crate::error::{CorrectionsError, Result};
use crate::make::defaults::name_for_corpus;
use crate::make::places::{is_same_place, lies_in, place_of};
use crate::make::settings::{MakeSettings, NONE, as_path};
use crate::run::remembered::LearnedQueues;

/// Queues that are dropped here are learned without any setting.
pub const OWN_CORRECTIONS: &str = "corrections";
/// It lies outside the runs' folders, since a queue is of no use without its documents.
pub const QUEUED: &str = "queued";

/// Where the documents of one corpus's queues are kept.
pub fn queued_for(corpus: &Path) -> PathBuf {
    Path::new(QUEUED).join(name_for_corpus(&place_of(corpus)).trim_end_matches('-'))
}

pub(super) fn pick_up_own_corrections(corpus: &Path, settings: &mut MakeSettings) {
    let own = Path::new(OWN_CORRECTIONS);
    let has_files = own.is_dir() && documents_in(own).next().is_some();
    if !has_files || lies_in(own, corpus) || lies_in(corpus, own) {
        return;
    }
    match settings.peek("CORRECTIONS") {
        None => {
            log::info!("using the queues in {OWN_CORRECTIONS}; CORRECTIONS=none does without them");
            settings.assume("CORRECTIONS", OWN_CORRECTIONS);
        }
        Some(NONE) => {}
        Some(other) if lies_in(&as_path(other), own) || lies_in(own, &as_path(other)) => {}
        Some(other) => {
            log::warn!(
                "the files in {OWN_CORRECTIONS} are not learned, as this run has CORRECTIONS={other}"
            );
        }
    }
}

/// Fails at a new queue in the working folder's own corrections that another corpus's model made.
/// `corrections` has the queues `now`.
pub fn ensure_queues_are_for(
    corpus: &Path,
    corrections: &Path,
    now: &LearnedQueues,
    learned: &LearnedQueues,
) -> Result<()> {
    let is_new = |(queue, _): &(&String, _)| !learned.rows.contains_key(*queue);
    let mut new = now.rows.iter().filter(is_new).peekable();
    if !is_same_place(corrections, Path::new(OWN_CORRECTIONS)) || new.peek().is_none() {
        return Ok(());
    }
    let digests_in = |folder: &Path| -> Result<HashSet<String>> {
        Ok(queued_digests(folder)?.iter().map(|digest| format!("{digest:016x}")).collect())
    };
    let of_this_corpus = digests_in(&queued_for(corpus))?;
    let of_any_corpus = digests_in(Path::new(QUEUED))?;
    let is_of_other = |row: &String| of_any_corpus.contains(row) && !of_this_corpus.contains(row);
    match new.find(|(_, rows)| !rows.is_empty() && rows.iter().all(is_of_other)) {
        Some((queue, _)) => {
            let corrections = OWN_CORRECTIONS.to_owned();
            Err(CorrectionsError::QueueOfOtherCorpus { queue: queue.clone(), corrections }.into())
        }
        None => Ok(()),
    }
}
