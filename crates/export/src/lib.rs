//! Predictions and artifacts as text.
//!
//! | folder | what it writes | through |
//! | --- | --- | --- |
//! | `predictions` | the labels of new documents, in a [`PredictionFormat`] | [`PredictionWriter`] |
//! | `review` | a review queue with its page | [`PredictionWriter::write_review`], [`write_mistakes`], [`final_labels`] |
//! | `artifacts` | all that an artifact holds, for other programs | [`ArtifactExport`] |
//! | `description` | an overview of an artifact, for people | [`Description`] |
//!
//! A new format for predictions is a module in `predictions`, and a variant of
//! [`PredictionFormat`].

mod artifacts;
mod description;
mod error;
mod json;
mod predictions;
mod review;

pub use artifacts::condition::ConditionExport;
pub use artifacts::export::{ArtifactExport, ExportForm};
pub use description::overview::Description;
pub use error::{Error, Result};
pub use predictions::format::PredictionFormat;
pub use predictions::inputs::NewDocuments;
pub use predictions::json_lines::PREDICTIONS;
pub use predictions::layout::PredictionSettings;
pub use predictions::queue::QUEUE;
pub use predictions::writer::PredictionWriter;
pub use review::files::{REVIEW_PAGE, ReviewFiles};
pub use review::final_labels::{FINAL_LABELS, final_labels};
pub use review::mistakes::write_mistakes;
