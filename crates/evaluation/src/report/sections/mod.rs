//! The sections that describe runs and their comparisons.

pub(super) mod comparisons;
pub(super) mod labels;
pub(super) mod mistakes;
pub(super) mod probabilities;
pub(super) mod scores;

pub use comparisons::{compared, distributions};
pub use labels::{histogram, per_label};
pub use mistakes::confusions;
pub use scores::{UNCONVERGED_NOTE, UNLABELLED_NOTE};
