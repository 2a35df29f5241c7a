//! One linear SVM for each label. Training, validation and tuning all fit them here.
//!
//! A [`Plan`](plan::Plan) is a recipe with nothing left to choose. Plans with the same vectors form
//! a batch, which [`fit::TrainingSet`] solves on one matrix, sixteen labels or variants at a time.

pub mod effort;
mod family_weights;
pub mod fit;
mod label_rows;
mod lanes;
pub mod linear;
pub mod plan;
pub mod probes;
pub mod pruning;
mod relevance;
mod scaling;
mod solver;
pub mod table;
mod variant;
