//! Which labels are parents of which, and where that is learned from.

pub(crate) mod cycle;
pub(crate) mod file;
pub(crate) mod law_areas;
mod lines;
mod link;
pub(crate) mod tree;
pub(crate) mod xml;
