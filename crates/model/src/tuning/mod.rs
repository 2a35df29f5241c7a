//! Choosing what the recipe leaves open, and calibrating, by validation within the training
//! documents. How much is tried depends on the size of the job alone, never on the machine.

mod folds;
pub mod search;
mod trial;
pub mod tune;
