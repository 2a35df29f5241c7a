//! Unpacking a PDF's streams. The library passes over damage, which would lose text in silence.

use flate2::bufread::ZlibDecoder;
use lopdf::{Document, Object, ObjectId, Stream};

use super::faults::{damaged, refusal};
use crate::limits;
use crate::read::stream::load_document;
use crate::refusal::{Refusal, SetAsideReason};

pub(super) fn unpacked(stream: &Stream) -> Result<Vec<u8>, Refusal> {
    // A stream whose length is lost seems empty.
    if stream.content.is_empty()
        && stream.dict.get(b"Length").and_then(Object::as_i64).ok() != Some(0)
    {
        return Err(damaged("a part of it has no length"));
    }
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
    let page = document.get_dictionary(page).map_err(refusal)?;
    let resolved = |object| document.dereference(object).map(|(_, it)| it).map_err(refusal);
    let parts = match page.get(b"Contents").ok().map(resolved).transpose()? {
        None | Some(Object::Null) => &[],
        Some(Object::Array(parts)) => &parts[..],
        Some(part) => std::slice::from_ref(part),
    };
    let mut content = Vec::new();
    for part in parts {
        let stream = resolved(part)?.as_stream().map_err(refusal)?;
        content.extend(unpacked(stream)?);
        content.push(b'\n');
        if content.len() > limits::DOCUMENT_BYTES {
            return Err(Refusal::too_large());
        }
    }
    Ok(content)
}
