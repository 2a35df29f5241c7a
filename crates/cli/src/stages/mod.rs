//! One program a stage. Each parses its options, loads, makes a library call and saves.

mod annotate;
mod evaluate;
mod ingest;
mod predict;
mod train;
mod vectorize;

pub use annotate::Annotate;
pub use evaluate::Evaluate;
pub use ingest::Ingest;
pub use predict::Predict;
pub use train::Train;
pub use vectorize::Vectorize;
