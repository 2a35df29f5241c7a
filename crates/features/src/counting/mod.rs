//! From terms to counts: for one document (`counter`), and for a corpus (`vectorize`).

pub(crate) mod counter;
pub(crate) mod counts;
mod near_copies;
mod rounds;
pub(crate) mod vectorize;
