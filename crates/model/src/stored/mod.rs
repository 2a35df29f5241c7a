//! How models and held-out decisions lie in their artifacts.
//!
//! The types here are the file format, and nothing else uses them. A change to one needs a new
//! format version and a migration; see `lexcat-artifact`.

mod circumstances;
pub mod decisions;
pub mod model;
mod review;
mod rule;
pub mod shard;
mod weights;
