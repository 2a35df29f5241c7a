//! The folder in which a study is trained. A file's name is a digest of all that went into it, so
//! whatever is there can be trusted, and shards need no merging.

pub mod counts;
pub mod folder;
pub mod saved_result;
pub mod training;
