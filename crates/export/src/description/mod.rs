//! What `lexcat inspect` tells about an artifact: an `overview`, with tables for some kinds.

mod corpus;
mod model;
pub mod overview;
mod titled;
