//! Handing the stale steps to a second make, which calls back for each of their stages.

use std::fs::{self, File};
use std::io::{self, Write};
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::Command;

use lexcat_output::write_atomically;
use rustix::io::{FdFlags, fcntl_setfd};
use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::make::flags::Flags;
use crate::make::running::show_file;
use crate::make::step::Step;
use crate::run::folder::RunFolder;
use crate::run::step_name::StepName;

/// Names the file of the [`Work`] for the second make, which knows itself by it.
const PLAN_VARIABLE: &str = "LEXCAT_PLAN";
/// Lists the stages that have work.
const STALE_VARIABLE: &str = "LEXCAT_STALE";

/// The stale steps of a run.
#[derive(Serialize, Deserialize)]
pub struct Work {
    pub run: RunFolder,
    pub steps: Vec<Step>,
}

impl Work {
    fn stages(&self) -> Vec<&'static str> {
        let mut stages = Vec::new();
        for stage in self.steps.iter().map(|step| step.name.stage()) {
            if !stages.contains(&stage) {
                stages.push(stage);
            }
        }
        stages
    }
}

/// The make that will run the stale stages. The run's folder is locked for it.
pub struct SecondMake {
    command: Box<Command>,
    _lock: File,
}

impl SecondMake {
    pub(crate) fn prepare(work: &Work, lock: File, bin: &str, make: &[String]) -> Result<Self> {
        // Without its close-on-exec flag, the lock is inherited.
        fcntl_setfd(&lock, FdFlags::empty()).map_err(io::Error::from)?;
        let plan = work.run.state().join("plan");
        write_atomically(&plan, serde_json::to_vec(work)?)?;

        let mut command = Box::new(Command::new(&make[0]));
        command.args(&make[1..]);
        command.args(["--no-print-directory", &format!("BIN={bin}"), "stale"]);
        command.env(PLAN_VARIABLE, plan);
        command.env(STALE_VARIABLE, work.stages().join(" "));
        Ok(Self { command, _lock: lock })
    }

    /// This process becomes that make, so only a failure returns.
    pub fn exec(mut self) -> Error {
        let source = self.command.exec();
        let program = self.command.get_program().to_string_lossy().into_owned();
        Error::CannotStart { program, source }
    }
}

/// Runs the steps of one stage for a [`SecondMake`], and shows their commands and reports on `echo`.
///
/// This is the whole job of a process: it finds its plan in the environment, and it catches
/// SIGTERM to pass that on to the programs that it starts.
pub fn run_stage(stage: &str, echo: &mut dyn Write) -> Result<()> {
    let path = PathBuf::from(std::env::var_os(PLAN_VARIABLE).ok_or(Error::NoPlan)?);
    let json = fs::read(&path).map_err(Error::reading(&path))?;
    let Work { run, steps } = serde_json::from_slice(&json)?;
    let flags = Flags::from_environment();
    for step in steps.iter().filter(|step| step.name.stage() == stage) {
        // An earlier step may have come out as it was, and then this one has nothing to do.
        if flags.always || !step.is_fresh(&run) {
            step.run(&run, flags, echo)?;
        } else if step.name == StepName::Evaluate {
            show_file(&run.output_of(&step.name), echo)?;
        }
    }
    Ok(())
}
