//! The record of a run for others to repeat, and checking a run against it.

pub mod circumstances;
pub mod contents;
pub mod digest;
pub mod verification;
