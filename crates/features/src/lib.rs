//! From text to counted terms, and from counts to weighted vectors.
//!
//! An [`Analysis`] says what a term is, and an [`Analyzer`] applies it. [`Counts`] hold only what
//! one document tells alone. All that depends on other documents is in a [`Space`], which is
//! fitted on the training rows of each split.
//!
//! ```
//! use lexcat_features::{Analysis, Analyzer, Family, VectorizeSettings};
//!
//! let settings = VectorizeSettings { stop_words: "auto".into(), ..Default::default() };
//! let analysis = Analysis::resolve(&settings, Some("nl"), 0)?;
//! let terms = Analyzer::new(&analysis).terms_of("De Huur is opgezegd", Family::Words);
//! assert_eq!(terms, ["huur", "opgezegd"]);
//! # anyhow::Ok(())
//! ```

mod analysis;
mod analyzer;
mod auto;
mod counter;
mod counts;
mod kept;
mod passages;
mod selection;
mod settings;
mod sources;
mod space;
mod tokenizer;
mod vectorize;
mod vocabulary;
mod weighting;
mod word_columns;
mod word_rules;

pub use analysis::Analysis;
pub use analyzer::{Analyzer, Input};
pub use auto::Auto;
pub use counter::Counter;
pub use counts::{Counts, Summary};
pub use selection::{Selection, relevance};
pub use settings::{Family, Form, Introduction, Suffix, Unicode, VectorizeSettings};
pub use space::{Space, SpaceSettings, Vectors};
pub use vectorize::vectorize;
pub use vocabulary::{Terms, Vocabulary};
pub use weighting::{Idf, Normalise, Tf, Weigher, Weighting};
pub use word_columns::WordColumns;
