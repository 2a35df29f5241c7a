//! Limiting how much runs at once by the memory that it needs. Results never depend on it.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use anyhow::Result;
use rayon::prelude::*;

static BUDGET: AtomicU64 = AtomicU64::new(4 << 30);

/// Sets the bytes that work in flight should stay within. One piece of work always runs.
pub fn set_memory_budget(bytes: u64) {
    BUDGET.store(bytes, Relaxed);
}

/// How many pieces of work of a given size may run at once.
pub(crate) fn at_once(bytes_each: u64) -> usize {
    // Splits and their solver groups nest, and each level gets a quarter, with room for results.
    ((BUDGET.load(Relaxed) / 4 / bytes_each.max(1)) as usize).clamp(1, rayon::current_num_threads())
}

/// Maps items in parallel, starting them in order.
pub fn map_within_budget<I: Sync, T: Send>(
    items: &[I],
    bytes_each: u64,
    work: impl Fn(&I) -> Result<T> + Sync,
) -> Result<Vec<T>> {
    let next = AtomicUsize::new(0);
    let worker = |_| {
        let taken = std::iter::repeat_with(|| next.fetch_add(1, Relaxed))
            .take_while(|&at| at < items.len());
        taken
            .map(|at| (at, work(&items[at]).inspect_err(|_| next.store(items.len(), Relaxed))))
            .collect::<Vec<_>>()
    };
    let mut results: Vec<_> =
        (0..at_once(bytes_each)).into_par_iter().with_max_len(1).flat_map_iter(worker).collect();
    results.sort_by_key(|(at, _)| *at);
    results.into_iter().map(|(_, result)| result).collect()
}
