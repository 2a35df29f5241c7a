//! A small, fast tagger that imitates a slow one: a lexicon, and a perceptron for the words that
//! the lexicon cannot settle.

mod agreement;
mod counting;
mod learning;
pub(crate) mod lemmas;
pub(crate) mod lexicon;
pub(crate) mod perceptron;
pub(crate) mod tagger;
mod teach;
mod teacher;
mod templates;
mod tokens;
mod traits;

pub use agreement::Agreement;
pub use learning::{LearnedTagger, learn};
pub use tagger::Tagger;
