//! One long-lived tagger process.
//!
//! Texts go in as fast as the tagger takes them and its output is read as it comes, so it may
//! batch or buffer as it likes.

use std::io::{self, BufReader, Read, Write};
use std::path::Path;
use std::process::{ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard};
use std::time::Duration;

use crossbeam_channel::{Receiver, RecvTimeoutError};
use indicatif::ProgressBar;

use super::error::{Breach, ExternalError};
use super::pipe::Pipes;
use super::process::{Process, TICK, wait_until};
use super::program::TaggerProgram;
use super::watch::{Request, Watch};
use crate::align::align;
use crate::cache::Cache;
use crate::end_mark::with_end_mark;
use crate::error::Result;
use crate::formats::reader::TaggedReader;
use crate::settings::AnnotateSettings;

/// A moment for a process that closed its output to exit by itself, and say why.
const TIME_FOR_LAST_WORDS: Duration = Duration::from_millis(500);
const MESSAGE_BUFFER_BYTES: usize = 8192;

/// Runs a tagger, and puts what it tags in the cache.
#[derive(Clone, Copy)]
pub(super) struct Worker<'a> {
    pub program: &'a TaggerProgram,
    pub settings: &'a AnnotateSettings,
    pub cache: &'a Cache,
    pub bar: &'a ProgressBar,
}

impl Worker<'_> {
    /// Runs a process until the requests end.
    pub fn run(self, requests: &Receiver<Request>) -> Result<()> {
        let scratch = tempfile::tempdir().map_err(ExternalError::CannotPrepare)?;
        let mut process = self.start(scratch.path())?;
        let is_over = AtomicBool::new(false);
        // `stdout` outlives its reader. A tagger whose output is refused would otherwise die of the
        // closed pipe, and that crash would hide the cause.
        let Pipes { stdin, mut stdout, stderr } =
            Pipes::of(&mut process.child, &is_over).map_err(ExternalError::CannotPrepare)?;
        let watch = Mutex::new(Watch::new(self.settings.timeout_seconds));

        let (verdict, received) = std::thread::scope(|scope| {
            scope.spawn(|| send_texts(requests, stdin, &watch, &is_over));
            let reader = scope.spawn(|| self.receive_tags(&mut stdout, &watch));
            let listener = scope.spawn(|| receive_messages(stderr, &watch));
            let verdict = supervise(process, &watch, || reader.is_finished());
            wait_until(TIME_FOR_LAST_WORDS, || listener.is_finished());
            is_over.store(true, Relaxed);
            (verdict, reader.join())
        });
        let status = verdict.map_err(ExternalError::Stopped)?;
        let received = received.unwrap_or_else(|_| Err(ExternalError::WorkerPanicked.into()));
        self.judge(received, status, &lock(&watch))
    }

    fn start(self, scratch: &Path) -> Result<Process, ExternalError> {
        let mut command = self.program.command(scratch);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        Process::start(&mut command).map_err(|cause| ExternalError::CannotStart {
            program: self.program.executable.clone(),
            cause,
            remedy: self.program.remedy.clone(),
        })
    }

    fn receive_tags(self, stdout: impl Read, watch: &Mutex<Watch>) -> Result<()> {
        let output = BufReader::new(WatchedOutput { stdout, watch });
        for document in TaggedReader::new("the tagger's output", output, &self.settings.tag_map) {
            let mut document = document?;
            if !document.is_marked {
                continue;
            }
            let answered = lock(watch).finish_document();
            let Request { id, digest, text } = answered.ok_or(ExternalError::ExtraDocument)?;
            align(&mut document.tagged, &text)
                .map_err(|source| ExternalError::OtherWords { id, source })?;
            self.bar.inc(1);
            self.cache.insert(digest, &document.tagged)?;
        }
        Ok(())
    }

    /// Whether a tagger that kept to its limits did its work. It has a `status` if it ended by
    /// itself.
    fn judge(self, received: Result<()>, status: Option<ExitStatus>, watch: &Watch) -> Result<()> {
        let at = watch.place();
        let last_words = watch.last_words();
        let crash = status.filter(|status| !status.success());
        // A crash can cut a line short, and then its last words say more than that line does.
        if crash.is_none() || last_words.is_empty() {
            received?;
        }
        let fault = match crash {
            Some(status) if watch.has_printed() => {
                ExternalError::Crashed { at, status, last_words }
            }
            Some(status) => {
                let remedy = self.program.remedy.clone();
                ExternalError::FailedAtStart { status, last_words, remedy }
            }
            None if watch.has_pending() => ExternalError::NoEndMark { at },
            None => return Ok(()),
        };
        Err(fault.into())
    }
}

fn lock(watch: &Mutex<Watch>) -> MutexGuard<'_, Watch> {
    watch.lock().expect("no holder panics")
}

/// Ends the process once its output has ended, its work is done, or it breaks a limit. Returns its
/// status if it ended by itself.
fn supervise(
    mut process: Process,
    watch: &Mutex<Watch>,
    has_output_ended: impl Fn() -> bool,
) -> Result<Option<ExitStatus>, Breach> {
    loop {
        std::thread::sleep(TICK);
        let has_ended = has_output_ended();
        let watch = lock(watch);
        if let Some(breach) = watch.breach() {
            return Err(breach);
        }
        if has_ended || watch.is_lingering() {
            break;
        }
    }
    Ok(process.status_within(TIME_FOR_LAST_WORDS))
}

fn send_texts(
    requests: &Receiver<Request>,
    mut stdin: impl Write,
    watch: &Mutex<Watch>,
    is_over: &AtomicBool,
) {
    while !is_over.load(Relaxed) {
        let request = match requests.recv_timeout(TICK) {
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

fn receive_messages(mut stderr: impl Read, watch: &Mutex<Watch>) {
    let mut buffer = [0; MESSAGE_BUFFER_BYTES];
    while let Ok(count @ 1..) = stderr.read(&mut buffer) {
        lock(watch).note_messages(&buffer[..count]);
    }
}

/// Tells the watch how much was read.
struct WatchedOutput<'a, R> {
    stdout: R,
    watch: &'a Mutex<Watch>,
}

impl<R: Read> Read for WatchedOutput<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.stdout.read(buffer)?;
        lock(self.watch).note_output(count);
        Ok(count)
    }
}
