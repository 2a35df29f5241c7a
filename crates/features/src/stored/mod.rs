//! The bytes of counts, and of the parts that a model takes from this crate. A change to any type
//! here needs a new format version and a migration.
//!
//! A type that is generic over its lists borrows them to write, so that nothing is copied.

mod analysis;
pub(crate) mod counts;
pub(crate) mod rows;
mod terms;
mod weigher;
