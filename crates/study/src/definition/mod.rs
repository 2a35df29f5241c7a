//! What a study asks for.

pub mod conditions;
pub mod factors;
mod feasibility;
pub mod file;
mod names;
pub mod study;
