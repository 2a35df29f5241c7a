//! Every artifact as text that other programs read. docs/formats.md describes each.
//!
//! `export` chooses among the modules beside it, by what a file holds.

pub mod condition;
mod corpus;
mod counts;
pub mod export;
mod held_out;
mod model;
mod parts;
mod tags;
