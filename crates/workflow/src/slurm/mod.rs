//! One step as a Slurm job array. Slurm schedules; lexcat submits what is missing, and waits.

pub mod array;
mod batches;
mod commands;
pub mod job;
pub mod scheduler;
