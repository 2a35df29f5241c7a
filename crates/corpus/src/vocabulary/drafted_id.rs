//! The id that a draft gives a term.

use crate::digest::{id_digits, text_digest};
use crate::labels::accented_key;

/// It follows from the term, so a later draft gives the same, and the term still finds its concept
/// once that is renamed. Its letter keeps a spreadsheet from making it a number.
pub(super) fn drafted_id(term: &str) -> String {
    let digest = text_digest(&accented_key(term));
    format!("c{}{}", id_digits(digest), &id_digits(digest.swap_bytes())[..4])
}
