//! Parallel work whose results arrive in order, with a bounded amount in flight.

use std::sync::mpsc::{Receiver, SyncSender, sync_channel};

use anyhow::{Context, Result, anyhow};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

type Job<'a, T> = Box<dyn FnOnce() -> T + Send + 'a>;

/// Where a producer hands in its jobs.
pub struct Jobs<'s, 'a, T> {
    spawn: &'s dyn Fn(Job<'a, ()>),
    queue: SyncSender<Receiver<T>>,
}

impl<'a, T: Send + 'a> Jobs<'_, 'a, T> {
    /// Waits while enough is in flight. Fails once the consumer has failed.
    pub fn push(&self, job: impl FnOnce() -> T + Send + 'a) -> Result<()> {
        let (sender, receiver) = sync_channel(1);
        self.queue.send(receiver).map_err(|_| anyhow!("stopped"))?;
        (self.spawn)(Box::new(move || drop(sender.send(job()))));
        Ok(())
    }
}

/// Runs the jobs of `produce` on the thread pool, and gives their results to `consume` in the
/// order in which they were pushed. It blocks, so it must not be called from a pool thread.
pub fn in_order<'a, T: Send + 'a>(
    produce: impl FnOnce(&Jobs<'_, 'a, T>) -> Result<()> + Send,
    mut consume: impl FnMut(T) -> Result<()>,
) -> Result<()> {
    let (queue, results) = sync_channel::<Receiver<T>>(3 * rayon::current_num_threads());
    std::thread::scope(|threads| {
        let producer = threads.spawn(|| {
            rayon::in_place_scope(|pool: &rayon::Scope<'a>| {
                produce(&Jobs { spawn: &|job| pool.spawn(|_| job()), queue })
            })
        });
        let consumed = results
            .into_iter()
            .try_for_each(|result| consume(result.recv().context("a worker failed")?));
        let produced = producer.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        consumed.and(produced)
    })
}

/// [`in_order`] for one job an item.
pub fn map_in_order<I: Send, T: Send>(
    items: impl IntoIterator<Item = I> + Send,
    work: impl Fn(I) -> Result<T> + Sync,
    mut consume: impl FnMut(T) -> Result<()>,
) -> Result<()> {
    let work = &work;
    in_order(
        |jobs| items.into_iter().try_for_each(|item| jobs.push(move || work(item))),
        |result| consume(result?),
    )
}

/// A progress bar, drawn only on a terminal and only when messages are on.
pub fn progress(unit: &'static str, total: Option<usize>) -> ProgressBar {
    if !log::log_enabled!(log::Level::Info) {
        return ProgressBar::hidden();
    }
    let (bar, template) = match total {
        Some(total) => {
            (ProgressBar::new(total as u64), "{bar:30} {human_pos}/{human_len} {msg}, {eta} left")
        }
        None => (ProgressBar::new_spinner(), "{spinner} {human_pos} {msg}"),
    };
    let style = ProgressStyle::with_template(template).expect("the templates are valid");
    bar.with_style(style).with_message(unit).with_finish(ProgressFinish::AndClear)
}
