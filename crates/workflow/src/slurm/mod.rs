//! One step as a Slurm job array. Slurm schedules; lexcat submits what is missing, and waits.

pub mod array;
pub mod job;
pub mod scheduler;
