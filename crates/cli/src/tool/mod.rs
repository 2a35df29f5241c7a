//! The `lexcat` program: everything that is not a stage. One file a subcommand.

mod commands;
mod export;
mod fetch;
mod init;
mod inspect;
mod labels;
mod make;
mod manual;
mod merge;
mod mistakes;
mod serve;
mod slurm;
mod study;
mod verify;
mod vocabulary;

pub use commands::Tool;
