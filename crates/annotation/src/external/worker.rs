//! One long-lived tagger process.
//!
//! Texts go in as fast as the tagger takes them and its output is read as it comes, so it may
//! batch or buffer as it likes.

use std::io::{BufRead, BufReader, Read, Write};
use std::os::unix::process::CommandExt;
use std::process::{ChildStdin, Stdio};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, bail, ensure};
use crossbeam_channel::{Receiver, RecvTimeoutError, SendTimeoutError, Sender};
use indicatif::ProgressBar;
use rustix::process::{Pid, Signal, kill_process_group};

use super::External;
use crate::END_MARK;
use crate::align::align;
use crate::formats::{read_stream, with_end_mark};
use crate::store::Store;

/// How often a waiting thread looks whether it should give up.
const TICK: Duration = Duration::from_millis(20);

pub struct Request {
    pub id: String,
    pub digest: u128,
    pub text: String,
}

/// What the workers share.
pub struct Crew<'a> {
    tagger: &'a External<'a>,
    store: &'a Store,
    bar: &'a ProgressBar,
    requests: Receiver<Request>,
    failed: AtomicBool,
}

/// Counts the bytes read, as a sign of life.
struct Watched<'a, R>(R, &'a AtomicU64);

impl<R: Read> Read for Watched<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let count = self.0.read(buffer)?;
        self.1.fetch_add(count as u64, Relaxed);
        Ok(count)
    }
}

impl<'a> Crew<'a> {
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
        // In a group of its own, so that a whole pipeline can be ended.
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .process_group(0);
        let mut child = command
            .spawn()
            .map_err(|error| anyhow!("cannot start {program}: {error}; {install}"))?;
        let pipes = child.stdin.take().zip(child.stdout.take()).zip(child.stderr.take());
        let ((stdin, stdout), stderr) = pipes.context("the tagger has no pipes")?;
        let (handed, pending) = crossbeam_channel::unbounded();
        let (bytes, ended) = (AtomicU64::new(0), AtomicBool::new(false));

        std::thread::scope(|scope| {
            scope.spawn(|| self.send_texts(stdin, handed, &ended));
            let reader = scope.spawn(|| self.receive_tags(Watched(stdout, &bytes), &pending));
            let last_words = scope.spawn(|| {
                let lines = BufReader::new(stderr).split(b'\n').map_while(Result::ok);
                let last =
                    lines.filter(|line| !line.trim_ascii().is_empty()).last().unwrap_or_default();
                String::from_utf8_lossy(&last).chars().take(300).collect::<String>()
            });
            let (mut seen, mut since, mut hung) = (0, Instant::now(), false);
            while !reader.is_finished() && !hung {
                std::thread::sleep(TICK);
                if std::mem::replace(&mut seen, bytes.load(Relaxed)) != seen {
                    since = Instant::now();
                }
                hung = since.elapsed().as_secs() >= settings.timeout_seconds;
            }
            // A moment for a process that closed its output to exit by itself, and say why.
            for _ in 0..25 {
                if child.try_wait()?.is_none() {
                    std::thread::sleep(TICK);
                }
            }
            let status = child.try_wait()?;
            ended.store(true, Relaxed);
            let _ = kill_process_group(Pid::from_child(&child), Signal::KILL);
            child.wait()?;
            let received = reader.join().map_err(|_| anyhow!("a worker failed"))?;
            let last_words = last_words.join().unwrap_or_default();
            let waiting = pending.try_recv().ok().map(|request| request.id);
            let at = waiting.as_ref().map_or(String::new(), |id| format!(" at document {id}"));
            ensure!(
                !hung || waiting.is_none(),
                "the tagger printed nothing for {} s{at} and was stopped; if it is merely slow, raise annotate.timeout_seconds",
                settings.timeout_seconds
            );
            // A tagger whose output is refused dies of the closed pipe, which is not the cause.
            let crashed = status.filter(|status| !status.success());
            match (received, crashed) {
                (Err(error), _)
                    if crashed.is_none() || last_words.is_empty() || last_words.contains("ipe") =>
                {
                    Err(error)
                }
                (_, Some(status)) if seen == 0 => {
                    bail!("the tagger failed at its start ({status}): {last_words}; {install}")
                }
                (_, Some(status)) => bail!(
                    "the tagger crashed{at} ({status}): {last_words}; run the command again to go on"
                ),
                _ if waiting.is_some() => bail!(
                    "the tagger ended{at} without passing on the word {END_MARK} that follows each text; see docs/taggers.md"
                ),
                _ => Ok(()),
            }
        })
    }

    fn send_texts(&self, mut stdin: ChildStdin, handed: Sender<Request>, ended: &AtomicBool) {
        while !ended.load(Relaxed) {
            let request = match self.requests.recv_timeout(TICK) {
                Ok(request) => request,
                Err(RecvTimeoutError::Timeout) => continue,
                Err(RecvTimeoutError::Disconnected) => return,
            };
            let text = with_end_mark(&request.text);
            // If the pipe is closed, the exit status tells why.
            if handed.send(request).is_err() || stdin.write_all(text.as_bytes()).is_err() {
                return;
            }
        }
    }

    fn receive_tags(&self, stdout: impl Read, pending: &Receiver<Request>) -> Result<()> {
        read_stream(
            "the tagger's output",
            BufReader::new(stdout),
            &self.tagger.settings.tag_map,
            &mut |mut document| {
                if !document.is_marked {
                    return Ok(());
                }
                let Request { id, digest, text } = pending
                    .try_recv()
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
