//! A controlled vocabulary: the concepts that labels stand for.
//!
//! `file` hands a file to the reader of its format: `table`, `skos` or `law_areas`. Each gives
//! `entries`, which `assemble` checks and joins into the concepts of a `thesaurus`.

mod assemble;
mod columns;
pub(crate) mod concept;
pub(crate) mod draft;
mod drafted_id;
mod duplicates;
mod entries;
pub(crate) mod file;
pub(crate) mod label_concepts;
mod law_areas;
pub(crate) mod nearest;
pub(crate) mod outside;
mod rdf;
mod skos;
mod spelling_index;
mod table;
pub(crate) mod thesaurus;
