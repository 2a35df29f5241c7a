//! The folder of a run, and the files that each step writes in it.

pub mod folder;
pub mod remembered;
pub mod step_name;
