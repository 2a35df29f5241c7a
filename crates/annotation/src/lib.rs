//! Lemmas and parts of speech: imported, from an outside tagger, or from a learned one.
//!
//! Every route yields a [`Tagged`] text, whose words know their place in the document.
//! [`Annotations`] holds those of a corpus, and [`Tags`] serves them for any text.
//!
//! ```
//! use lexcat_annotation::{Pos, read_tagged};
//!
//! let folder = tempfile::tempdir()?;
//! let path = folder.path().join("one.cg");
//! std::fs::write(&path, "livros [livro] N M P\n")?;
//! read_tagged(&path, &Default::default(), &mut |document| {
//!     let word = document.tagged.words().next().unwrap();
//!     assert_eq!((word.lemma, word.pos), ("livro", Pos::Noun));
//!     Ok(())
//! })?;
//! # anyhow::Ok(())
//! ```

mod align;
mod annotations;
mod external;
mod formats;
mod import;
mod learned;
mod pos;
mod settings;
mod store;
mod tagged;
mod tags;

pub use annotations::{Annotations, Part, Summary, annotate, merge_shards};
pub use external::{External, tagger_version};
pub use formats::{END_MARK, TaggedDocument, read_tagged, with_end_mark, write_conllu};
pub use import::{TEXTS_FOR_TAGGER, export_texts, import};
pub use learned::{Agreement, Tagger, learn};
pub use pos::Pos;
pub use settings::AnnotateSettings;
pub use tagged::{Tagged, Word};
pub use tags::{Lookup, Tags};
