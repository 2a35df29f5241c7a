//! Studies: many conditions on shared splits, each result saved as it is finished.
//!
//! A [`Study`] spells out its factors' levels as conditions, each with a recipe. A [`Workspace`] is
//! the folder in which they are trained, whole or in shards, and a [`StudyReport`] lays out their
//! results.
//!
//! | folder | idea |
//! | --- | --- |
//! | `definition` | a study's file, its conditions, and whether a corpus can serve them |
//! | `workspace` | counting and training what is not saved yet |
//! | `report` | the tables; a new one is a variant of `Show` and an arm in `selection.rs` |
//!
//! ```
//! use lexcat_study::Study;
//!
//! let study = Study::load("intro", None, &[], false)?;
//! let names = study.conditions.iter().map(|condition| &condition.name);
//! assert!(names.eq(["baseline", "weighted"]));
//! # Ok::<(), lexcat_study::Error>(())
//! ```

mod definition;
mod error;
mod report;
mod workspace;

pub use definition::conditions::Condition;
pub use definition::study::Study;
pub use error::{DefinitionFault, Error, Lack, Result};
pub use report::outline::StudyReport;
pub use workspace::counts::COUNTS_FOLDER;
pub use workspace::folder::{RESULTS_FOLDER, StudyResults, Workspace};
pub use workspace::saved_result::SavedResult;
pub use workspace::training::ConditionData;
