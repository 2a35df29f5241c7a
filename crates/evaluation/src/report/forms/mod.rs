//! The forms in which a report is shown, one a file.
//!
//! A new form is a file here with a method `Report::to_…`. To have it written, give it a kind in
//! `kinds.rs` and a path in `files.rs`. A new form of a single table or plot joins `paper.rs`.

mod csv;
mod html;
pub mod json;
mod latex;
mod latex_layout;
mod paper;
mod svg;
mod text;
