//! Applying a model to raw text: labels, their reasons, and what needs review.

pub mod explanation;
pub mod outcome;
pub mod pool;
pub mod predictor;
pub mod reasons;
pub mod review;
mod tagging;
