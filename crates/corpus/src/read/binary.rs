//! Telling files that are not text, whatever their names.

use encoding_rs::Encoding;

use super::encoding::trim_file_start;
use crate::refusal::Refusal;

/// How a kind of file begins, and what it is called.
const SIGNATURES: [(&[u8], &str); 7] = [
    (b"%!PS", "a PostScript file"),
    (b"{\\rtf", "an RTF file"),
    (b"\xd0\xcf\x11\xe0", "an old or encrypted Office file"),
    (b"PK\x03\x04", "a zip or an Office file"),
    (b"\x89PNG", "an image"),
    (b"\xff\xd8\xff", "an image"),
    (b"GIF8", "an image"),
];

const SAMPLE_BYTES: usize = 4096;
/// One byte in ten of compressed data is a control character. Text has a stray one at most.
const BYTES_PER_CONTROL: usize = 100;
const STRAY_CONTROLS: usize = 2;

const ESCAPE: u8 = 0x1b;
/// Sums that fit a byte let the compiler count many bytes at once.
const COUNTED_AT_ONCE: usize = 128;

pub(super) fn refusal(kind: &str) -> Refusal {
    Refusal::corrupt(format!(
        "it is {kind}, which lexcat does not read; save its text as .docx or .txt without a password, or its table as .xlsx or CSV"
    ))
}

/// Refuses the beginning of a file that is no text in the `chosen` encoding or any other.
pub(super) fn check(head: &[u8], chosen: Option<&'static Encoding>) -> Result<(), Refusal> {
    let start = trim_file_start(head);
    if let Some((_, kind)) = SIGNATURES.iter().find(|(signature, _)| start.starts_with(signature)) {
        return Err(refusal(kind));
    }
    let encoding = Encoding::for_bom(head).map(|(marked, _)| marked).or(chosen);
    if encoding.is_some_and(|encoding| !encoding.is_ascii_compatible()) {
        return Ok(());
    }
    let sample = &head[..head.len().min(SAMPLE_BYTES)];
    if controls(sample) > STRAY_CONTROLS.max(sample.len() / BYTES_PER_CONTROL) {
        return Err(not_text());
    }
    Ok(())
}

/// Counts control characters, but not white space or the escape of colour codes.
fn controls(bytes: &[u8]) -> usize {
    let is_control = |byte: u8| (byte < ESCAPE) & (byte.wrapping_sub(b'\t') > b'\r' - b'\t');
    let count = |chunk: &[u8]| chunk.iter().map(|&byte| u8::from(is_control(byte))).sum::<u8>();
    bytes.chunks(COUNTED_AT_ONCE).map(|chunk| usize::from(count(chunk))).sum()
}

pub(super) fn not_text() -> Refusal {
    Refusal::corrupt(
        "it is no format that lexcat reads; save its text as .txt, or if it is text in UTF-16, give --encoding utf-16le",
    )
}
