//! From input files to the text of their predictions.
//!
//! The `writer` makes an `answer` for each of the `inputs`, with the parts that the `layout` asks
//! for. `format` hands it to `json_lines` or to `queue`.

pub mod answer;
pub mod format;
mod held_back;
pub mod inputs;
pub mod json_lines;
pub mod layout;
pub mod queue;
mod stream;
pub mod writer;
