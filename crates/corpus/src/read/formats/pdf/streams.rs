//! Unpacking a PDF's streams. The library passes over damage, which would lose text in silence.

use flate2::bufread::ZlibDecoder;
use lopdf::{Document, Object, ObjectId, Stream};

use super::faults::{damaged, refusal};
use crate::limits;
use crate::read::stream::load_document;
use crate::refusal::{Refusal, SetAsideReason};

pub(super) fn unpacked(stream: &Stream) -> Result<Vec<u8>, Refusal> {
    let is_deflated = stream.filters().is_ok_and(|filters| filters == [b"FlateDecode"]);
    if !is_deflated || stream.dict.has(b"DecodeParms") || stream.content.is_empty() {
        return stream.get_plain_content_with_limit(limits::DOCUMENT_BYTES).map_err(refusal);
    }
    load_document(ZlibDecoder::new(&stream.content[..])).map_err(|fault| match fault.reason {
        SetAsideReason::OverLimit => fault,
        _ => damaged("a part of it cannot be unpacked"),
    })
}

/// The operators of a page, which may be spread over several streams.
pub(super) fn page_content(document: &Document, page: ObjectId) -> Result<Vec<u8>, Refusal> {
    let mut content = Vec::new();
    for part in document.get_page_contents(page) {
        let stream = document.get_object(part).and_then(Object::as_stream).map_err(refusal)?;
        content.extend(unpacked(stream)?);
        content.push(b'\n');
        if content.len() > limits::DOCUMENT_BYTES {
            return Err(Refusal::too_large());
        }
    }
    Ok(content)
}
