//! The bytes of a file or pipe, from compressed or encoded to UTF-8.

use std::io::{self, BufReader, Cursor, Read};

use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::bufread::MultiGzDecoder;

use super::encoding::{bom_bytes, encoding_of};
use crate::limits::{self, Allowance};
use crate::refusal::Refusal;

/// How much of a stream is looked at to tell its format and encoding.
const HEAD_BYTES: usize = 1 << 20;
/// What a pipe holds, and so the most that one read of it gives.
const PIPE_BYTES: usize = 64 << 10;
const COMPRESSED_BUFFER_BYTES: usize = 128 << 10;
/// Room for most rulings saves asking the system for each file's size.
const USUAL_DOCUMENT_BYTES: usize = 64 << 10;

const GZIP_SIGNATURE: &[u8] = b"\x1f\x8b";
const ZSTD_SIGNATURE: &[u8] = b"\x28\xb5\x2f\xfd";

/// Bytes whose beginning can be looked at before they are read.
pub(super) struct Stream<'a> {
    pub head: Vec<u8>,
    rest: Box<dyn Read + 'a>,
    /// A pipe, whose records are passed on as they come.
    pub is_live: bool,
}

impl<'a> Stream<'a> {
    pub fn new(mut rest: Box<dyn Read + 'a>, is_live: bool) -> io::Result<Self> {
        let mut head = Vec::new();
        // Only JSON Lines can be told from its first line, and is UTF-8 by definition.
        let is_json_line = |head: &[u8]| head.starts_with(b"{") && head.contains(&b'\n');
        while head.len() < HEAD_BYTES && !(is_live && is_json_line(&head)) {
            let count = read_more(&mut rest, &mut head, HEAD_BYTES, is_live)?;
            if count == 0 {
                break;
            }
        }
        Ok(Self { head, rest, is_live })
    }

    pub fn into_reader(self) -> impl Read + 'a {
        Cursor::new(self.head).chain(self.rest)
    }

    /// Undoes gzip or zstd, if the bytes are in either. `size` is that of the compressed file.
    pub fn decompressed(self, size: Option<u64>) -> io::Result<Self> {
        let buffered =
            |stream: Self| BufReader::with_capacity(COMPRESSED_BUFFER_BYTES, stream.into_reader());
        let inner: Box<dyn Read> = if self.head.starts_with(GZIP_SIGNATURE) {
            Box::new(MultiGzDecoder::new(buffered(self)))
        } else if is_zstd(&self.head) {
            Box::new(zstd::Decoder::with_buffer(buffered(self))?)
        } else {
            return Ok(self);
        };
        let left = Allowance::for_packed(size.unwrap_or(u64::MAX));
        Self::new(Box::new(ExpansionLimit { inner, left }), false)
    }

    /// Bytes that claim to be UTF-8 pass unchecked, so that a fault spoils only its own record.
    pub fn into_utf8(mut self, chosen: Option<&'static Encoding>) -> io::Result<Self> {
        let encoding = encoding_of(&self.head, chosen);
        if encoding == UTF_8 {
            self.head.drain(..bom_bytes(&self.head));
            return Ok(self);
        }
        let is_live = self.is_live;
        let mut decoder = DecodeReaderBytesBuilder::new();
        decoder.encoding(Some(encoding)).strip_bom(true);
        Self::new(Box::new(decoder.build(self.into_reader())), is_live)
    }
}

/// pzstd begins with a frame that a decoder skips.
fn is_zstd(head: &[u8]) -> bool {
    head.starts_with(ZSTD_SIGNATURE) || matches!(head, [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..])
}

/// Appends `most` bytes, or what is left; from a live stream, what is there.
pub(super) fn read_more(
    reader: &mut impl Read,
    bytes: &mut Vec<u8>,
    most: usize,
    is_live: bool,
) -> io::Result<usize> {
    if !is_live {
        bytes.reserve(most);
        return reader.take(most as u64).read_to_end(bytes);
    }
    let start = bytes.len();
    bytes.resize(start + most.min(PIPE_BYTES), 0);
    let count = reader.read(&mut bytes[start..])?;
    bytes.truncate(start + count);
    Ok(count)
}

/// Reads one document's bytes, up to the limit.
pub(in crate::read) fn load_document(reader: impl Read) -> Result<Vec<u8>, Refusal> {
    let mut bytes = Vec::with_capacity(USUAL_DOCUMENT_BYTES);
    let read = reader.take(limits::DOCUMENT_BYTES as u64 + 1).read_to_end(&mut bytes);
    match read {
        Err(error) => Err(Refusal::corrupt(format!("cannot read it: {error}"))),
        Ok(size) if size > limits::DOCUMENT_BYTES => Err(Refusal::too_large()),
        Ok(_) => Ok(bytes),
    }
}

/// Fails once more has been unpacked than the compressed size allows.
struct ExpansionLimit<R> {
    inner: R,
    left: Allowance,
}

impl<R: Read> Read for ExpansionLimit<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.inner.read(buffer)?;
        self.left.spend(count as u64).map_err(|_| io::Error::other(limits::expands_too_far()))?;
        Ok(count)
    }
}
