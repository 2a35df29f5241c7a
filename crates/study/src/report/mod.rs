//! A study's report. `outline` orders the sections, and `selection` picks each one's conditions.

mod best;
mod condition_run;
mod factor_sections;
pub mod outline;
mod sections;
mod selection;
