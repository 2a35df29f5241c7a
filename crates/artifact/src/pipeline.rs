//! Parallel work whose results arrive in order, with a bounded amount in flight.
//!
//! The work runs on the rayon pool that the caller is in.

use std::sync::mpsc::{Receiver, SyncSender, sync_channel};

/// Enough to keep every thread busy while the consumer is at work.
const JOBS_A_THREAD: usize = 3;

type Job<'a> = Box<dyn FnOnce() + Send + 'a>;

/// The consumer has failed, so the producer should end. The consumer's error is the one reported.
#[derive(Debug, thiserror::Error)]
#[error("stopped")]
pub struct Stopped;

/// Where a producer hands in its jobs.
pub struct Jobs<'s, 'a, T> {
    spawn: &'s dyn Fn(Job<'a>),
    queue: SyncSender<Receiver<T>>,
}

impl<'a, T: Send + 'a> Jobs<'_, 'a, T> {
    /// Waits while enough is in flight.
    pub fn push(&self, job: impl FnOnce() -> T + Send + 'a) -> Result<(), Stopped> {
        let (sender, receiver) = sync_channel(1);
        // In this order, a job is in the pool by the time that the consumer waits for it.
        (self.spawn)(Box::new(move || drop(sender.send(job()))));
        self.queue.send(receiver).map_err(|_| Stopped)
    }
}

/// Runs the jobs of `produce` on the thread pool, and gives their results to `consume` in the
/// order in which they were pushed. `produce` has a thread of its own, outside the pool.
pub fn in_order<'a, T: Send + 'a, E: Send>(
    produce: impl FnOnce(&Jobs<'_, 'a, T>) -> Result<(), E> + Send,
    consume: impl FnMut(T) -> Result<(), E>,
) -> Result<(), E> {
    let (queue, results) = sync_channel(JOBS_A_THREAD * rayon::current_num_threads());
    rayon::in_place_scope(|pool: &rayon::Scope<'a>| {
        std::thread::scope(|threads| {
            let producer =
                threads.spawn(|| produce(&Jobs { spawn: &|job| pool.spawn(|_| job()), queue }));
            let consumed = consume_all(results, consume);
            let produced = producer.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            consumed.and(produced)
        })
    })
}

fn consume_all<T, E>(
    results: Receiver<Receiver<T>>,
    mut consume: impl FnMut(T) -> Result<(), E>,
) -> Result<(), E> {
    for pending in results {
        // A job without a result has panicked, which the pool's scope passes on.
        let Some(result) = wait_for(&pending) else { break };
        consume(result)?;
    }
    Ok(())
}

/// A consumer that is one of the pool's threads works while it waits, since it may be the only one.
fn wait_for<T>(pending: &Receiver<T>) -> Option<T> {
    loop {
        if let Ok(result) = pending.try_recv() {
            return Some(result);
        }
        let turn = rayon::yield_now();
        if turn != Some(rayon::Yield::Executed) {
            return pending.recv().ok();
        }
    }
}

/// [`in_order`] for one job an item.
pub fn map_in_order<I: Send, T: Send, E: Send>(
    items: impl IntoIterator<Item = I> + Send,
    work: impl Fn(I) -> Result<T, E> + Sync,
    mut consume: impl FnMut(T) -> Result<(), E>,
) -> Result<(), E> {
    let work = &work;
    in_order(
        |jobs| {
            for item in items {
                let Ok(()) = jobs.push(move || work(item)) else { break };
            }
            Ok(())
        },
        |result| consume(result?),
    )
}
