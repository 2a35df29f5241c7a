//! Handing documents to as many taggers as there are threads.
//!
//! The workers are plain threads that wait on pipes. They start no rayon work, so the thread that
//! submits may wait for them even if it is the only one of its pool.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread::{Scope, ScopedJoinHandle};

use crossbeam_channel::{Receiver, Sender};
use foldhash::HashSet;
use lexcat_corpus::text_digest;

use super::error::ExternalError;
use super::process::TICK;
use super::watch::Request;
use super::worker::Worker;
use crate::error::{Error, Result};

/// How many texts went to a tagger, and how many were cached or came twice.
pub(super) struct TextCounts {
    pub new: usize,
    pub known: usize,
}

pub(super) struct TaggerPool<'scope, 'env> {
    scope: &'scope Scope<'scope, 'env>,
    worker: Worker<'env>,
    threads: Vec<ScopedJoinHandle<'scope, Result<()>>>,
    most_threads: usize,
    sender: Sender<Request>,
    receiver: Receiver<Request>,
    /// A worker that ends while documents still come has failed.
    has_worker_ended: Arc<AtomicBool>,
    sent: HashSet<u128>,
    known: usize,
}

impl<'scope, 'env> TaggerPool<'scope, 'env> {
    /// Returns when all that `produce` submitted is in the worker's cache.
    pub fn run<E: From<Error>>(
        worker: Worker,
        produce: impl FnOnce(&mut dyn FnMut(&str, &str) -> Result<(), E>) -> Result<(), E>,
    ) -> Result<TextCounts, E> {
        std::thread::scope(|scope| {
            let mut pool = TaggerPool::new(scope, worker);
            let produced = produce(&mut |id, text| Ok(pool.submit(id, text)?));
            // A worker's error comes first, since it is why the producer was stopped.
            let counts = pool.finish()?;
            produced.map(|()| counts)
        })
    }

    fn new(scope: &'scope Scope<'scope, 'env>, worker: Worker<'env>) -> Self {
        let (sender, receiver) = crossbeam_channel::bounded(0);
        Self {
            scope,
            worker,
            threads: Vec::new(),
            most_threads: rayon::current_num_threads(),
            sender,
            receiver,
            has_worker_ended: Arc::default(),
            sent: HashSet::default(),
            known: 0,
        }
    }

    fn submit(&mut self, id: &str, text: &str) -> Result<()> {
        let digest = text_digest(text);
        if self.sent.contains(&digest) || self.worker.cache.contains(digest) {
            self.known += 1;
            self.worker.bar.inc(1);
            return Ok(());
        }
        self.sent.insert(digest);
        // A tagger takes seconds to start, so none does until it has work.
        if self.threads.len() < self.most_threads {
            self.start_worker();
        }
        self.hand_over(Request { id: id.to_owned(), digest, text: text.to_owned() })
    }

    fn start_worker(&mut self) {
        let worker = self.worker;
        let requests = self.receiver.clone();
        let has_ended = Arc::clone(&self.has_worker_ended);
        self.threads.push(self.scope.spawn(move || {
            let outcome = worker.run(&requests);
            has_ended.store(true, Relaxed);
            outcome
        }));
    }

    /// Waits for a worker to take the request, unless one has failed.
    fn hand_over(&self, mut request: Request) -> Result<()> {
        while !self.has_worker_ended.load(Relaxed) {
            match self.sender.send_timeout(request, TICK) {
                Ok(()) => return Ok(()),
                Err(untaken) => request = untaken.into_inner(),
            }
        }
        Err(ExternalError::EndedEarly { remedy: self.worker.program.remedy.clone() }.into())
    }

    fn finish(self) -> Result<TextCounts> {
        drop(self.sender);
        // All are waited for before the first error is passed on.
        let outcomes: Vec<_> = self.threads.into_iter().map(ScopedJoinHandle::join).collect();
        for outcome in outcomes {
            outcome.map_err(|_| ExternalError::WorkerPanicked)??;
        }
        Ok(TextCounts { new: self.sent.len(), known: self.known })
    }
}
