//! Telling which encoding bytes are in, and decoding them.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

use crate::error::{Error, Result};
use crate::refusal::{Refusal, SetAsideReason};

/// How much is shown to the detector, which is slow.
const SAMPLE_BYTES: usize = 4096;
/// The detector also sees the start of the word that the sample begins in.
const CONTEXT_BYTES: usize = 8;
/// HTML wants an encoding declared within this many bytes.
const DECLARATION_BYTES: usize = 1024;
const UTF_8_BOM: &[u8] = b"\xef\xbb\xbf";

pub(crate) fn encoding_named(name: &str) -> Result<&'static Encoding> {
    Encoding::for_label_no_replacement(name.as_bytes())
        .ok_or_else(|| Error::UnknownEncoding(name.to_owned()))
}

/// The length of the byte order mark, if there is one.
pub(super) fn bom_bytes(bytes: &[u8]) -> usize {
    Encoding::for_bom(bytes).map_or(0, |(_, length)| length)
}

/// Without UTF-8's byte order mark and white space.
pub(super) fn trim_file_start(head: &[u8]) -> &[u8] {
    head.trim_prefix(UTF_8_BOM).trim_ascii_start()
}

/// A byte order mark comes first, then evident UTF-8, so that one `--encoding` serves a folder of
/// mixed files; then what was `named` by the user or the file; then the detector.
pub(super) fn encoding_of(bytes: &[u8], named: Option<&'static Encoding>) -> &'static Encoding {
    if let Some((marked, _)) = Encoding::for_bom(bytes) {
        return marked;
    }
    // ASCII tells nothing, so the sample begins after it.
    let start = Encoding::ascii_valid_up_to(bytes);
    let end = bytes.len().min(start + SAMPLE_BYTES);
    let sample = &bytes[start..end];
    match named {
        Some(named) if sample.is_empty() || !named.is_ascii_compatible() => named,
        _ if is_mostly_utf8(sample) => UTF_8,
        Some(named) => named,
        None => detect(&bytes[start.saturating_sub(CONTEXT_BYTES)..end]),
    }
}

/// Whether more of its stretches have a valid character beyond ASCII than have only a fault.
fn is_mostly_utf8(sample: &[u8]) -> bool {
    if simdutf8::basic::from_utf8(sample).is_ok() {
        return true;
    }
    let mut valid = 0;
    let mut faulty = 0;
    for stretch in sample.utf8_chunks() {
        if !stretch.valid().is_ascii() {
            valid += 1;
        } else if !stretch.invalid().is_empty() {
            faulty += 1;
        }
    }
    valid > faulty
}

fn detect(sample: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(sample, false);
    // The hint favours Western European encodings where a sample fits several.
    detector.guess(Some(b"pt"), Utf8Detection::Allow)
}

/// The encoding that an XML declaration or an HTML `meta` names.
fn declared(bytes: &[u8]) -> Option<&'static Encoding> {
    let head = &bytes[..bytes.len().min(DECLARATION_BYTES)];
    let find = |key: &[u8]| memchr::memmem::find(head, key).map(|at| &head[at + key.len()..]);
    let value = find(b"encoding=").or_else(|| find(b"charset="))?;
    let name = value.split(|byte| b"\"'>; ".contains(byte)).find(|name| !name.is_empty())?;
    // A declaration that could be read as ASCII is not in UTF-16, whatever it says.
    Encoding::for_label(name).map(Encoding::output_encoding)
}

/// A whole document as text.
pub(super) fn decode_document<'a>(
    bytes: &'a [u8],
    chosen: Option<&'static Encoding>,
    is_markup: bool,
) -> Result<Cow<'a, str>, Refusal> {
    let declared = if is_markup { declared(bytes) } else { None };
    let encoding = encoding_of(bytes, chosen.or(declared));
    let bytes = &bytes[bom_bytes(bytes)..];
    if let Some(text) = encoding.decode_without_bom_handling_and_without_replacement(bytes) {
        return Ok(text);
    }
    let what = if declared == Some(encoding) {
        format!("it declares {}, but its bytes are not", encoding.name())
    } else {
        format!("its bytes are not {}", encoding.name())
    };
    Err(misfit(bytes, &what))
}

/// One record of a stream that was turned into UTF-8.
pub(super) fn decode_record(bytes: &[u8]) -> Result<&str, Refusal> {
    simdutf8::basic::from_utf8(bytes).map_err(|_| misfit(bytes, "its bytes are not UTF-8"))
}

fn misfit(bytes: &[u8], what: &str) -> Refusal {
    let detail = format!("{what}; name the real encoding, such as --encoding windows-1252");
    let before_fault = &bytes[..Encoding::utf8_valid_up_to(bytes)];
    Refusal::new(SetAsideReason::Encoding, detail).after(before_fault)
}
