//! The bytes of annotations, learned taggers and caches. A change here is a change of format.

pub(crate) mod annotations;
pub(crate) mod cache;
mod compression;
pub(crate) mod tagged;
pub(crate) mod tagger;
