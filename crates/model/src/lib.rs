//! How vectors become a classifier, and how it is validated and applied.
//!
//! [`Model::fit`] learns from [`Counts`](lexcat_features::Counts), and a [`Predictor`] applies the
//! model to raw text. [`validate`] fits in the same way on parts of the documents, and gives
//! [`HeldOut`] decisions on the others.
//!
//! | folder | idea |
//! | --- | --- |
//! | `svms` | one linear SVM for each label, fitted sixteen at a time |
//! | `calibration` | from SVM scores to probabilities, and the cut-offs |
//! | `tuning` | choosing what the recipe leaves open, by rule or by a search |
//! | `prediction` | from a text to its labels, their reasons and their review |
//! | `validation` | splits, held-out decisions and test corpora |
//! | `stored` | how all that lies in a file |
//!
//! ```
//! use lexcat_artifact::Storage;
//! use lexcat_corpus::{Corpus, Document};
//! use lexcat_model::{MemoryBudget, Model, Predictor, TrainSettings};
//!
//! let documents = [
//!     Document::labelled("1", "de woning is opgezegd", ["huur"]),
//!     Document::labelled("2", "de woning is ontruimd", ["huur"]),
//!     Document::labelled("3", "de diefstal is bewezen", ["straf"]),
//!     Document::labelled("4", "de diefstal is bekend", ["straf"]),
//! ];
//! let corpus = Corpus::from_documents(documents, &Default::default(), &Storage::Memory)?;
//! let counts = lexcat_features::vectorize(&corpus, None, &Default::default(), &Storage::Memory)?;
//! let model = Model::fit(&counts, &TrainSettings::default(), MemoryBudget::default())?;
//!
//! let prediction = Predictor::new(&model)?.predict("een diefstal")?;
//! assert!(prediction.labels().eq(["straf"]));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod budget;
mod calibration;
mod classifier;
mod error;
mod grouping;
mod learning;
mod long_texts;
mod model;
mod notices;
mod offer;
mod prediction;
mod settings;
mod shards;
mod split;
mod stored;
mod svms;
mod task;
mod training;
mod tuning;
mod validation;
mod workload;

pub use budget::{AtOnce, MemoryBudget, map_at_once};
pub use calibration::curve::least_share;
pub use calibration::review_rule::{AcceptanceBar, HeldBack, ReviewRule};
pub use classifier::LabelScore;
pub use error::{Error, Result};
pub use grouping::group_by;
pub use model::{Model, ModelSummary};
pub use offer::Offer;
pub use prediction::explanation::{Explanation, LabelQuestion, WhyNot};
pub use prediction::outcome::Prediction;
pub use prediction::pool::PredictorPool;
pub use prediction::predictor::{NewText, Predictor};
pub use prediction::reasons::Reason;
pub use prediction::review::Triage;
pub use settings::{Aim, Backend, ClassWeight, DocumentChoice, LongTexts, TrainSettings};
pub use split::{Side, Split};
pub use svms::plan::Choice;
pub use task::Task;
pub use training::space_settings;
pub use validation::changes::{ChangesSince, LabelChange};
pub use validation::decisions::{SplitDecisions, TOP, Truth};
pub use validation::held_out::{
    CopyCounts, HeldOut, HeldOutSummary, merge_validation_shards, validate, validate_shard,
    validate_task,
};
pub use validation::settings::{Scheme, ValidateSettings};
pub use validation::split_validation::SplitValidation;
pub use validation::splitter::Splitter;
pub use validation::test_corpus::{TestCounts, TestDecisions, test};
pub use workload::Workload;
