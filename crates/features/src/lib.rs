//! From text to counted terms, and from counts to weighted vectors.
//!
//! An [`Analysis`] says what a term is, an [`Analyzer`] applies it, and a [`Counter`] counts one
//! document's terms and can tell where each stood. [`vectorize()`] does that for a whole corpus.
//! Its [`Counts`] hold only what one document tells alone. All that depends on other documents is
//! in a [`Space`], which is fitted on the training rows of each split.
//!
//! ```
//! use lexcat_features::{Analysis, Analyzer, Family, VectorizeSettings};
//!
//! let settings = VectorizeSettings { stop_words: "auto".into(), ..Default::default() };
//! let analysis = Analysis::resolve(&settings, Some("nl"), Default::default())?;
//! let terms = Analyzer::new(&analysis).terms_of("De Huur is opgezegd", Family::Words);
//! assert_eq!(terms, ["huur", "opgezegd"]);
//! # Ok::<(), lexcat_features::Error>(())
//! ```

mod analysis;
mod auto;
mod counting;
mod error;
mod family;
mod layout;
mod openings;
mod settings;
mod stemmer;
mod stored;
mod terms;
mod text;
mod vectors;
mod vocabulary;
mod word_lists;

pub use analysis::Analysis;
pub use auto::Auto;
pub use counting::counter::{Counter, Occurrence};
pub use counting::counts::{Counts, CountsSummary, FamilySize};
pub use counting::vectorize::vectorize;
pub use error::{Error, Result};
pub use family::Family;
pub use openings::JobSize;
pub use settings::{Form, Introduction, Suffix, Unicode, VectorizeSettings};
pub use stored::rows::CountRows;
pub use terms::Terms;
pub use text::analyzer::{Analyzer, length_in_words};
pub use text::excerpts::{Excerpt, excerpts};
pub use text::input::Input;
pub use vectors::rows::Vectors;
pub use vectors::selection::{Selection, Spread, relevance};
pub use vectors::space::{Space, SpaceSettings};
pub use vectors::weighting::{Idf, Normalise, Tf, Weigher, Weighting};
pub use vectors::word_columns::WordColumns;
pub use vocabulary::Vocabulary;
pub use word_lists::load_stop_words;
