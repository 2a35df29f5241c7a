//! Which queues there are among corrections, without making a corpus.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use crate::error::Result;
use crate::read::inputs::read_corrections_quietly;
use crate::record::Verdict;
use crate::settings::IngestSettings;

/// For each queue under a path, what its checked or changed rows are about: the digest of the
/// text, or else the id.
pub fn checked_rows_in(
    corrections: &Path,
    settings: &IngestSettings,
) -> Result<BTreeMap<String, BTreeSet<String>>> {
    let mut queues = BTreeMap::<String, BTreeSet<String>>::new();
    read_corrections_quietly(corrections, settings, |batch| {
        for outcome in batch.outcomes {
            let Ok(record) = outcome.record else { continue };
            let Some(verdict) = record.origin.verdict() else { continue };
            let rows = queues.entry(outcome.place.file.to_string()).or_default();
            if verdict != Verdict::Unchecked {
                let digest = record.origin.judged_digest();
                rows.insert(digest.map_or(record.id, |digest| format!("{digest:016x}")));
            }
        }
        Ok(())
    })?;
    Ok(queues)
}
