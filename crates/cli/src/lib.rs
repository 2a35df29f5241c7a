//! The command lines of lexcat's binaries. This library exists for them, and is no public interface.

mod common;
mod kinds;
mod make;
mod output;
mod predictions;
mod recipe;
mod report_files;
mod stages;
mod study;
mod tagging;
mod tool;

use std::io::{self, Write};
use std::process::ExitCode;

pub use common::Common;
pub use recipe::Recipe;
pub use stages::{Annotate, Evaluate, Ingest, Predict, Train, Vectorize};
pub use tool::Tool;

// Several times faster than the system's with threads, and it asks for huge pages.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// The built-in recipes and studies, and the make rules.
static PIPELINES: include_dir::Dir = include_dir::include_dir!("$CARGO_MANIFEST_DIR/pipelines");

pub trait Program: clap::Parser {
    fn common(&self) -> &Common;
    fn run(&self) -> anyhow::Result<()>;
}

/// A wrong call, which exits with 2.
#[derive(Debug)]
struct Usage(String);

impl std::fmt::Display for Usage {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Usage {}

fn usage(error: impl std::fmt::Display) -> anyhow::Error {
    Usage(format!("{error:#}")).into()
}

pub fn main<P: Program>() -> ExitCode {
    let program = P::parse();
    let Err(error) = program.common().start().and_then(|()| program.run()) else {
        return ExitCode::SUCCESS;
    };
    // A reader such as `head` has seen enough.
    if error.chain().any(|cause| {
        cause
            .downcast_ref::<io::Error>()
            .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
    }) {
        return ExitCode::SUCCESS;
    }
    let _ =
        writeln!(io::stderr(), "error: {}", format!("{error:#}").replace(char::is_control, " "));
    let is_refused_output = matches!(
        error.downcast_ref(),
        Some(lexcat_output::Error::WouldOverwrite { .. } | lexcat_output::Error::NamedTwice { .. })
    );
    ExitCode::from(if error.is::<Usage>() || is_refused_output { 2 } else { 1 })
}
