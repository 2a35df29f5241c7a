//! What is counted of a split's decisions. `split` gathers the other files' parts.

pub mod decisions;
pub mod documents;
pub mod insights;
pub mod mistakes;
pub mod probabilities;
pub mod ranking;
pub mod split;
