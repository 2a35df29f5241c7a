//! Lexcat learns to file legal documents under their categories.
//!
//! Read documents into a [`Corpus`], [`fit`] a [`Recipe`] to get a [`Model`], and let a
//! [`Predictor`] predict and explain. This is `examples/in_memory.rs`, which touches no file:
//!
//! ```
#![doc = include_str!("../examples/in_memory.rs")]
//! ```
//!
//! # Files
//!
//! [`read`] takes whatever `lexcat-ingest` reads. [`Save::save`] and [`Model::open`] are calls of
//! their own, and their files are those of the programs. With [`Storage::Beside`], the same calls
//! stream a corpus that does not fit in memory.
//!
//! ```no_run
//! use lexcat::{Model, Recipe, Resources, Save, Storage};
//!
//! let recipe = Recipe::load("default")?;
//! let resources = Resources { storage: Storage::Beside("model.bin".into()), ..Default::default() };
//! let corpus = lexcat::read(["rulings/"], &recipe, &resources)?;
//! lexcat::fit(&corpus, &recipe, &resources)?.save("model.bin")?;
//!
//! let model = Model::open("model.bin")?;
//! # Ok::<(), lexcat::Error>(())
//! ```
//!
//! # Threads and messages
//!
//! Work runs on the [rayon](https://docs.rs/rayon) pool that the caller is in, and gives the same
//! bytes on any number of threads. Warnings go to the [log](https://docs.rs/log) crate.
//!
//! Each stage is a crate of its own, for what goes beyond these calls: taggers, validation, reports
//! and studies. `ARCHITECTURE.md` names them.

mod error;
mod job;

pub use error::{Error, Result};
pub use job::{Resources, fit, read};
pub use lexcat_annotation::Tags;
pub use lexcat_artifact::{Save, Storage};
pub use lexcat_corpus::{Corpus, Document};
pub use lexcat_model::{
    Explanation, LabelScore, MemoryBudget, Model, NewText, Prediction, Predictor, PredictorPool,
    Reason,
};
pub use lexcat_recipe::Recipe;
// The stages, with their settings and their errors.
pub use {
    lexcat_annotation as annotation, lexcat_artifact as artifact, lexcat_corpus as corpus,
    lexcat_features as features, lexcat_model as model, lexcat_recipe as recipe,
};
