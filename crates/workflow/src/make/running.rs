//! Running a step's programs, and showing their results.

use std::fs;
use std::io::{self, Write};
use std::path::Path;
use std::process::{Child, Command, ExitStatus};

use rustix::process::{Pid, Signal, kill_process};
use signal_hook::consts::{SIGCHLD, SIGTERM};
use signal_hook::iterator::Signals;

use crate::error::{Error, Result};
use crate::make::command_line::CommandLine;
use crate::make::flags::Flags;

/// Shows the command first, as make does.
pub fn run_shown(command: &CommandLine, flags: Flags, echo: &mut dyn Write) -> Result<()> {
    if !flags.silent {
        let _ = writeln!(echo, "{command}");
    }
    run_program(command)
}

pub fn show_file(path: &Path, echo: &mut dyn Write) -> Result<()> {
    let text = fs::read(path).map_err(Error::reading(path))?;
    let _ = echo.write_all(&text);
    Ok(())
}

fn run_program(command: &CommandLine) -> Result<()> {
    let program = &command.words[0];
    let arguments = &command.words[1..];
    let signals = Signals::new([SIGCHLD, SIGTERM])?;
    let child = Command::new(program).args(arguments).spawn().map_err(Error::starting(program))?;
    let status = wait_passing_on_sigterm(child, signals)?;
    if !status.success() {
        return Err(Error::ProgramFailed { program: program.clone(), status });
    }
    Ok(())
}

/// Ctrl-C reaches the program by itself, but make passes a SIGTERM only to its own child.
fn wait_passing_on_sigterm(mut child: Child, mut signals: Signals) -> io::Result<ExitStatus> {
    loop {
        if let Some(status) = child.try_wait()? {
            return Ok(status);
        }
        let is_told_to_end = signals.wait().any(|signal| signal == SIGTERM);
        if is_told_to_end {
            kill_process(Pid::from_child(&child), Signal::TERM)?;
        }
    }
}
