//! Training, validation and prediction.
//!
//! A [`Task`] says which documents and labels of some counts are learned. [`train`] makes a
//! [`Model`] of it, and [`validate`] makes [`HeldOut`] decisions; both fit a classifier in the same
//! way, and a [`Predictor`] applies one to raw text.
//!
//! ```
//! use lexcat_corpus::{Corpus, ingest};
//! use lexcat_features::{Counts, vectorize};
//! use lexcat_model::{Model, Predictor, TrainSettings, train};
//!
//! let folder = tempfile::tempdir()?;
//! let [input, corpus, counts, model] = ["in.ft", "1", "2", "3"].map(|name| folder.path().join(name));
//! let lines = [
//!     "__label__huur de woning is opgezegd",
//!     "__label__huur de woning is ontruimd",
//!     "__label__straf de diefstal is bewezen",
//!     "__label__straf de diefstal is bekend",
//! ];
//! std::fs::write(&input, lines.join("\n"))?;
//! ingest(&[input], &Default::default(), &corpus, None)?;
//! vectorize(&Corpus::open(&corpus)?, None, &Default::default(), &counts)?;
//! train(&Counts::open(&counts)?, &TrainSettings::default(), None, &model)?;
//!
//! let model = Model::open(&model)?;
//! let scores = Predictor::new(&model, None).decide("1", "diefstal", &[], 1, &[])?;
//! assert_eq!(model.labels[scores[0].label as usize], "straf");
//! # anyhow::Ok(())
//! ```

mod budget;
mod calibration;
mod classifier;
mod cutoffs;
mod explain;
mod fit;
mod heldout;
mod lanes;
mod linear;
mod logistic;
mod model;
mod names;
mod notices;
mod predictor;
mod review;
mod settings;
mod splits;
mod table;
mod task;
mod train;
mod tuning;

pub use budget::{map_within_budget, set_memory_budget};
pub use classifier::Scored;
pub use explain::Reason;
pub use fit::group_by;
pub use heldout::{Decided, HeldOut, TOP, Truth, decide_split, merge_validation_shards, validate};
pub use model::{Model, Summary};
pub use predictor::{Predictor, TestCounts, test};
pub use review::{PrecisionCurve, Queue};
pub use settings::{Aim, Backend, ClassWeight, Documents, Scheme, TrainSettings, ValidateSettings};
pub use splits::{Split, Splitter};
pub use task::Task;
pub use train::{merge_model_shards, space_settings, train};
