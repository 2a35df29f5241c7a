//! The sections that describe runs and their comparisons.

pub(super) mod advice;
pub(super) mod comparisons;
pub(super) mod labels;
pub(super) mod mistakes;
pub(super) mod overview;
pub(super) mod probabilities;
mod prospects;
pub(super) mod scores;
pub(super) mod side_by_side;
pub(super) mod sources;

pub use comparisons::{compared, distributions};
pub use labels::{histogram, per_label, per_label_with_mean};
pub use mistakes::confusions;
pub use prospects::copies_note;
pub use scores::{UNCONVERGED_NOTE, UNLABELLED_NOTE, seeds};
pub use side_by_side::{MARKS_NOTE, marked_scores};
