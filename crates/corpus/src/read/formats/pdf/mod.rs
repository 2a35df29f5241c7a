//! The text layer of a PDF, in the order in which its pages draw it.

mod content;
mod faults;
mod font;
mod hyphens;
mod lines;
mod matrix;
mod streams;

use lopdf::{Document, LoadOptions};

use self::content::ContentReader;
use self::faults::{damaged, refusal};
use crate::limits::{self, Allowance};
use crate::read::contained::contained;
use crate::refusal::{Refusal, SetAsideReason};

const SIGNATURE: &[u8] = b"%PDF-";
/// Readers allow this much before it, in a file that is named as a PDF.
const SIGNATURE_WITHIN: usize = 1024;
/// With one unknown character in this many, too many words are lost.
const CHARACTERS_PER_UNKNOWN: usize = 5;

pub(in crate::read) fn begins(head: &[u8], is_named_so: bool) -> bool {
    let start = memchr::memmem::find(&head[..head.len().min(SIGNATURE_WITHIN)], SIGNATURE);
    start.is_some_and(|start| is_named_so || head[..start].trim_ascii().is_empty())
}

pub(in crate::read) fn text(bytes: &[u8]) -> Result<String, Refusal> {
    let text = contained(|| drawn_text(bytes))??;
    if !text.contains(char::is_alphanumeric) && !text.contains(char::REPLACEMENT_CHARACTER) {
        let detail = "it is a PDF without text, such as a scan; add the text with an OCR program such as OCRmyPDF";
        return Err(Refusal::new(SetAsideReason::NoText, detail));
    }
    if text.matches(char::REPLACEMENT_CHARACTER).count() * CHARACTERS_PER_UNKNOWN
        > text.chars().count()
    {
        return Err(Refusal::corrupt(
            "its fonts do not tell which letters they show; export it again, or run it through an OCR program",
        ));
    }
    Ok(hyphens::join_broken_words(&text))
}

fn drawn_text(bytes: &[u8]) -> Result<String, Refusal> {
    let options =
        LoadOptions { max_decompressed_size: Some(limits::DOCUMENT_BYTES), ..Default::default() };
    let document = Document::load_mem_with_options(bytes, options).map_err(refusal)?;
    // One that opens without a password has been decrypted by now.
    if document.is_encrypted() {
        return Err(Refusal::encrypted());
    }
    let mut reader = ContentReader::new(&document, Allowance::for_packed(bytes.len() as u64));
    let pages: Vec<_> = document.page_iter().collect();
    if (pages.len() as i64) < stated_pages(&document).unwrap_or(0).max(1) {
        return Err(damaged("a page is missing"));
    }
    for page in pages {
        reader.read_page(page)?;
    }
    Ok(reader.finish())
}

fn stated_pages(document: &Document) -> Option<i64> {
    let tree = document.get_dict_in_dict(document.catalog().ok()?, b"Pages").ok()?;
    tree.get_deref(b"Count", document).ok()?.as_i64().ok()
}
