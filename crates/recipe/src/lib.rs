//! Recipes: the settings of every stage, written as TOML with one table a stage.
//!
//! [`Recipe::load`] takes the name of a built-in recipe or the path of a file, and lays it over its
//! base or the defaults. Assignments then change single settings.
//!
//! ```
//! use lexcat_recipe::Recipe;
//!
//! let recipe = Recipe::load("tfidf-svm")?.with_assignments(&["validate.splits=10".into()])?;
//! assert_eq!(recipe.validate.splits, 10);
//! # Ok::<(), lexcat_recipe::Error>(())
//! ```

mod assignment;
mod error;
mod file;
mod idle;
mod recipe;
mod setting;

pub use assignment::{assigned_name, assigned_table};
pub use error::{Error, Result};
pub use file::{PIPELINES, RecipeFile};
pub use idle::{ensure_all_for_prediction, ensure_all_read, is_for_prediction};
pub use recipe::Recipe;
