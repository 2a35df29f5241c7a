//! The round trip through a tagger that runs elsewhere: texts out, tagged output in.

mod matching;
pub(crate) mod mismatches;
mod output_in;
mod texts_out;

pub use mismatches::Mismatches;
pub use output_in::import;
pub use texts_out::{TEXTS_FOR_TAGGER, export_texts};
