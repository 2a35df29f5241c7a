//! From compressed or encoded bytes to UTF-8.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::path::Path;

use anyhow::{Context, Result};
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::record::Refusal;
use crate::{SetAsideReason, limits};

/// How much of a stream is looked at to tell its format and encoding.
const HEAD_BYTES: usize = 1 << 20;
/// How much is shown to the detector, which is slow.
const SAMPLE_BYTES: usize = 4096;

pub fn encoding_named(name: &str) -> Result<&'static Encoding> {
    Encoding::for_label_no_replacement(name.as_bytes()).with_context(|| {
        format!("'{name}' is not a known encoding; try --encoding windows-1252 or utf-16le")
    })
}

/// A byte order mark comes first, then evident UTF-8, so that one `--encoding` serves a folder of
/// mixed files; then what was `named` by the user or the file; then the detector.
fn encoding_of(bytes: &[u8], named: Option<&'static Encoding>) -> &'static Encoding {
    let rest = &bytes[Encoding::ascii_valid_up_to(bytes)..];
    let sample = &rest[..rest.len().min(SAMPLE_BYTES)];
    let lead =
        |chunk: std::str::Utf8Chunk| match (chunk.valid().is_ascii(), chunk.invalid().is_empty()) {
            (false, _) => 1,
            (true, valid) => i32::from(valid) - 1,
        };
    match (Encoding::for_bom(bytes), named) {
        (Some((marked, _)), _) => marked,
        (_, Some(named)) if sample.is_empty() || !named.is_ascii_compatible() => named,
        _ if simdutf8::basic::from_utf8(sample).is_ok()
            || sample.utf8_chunks().map(lead).sum::<i32>() > 0 =>
        {
            UTF_8
        }
        (_, Some(named)) => named,
        (_, None) => {
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
            let start = (bytes.len() - rest.len()).saturating_sub(8);
            detector.feed(&bytes[start..bytes.len() - rest.len() + sample.len()], false);
            // The hint favours Western European encodings where a sample fits several.
            detector.guess(Some(b"pt"), Utf8Detection::Allow)
        }
    }
}

/// The encoding that an XML declaration or an HTML `meta` names.
fn declared(bytes: &[u8]) -> Option<&'static Encoding> {
    let head = &bytes[..bytes.len().min(1024)];
    let find = |key: &[u8]| memchr::memmem::find(head, key).map(|at| &head[at + key.len()..]);
    let value = find(b"encoding=").or_else(|| find(b"charset="))?;
    let name = value.split(|byte| b"\"'>; ".contains(byte)).find(|name| !name.is_empty())?;
    // A declaration that could be read as ASCII is not in UTF-16, whatever it says.
    Encoding::for_label(name).map(Encoding::output_encoding)
}

/// A whole document as text.
pub fn document<'a>(
    bytes: &'a [u8],
    chosen: Option<&'static Encoding>,
    is_markup: bool,
) -> Result<Cow<'a, str>, Refusal> {
    let declared = is_markup.then(|| declared(bytes)).flatten();
    let encoding = encoding_of(bytes, chosen.or(declared));
    let bytes = &bytes[Encoding::for_bom(bytes).map_or(0, |(_, length)| length)..];
    encoding.decode_without_bom_handling_and_without_replacement(bytes).ok_or_else(
        || match declared {
            Some(declared) if declared == encoding => {
                misfit(bytes, &format!("it declares {}, but its bytes are not", encoding.name()))
            }
            _ => misfit(bytes, &format!("its bytes are not {}", encoding.name())),
        },
    )
}

/// One record of a [`Stream`] that was turned into UTF-8.
pub fn record(bytes: &[u8]) -> Result<&str, Refusal> {
    simdutf8::basic::from_utf8(bytes).map_err(|_| misfit(bytes, "its bytes are not UTF-8"))
}

fn misfit(bytes: &[u8], what: &str) -> Refusal {
    let detail = format!("{what}; name the real encoding, such as --encoding windows-1252");
    Refusal::new(SetAsideReason::Encoding, detail)
        .after(&bytes[..Encoding::utf8_valid_up_to(bytes)])
}

/// Bytes whose beginning can be looked at before they are read.
pub struct Stream<'a> {
    pub head: Vec<u8>,
    rest: Box<dyn Read + 'a>,
    /// A pipe, whose records are passed on as they come.
    pub live: bool,
}

impl<'a> Stream<'a> {
    pub fn new(mut rest: Box<dyn Read + 'a>, live: bool) -> io::Result<Self> {
        let mut head = Vec::new();
        // Only JSON Lines can be told from its first line, and is UTF-8 by definition.
        let is_json_line = |head: &[u8]| head.starts_with(b"{") && head.contains(&b'\n');
        while head.len() < HEAD_BYTES && !(live && is_json_line(&head)) {
            if read_more(&mut rest, &mut head, if live { 64 << 10 } else { HEAD_BYTES }, live)? == 0
            {
                break;
            }
        }
        Ok(Self { head, rest, live })
    }

    pub fn into_reader(self) -> impl Read + 'a {
        Cursor::new(self.head).chain(self.rest)
    }

    /// Undoes gzip or zstd, if the bytes are in either. `size` is that of the compressed file.
    pub fn decompressed(self, size: Option<u64>) -> io::Result<Self> {
        let buffered = |stream: Self| BufReader::with_capacity(128 << 10, stream.into_reader());
        let inner: Box<dyn Read> = match self.head[..] {
            [0x1f, 0x8b, ..] => Box::new(flate2::bufread::MultiGzDecoder::new(buffered(self))),
            [0x28, 0xb5, 0x2f, 0xfd, ..] => Box::new(zstd::Decoder::with_buffer(buffered(self))?),
            _ => return Ok(self),
        };
        Self::new(
            Box::new(Bounded { inner, left: size.map_or(u64::MAX, limits::unpacked_bytes) }),
            false,
        )
    }

    /// Bytes that claim to be UTF-8 pass unchecked, for [`record`] to place any fault.
    pub fn into_utf8(mut self, chosen: Option<&'static Encoding>) -> io::Result<Self> {
        let encoding = encoding_of(&self.head, chosen);
        if encoding == UTF_8 {
            self.head.drain(..Encoding::for_bom(&self.head).map_or(0, |(_, length)| length));
            return Ok(self);
        }
        let (live, mut decoder) = (self.live, DecodeReaderBytesBuilder::new());
        Self::new(
            Box::new(decoder.encoding(Some(encoding)).strip_bom(true).build(self.into_reader())),
            live,
        )
    }
}

/// Appends `most` bytes, or what is left; from a `live` stream, what is there.
pub fn read_more(
    reader: &mut impl Read,
    bytes: &mut Vec<u8>,
    most: usize,
    live: bool,
) -> io::Result<usize> {
    if !live {
        bytes.reserve(most);
        return reader.take(most as u64).read_to_end(bytes);
    }
    let start = bytes.len();
    bytes.resize(start + most.min(64 << 10), 0);
    let count = reader.read(&mut bytes[start..])?;
    bytes.truncate(start + count);
    Ok(count)
}

struct Bounded<R> {
    inner: R,
    left: u64,
}

impl<R: Read> Read for Bounded<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.inner.read(buffer)?;
        self.left = self
            .left
            .checked_sub(count as u64)
            .ok_or_else(|| io::Error::other(limits::expands_too_far()))?;
        Ok(count)
    }
}

/// A text file of any size, compressed or not, in any encoding, as UTF-8.
pub fn open_text(path: &Path) -> crate::Result<impl BufRead + use<>> {
    let open = || {
        let file = File::open(path)?;
        let size = file.metadata()?.len();
        Stream::new(Box::new(file), false)?.decompressed(Some(size))?.into_utf8(None)
    };
    Ok(BufReader::new(
        open().with_context(|| format!("cannot open {}", path.display()))?.into_reader(),
    ))
}

/// A small text file, such as a recipe or a word list.
pub fn read_text(path: &Path) -> crate::Result<String> {
    Ok(io::read_to_string(open_text(path)?)
        .with_context(|| format!("cannot read {}; save it as UTF-8", path.display()))?)
}
