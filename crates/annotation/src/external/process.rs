//! A tagger's processes, which never outlive lexcat.

use std::io::{self, Write};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process_group};

/// How often a waiting thread looks whether it should give up.
pub(super) const TICK: Duration = Duration::from_millis(20);

/// A tagger has a process group of its own, so that a whole pipeline can be ended. Ctrl-C does not
/// reach that group. So this script reads the tagger's id from a pipe, and kills the tagger when
/// the pipe closes, which it does however lexcat ends: unlike a signal handler, also by SIGKILL.
/// Where /proc lists children, it also kills those that left the group, as `timeout` does.
const GUARD: &str = r#"
trap '' HUP INT QUIT TERM
family() {
    echo "$1"
    for child in $(cat /proc/"$1"/task/*/children); do family "$child"; done
}
read -r tagger || exit
read -r nothing
kill -s KILL -- "-$tagger" $(family "$tagger")
"#;

/// Dropping it ends the program and all that it started.
pub(super) struct Process {
    pub child: Child,
    guard: Child,
}

impl Process {
    pub fn start(command: &mut Command) -> io::Result<Self> {
        let mut guard = Command::new("/bin/sh")
            .args(["-c", GUARD])
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .process_group(0)
            .spawn()?;
        let child = match command.process_group(0).spawn() {
            Ok(child) => child,
            Err(error) => {
                guard.wait()?;
                return Err(error);
            }
        };
        let mut process = Self { child, guard };
        if let Some(pipe) = &mut process.guard.stdin {
            pipe.write_all(format!("{}\n", process.child.id()).as_bytes())?;
        }
        Ok(process)
    }

    /// How the program ended, if it does so in time.
    pub fn status_within(&mut self, time: Duration) -> Option<ExitStatus> {
        wait_until(time, || self.status().is_some());
        self.status()
    }

    fn status(&mut self) -> Option<ExitStatus> {
        self.child.try_wait().ok().flatten()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // Waiting closes the guard's pipe first.
        let has_killed = self.guard.wait().is_ok_and(|status| status.success());
        if !has_killed {
            let _ = kill_process_group(Pid::from_child(&self.child), Signal::KILL);
        }
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// Returns when `is_done`, or after `time`.
pub(super) fn wait_until(time: Duration, mut is_done: impl FnMut() -> bool) {
    let start = Instant::now();
    while !is_done() && start.elapsed() < time {
        std::thread::sleep(TICK);
    }
}
