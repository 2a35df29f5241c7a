//! One long-lived tagger process.
//!
//! Texts go in as fast as the tagger takes them and its output is read as it comes, so it may
//! batch or buffer as it likes.

use std::io::{BufReader, Read, Write};
use std::process::{ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};
use crossbeam_channel::{Receiver, RecvTimeoutError, SendTimeoutError, Sender};
use indicatif::ProgressBar;

use super::External;
use super::pipe::Pipe;
use super::process::{Process, TICK, wait_until};
use super::watch::{Request, Watch};
use crate::END_MARK;
use crate::align::align;
use crate::formats::{read_stream, with_end_mark};
use crate::store::Store;

/// A moment for a process that closed its output to exit by itself, and say why.
const TIME_FOR_LAST_WORDS: Duration = Duration::from_millis(500);

/// What the workers share.
pub struct TaggerPool<'a> {
    tagger: &'a External<'a>,
    store: &'a Store,
    bar: &'a ProgressBar,
    requests: Receiver<Request>,
    failed: AtomicBool,
}

fn lock(watch: &Mutex<Watch>) -> MutexGuard<'_, Watch> {
    watch.lock().expect("no holder panics")
}

/// Tells the watch how much was read.
struct Watched<'a, R>(R, &'a Mutex<Watch>);

impl<R: Read> Read for Watched<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let count = self.0.read(buffer)?;
        lock(self.1).note_output(count);
        Ok(count)
    }
}

impl<'a> TaggerPool<'a> {
    pub fn new(
        tagger: &'a External,
        store: &'a Store,
        bar: &'a ProgressBar,
        requests: Receiver<Request>,
    ) -> Self {
        Self { tagger, store, bar, requests, failed: AtomicBool::new(false) }
    }

    /// Waits for a worker to take the request, unless one has failed.
    pub fn hand_over(&self, sender: &Sender<Request>, mut request: Request) -> Result<()> {
        while !self.failed.load(Relaxed) {
            match sender.send_timeout(request, TICK) {
                Ok(()) => return Ok(()),
                Err(SendTimeoutError::Timeout(back) | SendTimeoutError::Disconnected(back)) => {
                    request = back
                }
            }
        }
        bail!("the tagger ended before it had all documents; {}", self.tagger.install)
    }

    /// Runs a process until the requests end.
    pub fn work(&self) -> Result<()> {
        let outcome = self.run_process();
        self.failed.store(true, Relaxed);
        outcome
    }

    fn run_process(&self) -> Result<()> {
        let External { program, install, settings, .. } = self.tagger;
        let scratch = tempfile::tempdir()?;
        let mut command = self.tagger.command(scratch.path());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut process = Process::start(&mut command)
            .map_err(|error| anyhow!("cannot start {program}: {error}; {install}"))?;
        let ended = AtomicBool::new(false);
        let no_pipe = "the tagger has no pipes";
        let stdin = Pipe::new(process.child.stdin.take().context(no_pipe)?, &ended)?;
        let stderr = Pipe::new(process.child.stderr.take().context(no_pipe)?, &ended)?;
        // This outlives its reader. A tagger whose output is refused would otherwise die of the
        // closed pipe, and that crash would hide the cause.
        let mut stdout = Pipe::new(process.child.stdout.take().context(no_pipe)?, &ended)?;
        let watch = Mutex::new(Watch::new(settings.timeout_seconds));

        let (received, status) = std::thread::scope(|scope| {
            scope.spawn(|| self.send_texts(stdin, &watch, &ended));
            let reader = scope.spawn(|| self.receive_tags(&mut stdout, &watch));
            let listener = scope.spawn(|| receive_messages(stderr, &watch));
            let breach = supervise(&watch, || reader.is_finished());
            let status =
                if breach.is_none() { process.status_within(TIME_FOR_LAST_WORDS) } else { None };
            drop(process);
            wait_until(TIME_FOR_LAST_WORDS, || listener.is_finished());
            ended.store(true, Relaxed);
            let received = reader.join().unwrap_or_else(|_| Err(anyhow!("a worker failed")));
            match breach {
                Some(breach) => Err(anyhow!(breach)),
                None => Ok((received, status)),
            }
        })?;
        self.judge(received, status, &lock(&watch))
    }

    /// Whether a tagger that kept to its limits did its work. It has a `status` if it ended by
    /// itself.
    fn judge(&self, received: Result<()>, status: Option<ExitStatus>, watch: &Watch) -> Result<()> {
        let place = watch.place();
        let last_words = watch.last_words();
        let crash = status.filter(|status| !status.success());
        // A crash can cut a line short, and then its last words say more than that line does.
        if crash.is_none() || last_words.is_empty() {
            received?;
        }
        if let Some(status) = crash {
            let install = &self.tagger.install;
            ensure!(
                watch.has_printed(),
                "the tagger failed at its start ({status}): {last_words}; {install}"
            );
            bail!(
                "the tagger crashed {place} ({status}): {last_words}; run the command again to go on"
            );
        }
        ensure!(
            !watch.has_pending(),
            "the tagger ended {place} without passing on the word {END_MARK} that follows each text; see docs/taggers.md"
        );
        Ok(())
    }

    fn send_texts(&self, mut stdin: impl Write, watch: &Mutex<Watch>, ended: &AtomicBool) {
        while !ended.load(Relaxed) {
            let request = match self.requests.recv_timeout(TICK) {
                Ok(request) => request,
                Err(RecvTimeoutError::Timeout) => continue,
                Err(RecvTimeoutError::Disconnected) => break,
            };
            let text = with_end_mark(&request.text);
            lock(watch).note_request(request);
            let written = stdin.write_all(text.as_bytes());
            // If the pipe is closed, the exit status tells why.
            if written.is_err() {
                break;
            }
        }
        lock(watch).note_end_of_input();
    }

    fn receive_tags(&self, stdout: impl Read, watch: &Mutex<Watch>) -> Result<()> {
        read_stream(
            "the tagger's output",
            BufReader::new(Watched(stdout, watch)),
            &self.tagger.settings.tag_map,
            &mut |mut document| {
                if !document.is_marked {
                    return Ok(());
                }
                let Request { id, digest, text } = lock(watch)
                    .finish_document()
                    .context("the tagger printed more documents than it was given")?;
                align(&mut document.tagged, &text).map_err(|how| {
                    anyhow!("the tagger's words for {id} are not those of its text: {how}")
                })?;
                self.bar.inc(1);
                self.store.insert(digest, &document.tagged)
            },
        )
    }
}

/// Waits until the tagger's output ends or its work is done, or says which limit it broke.
fn supervise(watch: &Mutex<Watch>, has_output_ended: impl Fn() -> bool) -> Option<String> {
    loop {
        std::thread::sleep(TICK);
        let has_ended = has_output_ended();
        let watch = lock(watch);
        let breach = watch.breach();
        if breach.is_some() || has_ended || watch.is_lingering() {
            return breach;
        }
    }
}

fn receive_messages(mut stderr: impl Read, watch: &Mutex<Watch>) {
    let mut buffer = [0; 8192];
    while let Ok(count @ 1..) = stderr.read(&mut buffer) {
        lock(watch).note_messages(&buffer[..count]);
    }
}
