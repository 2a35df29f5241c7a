//! A study's report. `outline` orders the sections, and `selection` picks each one's conditions.

mod condition_run;
mod corpus_sections;
mod factor_sections;
mod learning_curve;
pub mod outline;
mod sections;
mod selection;
