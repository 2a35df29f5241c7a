//! The header and the rows of any table, once they are cells.

mod check_mark;
mod columns;
pub(super) mod header;
mod queue;
pub(super) mod rows;
