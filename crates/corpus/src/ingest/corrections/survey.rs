//! Which queues there are among corrections, and what their spot checks show.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::row::Correction;
use crate::error::Result;
use crate::ingest::drafts::file_name;
use crate::read::inputs::read_corrections_quietly;
use crate::settings::IngestSettings;
use crate::spot_check::SpotChecks;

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
            if verdict.is_learned() {
                let digest = record.origin.judged_digest();
                rows.insert(digest.map_or(record.id, |digest| format!("{digest:016x}")));
            }
        }
        Ok(())
    })?;
    Ok(queues)
}

/// Tells what each queue's spot checks show, and returns them by its file name.
pub(in crate::ingest) fn spot_checks_in(rows: &[Correction]) -> BTreeMap<String, SpotChecks> {
    let mut by_queue = BTreeMap::<&str, SpotChecks>::new();
    for row in rows {
        if let Some(check) = &row.record.spot_check {
            by_queue.entry(&row.place.file).or_default().add(**check);
        }
    }
    let mut by_name = BTreeMap::<String, SpotChecks>::new();
    for (queue, checks) in by_queue {
        let level = if checks.is_promise_broken() { log::Level::Warn } else { log::Level::Info };
        log::log!(level, "{queue}: {checks}");
        by_name.entry(file_name(queue).to_owned()).or_default().add(checks);
    }
    by_name
}
