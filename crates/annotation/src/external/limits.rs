//! The limits at which a tagger is stopped. docs/taggers.md lists them.

use std::time::Duration;

/// What a tagger may print for one document. The wordiest formats take a hundred bytes for a
/// punctuation mark, and real texts need about twenty for each byte.
pub(super) const OUTPUT_FOR_EACH_BYTE: usize = 200;
pub(super) const OUTPUT_FOR_ANY_TEXT: usize = 8 << 20;
/// A tagger that keeps printing gets this many timeouts for a document, and one more for each
/// such stretch of its text.
const TIMEOUTS_FOR_ANY_TEXT: u64 = 2;
const TEXT_BYTES_FOR_A_TIMEOUT: usize = 50_000;
/// How long a tagger may take to end after its last document.
pub(super) const TIME_TO_END: Duration = Duration::from_secs(5);

pub(super) fn output_bytes_for(text_bytes: usize) -> usize {
    OUTPUT_FOR_ANY_TEXT + OUTPUT_FOR_EACH_BYTE * text_bytes
}

pub(super) fn seconds_for(text_bytes: usize, timeout_seconds: u64) -> u64 {
    let timeouts = TIMEOUTS_FOR_ANY_TEXT + (text_bytes / TEXT_BYTES_FOR_A_TIMEOUT) as u64;
    timeout_seconds.saturating_mul(timeouts)
}
