//! Running a program, and turning its result into a message and an exit status.

use std::error::Error;
use std::process::ExitCode;
use std::{fmt, io};

use anyhow::Result;

use crate::common::Common;
use crate::messages;

const FAILURE: u8 = 1;
const WRONG_CALL: u8 = 2;

pub trait Program: clap::Parser + Sync {
    fn common(&self) -> &Common;
    fn run(&self) -> Result<()>;
}

pub fn main<P: Program>() -> ExitCode {
    let Err(error) = run(&P::parse()) else { return ExitCode::SUCCESS };
    // A reader such as `head` has seen enough.
    if error.chain().any(is_broken_pipe) {
        return ExitCode::SUCCESS;
    }
    messages::say("error: ", &format!("{error:#}"));
    ExitCode::from(if error.chain().any(is_wrong_call) { WRONG_CALL } else { FAILURE })
}

fn run(program: &impl Program) -> Result<()> {
    let common = program.common();
    messages::start(common.quiet);
    lexcat_svm::simd::chosen().map_err(usage)?;
    common.thread_pool()?.install(|| program.run())
}

/// A wrong call that the command line finds by itself.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct Usage(String);

pub fn usage(error: impl fmt::Display) -> anyhow::Error {
    Usage(format!("{error:#}")).into()
}

fn is_broken_pipe(cause: &(dyn Error + 'static)) -> bool {
    cause.downcast_ref().is_some_and(|error: &io::Error| error.kind() == io::ErrorKind::BrokenPipe)
}

fn is_wrong_call(cause: &(dyn Error + 'static)) -> bool {
    cause.is::<Usage>()
        || cause.downcast_ref().is_some_and(lexcat_output::Error::is_wrong_call)
        || cause.downcast_ref().is_some_and(lexcat_artifact::Error::is_wrong_call)
        || cause.downcast_ref().is_some_and(lexcat_corpus::Error::is_wrong_call)
        || cause.downcast_ref().is_some_and(lexcat_fetch::Error::is_wrong_call)
        || cause.downcast_ref().is_some_and(lexcat_annotation::Error::is_wrong_call)
        || cause.downcast_ref().is_some_and(lexcat_features::Error::is_wrong_call)
        || cause.downcast_ref().is_some_and(lexcat_model::Error::is_wrong_call)
        || cause.downcast_ref().is_some_and(lexcat_evaluation::Error::is_wrong_call)
        || cause.downcast_ref().is_some_and(lexcat_recipe::Error::is_wrong_call)
        || cause.downcast_ref().is_some_and(lexcat_study::Error::is_wrong_call)
        || cause.downcast_ref().is_some_and(lexcat_export::Error::is_wrong_call)
        || cause.downcast_ref().is_some_and(lexcat_serve::Error::is_wrong_call)
        || cause.downcast_ref().is_some_and(lexcat_workflow::Error::is_wrong_call)
}
