//! From a text to its terms.
//!
//! The `analyzer` leads the way: it drops sections (`kept`), cuts the rest in weighted `passages`,
//! finds their words (`tokenizer`), applies the `word_rules`, and joins words to `ngrams`.

pub(crate) mod analyzer;
pub(crate) mod excerpts;
pub(crate) mod input;
pub(crate) mod kept;
mod locator;
mod ngrams;
mod passages;
mod rewrites;
pub(crate) mod sketch;
pub(crate) mod sources;
mod tokenizer;
mod word_finder;
mod word_rules;
pub(crate) mod words;
