//! The command lines of lexcat's programs. Each parses its options, makes a library call and prints.
//!
//! This crate exists for the binaries. Other programs use the `lexcat` crate.

mod common;
mod messages;
mod output;
mod program;
mod review;
mod signals;
mod stages;
mod tagging;
mod tool;

pub use program::{Program, main};
pub use stages::{Annotate, Evaluate, Ingest, Predict, Train, Vectorize};
pub use tool::Tool;
