//! The header and the rows of any table, once they are cells.

pub(crate) mod check_mark;
mod columns;
pub(crate) mod header;
mod queue;
pub(super) mod rows;
