//! A pipe to or from a tagger that a thread can give up on. A process that escaped being killed may
//! hold the other end open for ever.

use std::io::{self, ErrorKind, Read, Write};
use std::os::fd::AsFd;
use std::process::{Child, ChildStderr, ChildStdin, ChildStdout};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use rustix::event::{PollFd, PollFlags, Timespec, poll};

use super::process::TICK;

pub(super) struct Pipes<'a> {
    pub stdin: Pipe<'a, ChildStdin>,
    pub stdout: Pipe<'a, ChildStdout>,
    pub stderr: Pipe<'a, ChildStderr>,
}

impl<'a> Pipes<'a> {
    pub fn of(child: &mut Child, is_abandoned: &'a AtomicBool) -> io::Result<Self> {
        let piped = "a tagger is started with three pipes";
        Ok(Self {
            stdin: Pipe::new(child.stdin.take().expect(piped), is_abandoned)?,
            stdout: Pipe::new(child.stdout.take().expect(piped), is_abandoned)?,
            stderr: Pipe::new(child.stderr.take().expect(piped), is_abandoned)?,
        })
    }
}

pub(super) struct Pipe<'a, T> {
    end: T,
    is_abandoned: &'a AtomicBool,
}

impl<'a, T: AsFd> Pipe<'a, T> {
    fn new(end: T, is_abandoned: &'a AtomicBool) -> io::Result<Self> {
        rustix::io::ioctl_fionbio(&end, true)?;
        Ok(Self { end, is_abandoned })
    }

    /// Tries a transfer until the pipe is ready for it. An abandoned pipe transfers no bytes.
    fn when_ready(
        &mut self,
        readiness: PollFlags,
        mut transfer: impl FnMut(&mut T) -> io::Result<usize>,
    ) -> io::Result<usize> {
        let tick = Timespec { tv_sec: 0, tv_nsec: TICK.subsec_nanos().into() };
        while !self.is_abandoned.load(Relaxed) {
            match transfer(&mut self.end) {
                Err(error) if error.kind() == ErrorKind::WouldBlock => {
                    // If the pipe is at fault, the next transfer says so.
                    let _ = poll(&mut [PollFd::new(&self.end, readiness)], Some(&tick));
                }
                outcome => return outcome,
            }
        }
        Ok(0)
    }
}

impl<T: AsFd + Read> Read for Pipe<'_, T> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.when_ready(PollFlags::IN, |end| end.read(buffer))
    }
}

impl<T: AsFd + Write> Write for Pipe<'_, T> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.when_ready(PollFlags::OUT, |end| end.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
