//! Lemmas and parts of speech: imported, from an outside tagger, or from a learned one.
//!
//! A [`Tagged`] text is a list of [`Word`]s that know their place in the document. [`Tags`] serve
//! such texts, and come by one of three routes:
//!
//! - [`import()`] matches the output of a tagger that ran elsewhere to the documents of a corpus.
//! - [`External`] runs spaCy, Frog or any command.
//! - [`learn`] makes a fast [`Tagger`] that imitates a slow one.
//!
//! [`annotate()`] gathers the tags of a whole corpus in [`Annotations`], which can be saved.
//!
//! ```
//! use lexcat_annotation::{AnnotateSettings, Pos, read_tagged};
//!
//! let folder = tempfile::tempdir()?;
//! let path = folder.path().join("one.cg");
//! std::fs::write(&path, "livros [livro] N M P\n")?;
//!
//! let settings = AnnotateSettings::default();
//! let document = read_tagged(&path, &settings.tag_map)?.next().unwrap()?;
//! let word = document.tagged.words().next().unwrap();
//! assert_eq!((word.lemma, word.pos), ("livro", Pos::Noun));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! To read another tagger's format, add a file in `src/formats/` and a line to `FORMATS` in
//! `src/formats/known.rs`. All three routes then read it.

mod align;
mod annotate;
mod annotations;
mod cache;
mod end_mark;
mod error;
mod external;
mod formats;
mod import;
mod learned;
mod part;
mod pos;
mod settings;
mod stored;
mod tagged;
mod tags;

pub use align::Misalignment;
pub use annotate::{annotate, annotate_shard, merge_shards};
pub use annotations::{Annotations, AnnotationsSummary};
pub use end_mark::{END_MARK, with_end_mark};
pub use error::{Error, Result};
pub use external::{
    Breach, External, ExternalError, FROG, SPACY, StoppedAt, tagger_version, usual_spacy_model,
};
pub use formats::{TaggedDocument, TaggedOutputError, read_tagged, write_conllu};
pub use import::{Mismatches, TEXTS_FOR_TAGGER, export_texts, import};
pub use learned::{Agreement, LearnedTagger, Tagger, learn};
pub use part::Part;
pub use pos::Pos;
pub use settings::AnnotateSettings;
pub use tagged::{Tagged, Word};
pub use tags::{Lookup, Tags};
