//! Telling files that are not text, whatever their names.

use encoding_rs::Encoding;

use crate::record::Refusal;

const SIGNATURES: [(&[u8], &str); 8] = [
    (b"%PDF-", "a PDF file"),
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

pub fn refusal(kind: &str) -> Refusal {
    Refusal::corrupt(format!(
        "it is {kind}, which lexcat does not read; save its text as .txt, or its table as .xlsx or CSV"
    ))
}

/// Refuses the beginning of a file that is no text in the `chosen` encoding or any other.
pub fn check(head: &[u8], chosen: Option<&'static Encoding>) -> Result<(), Refusal> {
    let start = head.strip_prefix(b"\xef\xbb\xbf").unwrap_or(head).trim_ascii_start();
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
    let is_control = |byte: u8| (byte < 0x1b) & (byte.wrapping_sub(b'\t') > b'\r' - b'\t');
    // Sums that fit a byte let the compiler count many bytes at once.
    let count = |chunk: &[u8]| chunk.iter().map(|&byte| u8::from(is_control(byte))).sum::<u8>();
    bytes.chunks(128).map(|chunk| usize::from(count(chunk))).sum()
}

pub fn not_text() -> Refusal {
    Refusal::corrupt(
        "it is no format that lexcat reads; save its text as .txt, or if it is text in UTF-16, give --encoding utf-16le",
    )
}
