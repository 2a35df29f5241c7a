//! Limiting how much runs at once by the memory that it needs.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rayon::prelude::*;

const DEFAULT_MEGABYTES: u64 = 4096;
/// Splits and their solver groups nest. Each level gets one such share, which leaves room for results.
const SHARES: u64 = 4;

/// What work in flight should stay within. One piece always runs, and results never depend on it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MemoryBudget {
    bytes: u64,
}

impl Default for MemoryBudget {
    fn default() -> Self {
        Self::megabytes(DEFAULT_MEGABYTES)
    }
}

impl MemoryBudget {
    pub fn megabytes(megabytes: u64) -> Self {
        Self { bytes: megabytes.saturating_mul(1 << 20) }
    }

    /// How many pieces of work of a given size may run at once.
    pub(crate) fn at_once(self, bytes_each: u64) -> usize {
        let fitting = self.bytes / SHARES / bytes_each.max(1);
        (fitting as usize).clamp(1, rayon::current_num_threads())
    }

    /// Maps items in parallel, starting them in order. After an error no further item starts.
    pub fn map<I: Sync, T: Send, E: Send>(
        self,
        items: &[I],
        bytes_each: u64,
        work: impl Fn(&I) -> Result<T, E> + Sync,
    ) -> Result<Vec<T>, E> {
        let next = AtomicUsize::new(0);
        let worker = |_| {
            let mut done = Vec::new();
            loop {
                let at = next.fetch_add(1, Relaxed);
                let Some(item) = items.get(at) else { return done };
                let result = work(item);
                if result.is_err() {
                    next.store(items.len(), Relaxed);
                }
                done.push((at, result));
            }
        };
        let workers = (0..self.at_once(bytes_each)).into_par_iter().with_max_len(1);
        let mut results: Vec<_> = workers.flat_map_iter(worker).collect();
        results.sort_by_key(|(at, _)| *at);
        results.into_iter().map(|(_, result)| result).collect()
    }
}
