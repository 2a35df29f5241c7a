//! Knowing a text again without keeping it.

/// Tells identical texts from different ones.
pub fn text_digest(text: &str) -> u128 {
    xxhash_rust::xxh3::xxh3_128(text.as_bytes())
}

/// The part of a text's digest that a review queue holds.
pub(crate) fn queue_digest(text_digest: u128) -> u64 {
    text_digest as u64
}

/// The part of a text's digest that sets its id apart. It is the same in every run.
pub(crate) fn id_digits(text_digest: u128) -> String {
    format!("{:08x}", text_digest as u32)
}
