//! How much memory a job may take, and running only so much at once.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rayon::prelude::*;

const DEFAULT_MEGABYTES: u64 = 4096;
pub(crate) const MEGABYTE: u64 = 1 << 20;

/// Results never depend on it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MemoryBudget {
    pub(crate) bytes: u64,
    /// A job that needs more is refused. Otherwise it runs one piece at a time.
    pub(crate) is_limit: bool,
}

/// A guide to how much runs at once, which a large job may exceed.
impl Default for MemoryBudget {
    fn default() -> Self {
        Self { is_limit: false, ..Self::megabytes(DEFAULT_MEGABYTES) }
    }
}

impl MemoryBudget {
    /// A limit: a job that needs more is refused before it starts.
    pub fn megabytes(megabytes: u64) -> Self {
        Self { bytes: megabytes.saturating_mul(MEGABYTE), is_limit: true }
    }
}

/// How many pieces of work run side by side.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct AtOnce {
    pub splits: usize,
    /// Of the solver, in each split.
    pub groups: usize,
}

impl AtOnce {
    pub(crate) const ONE: Self = Self { splits: 1, groups: 1 };

    /// A group of few lanes costs nearly as much as a full one. So a split spreads its lanes only
    /// over the threads that the other splits leave it.
    pub(crate) fn threads_a_split(self) -> usize {
        rayon::current_num_threads().div_ceil(self.splits).min(self.groups)
    }
}

/// Maps items in parallel, starting them in order. After an error no further item starts.
pub fn map_at_once<I: Sync, T: Send, E: Send>(
    items: &[I],
    at_once: usize,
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
    let workers = (0..at_once).into_par_iter().with_max_len(1);
    let mut results: Vec<_> = workers.flat_map_iter(worker).collect();
    results.sort_by_key(|(at, _)| *at);
    results.into_iter().map(|(_, result)| result).collect()
}
