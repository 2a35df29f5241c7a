//! Word's docx and OpenDocument's ODT: zips with their text in XML.

use super::prose::{Element, Prose};
use super::xml;
use crate::read::encoding::decode_document;
use crate::read::zip::{Member, Zip};
use crate::refusal::Refusal;

const ODT_TYPE: &[u8] = b"application/vnd.oasis.opendocument.text";
/// Headers, footers and comments are other parts.
const DOCX_NOTES: [&str; 2] = ["word/footnotes.xml", "word/endnotes.xml"];

pub(in crate::read) fn is_text_document(zip: &Zip) -> bool {
    let stated_type = || zip.member("mimetype").and_then(|member| member.load().ok());
    docx_body(zip).is_some() || stated_type().is_some_and(|it| it.starts_with(ODT_TYPE))
}

/// Word on the web may call it `document2.xml`.
fn docx_body(zip: &Zip) -> Option<&Member> {
    zip.members.iter().find(|member| member.name.relative().starts_with("word/document"))
}

pub(in crate::read) fn text(zip: &Zip) -> Result<String, Refusal> {
    if let Some(body) = docx_body(zip) {
        let notes = DOCX_NOTES.into_iter().filter_map(|name| zip.member(name));
        return text_of([body].into_iter().chain(notes), Prose::new(docx_element, Some("t")));
    }
    let manifest = zip.member("META-INF/manifest.xml").map(Member::load).transpose()?;
    if manifest.is_some_and(|it| memchr::memmem::find(&it, b"encryption-data").is_some()) {
        return Err(Refusal::encrypted());
    }
    let content = zip.member("content.xml");
    let content = content.ok_or_else(|| Refusal::corrupt("it lacks its text; save it again"))?;
    text_of([content].into_iter(), Prose::new(odt_element, None))
}

fn text_of<'a>(
    parts: impl Iterator<Item = &'a Member>,
    mut prose: Prose,
) -> Result<String, Refusal> {
    // A line inside the zip would tell the user nothing.
    let of_whole_file = |refusal| Refusal { lines_in: 0, ..refusal };
    for part in parts {
        let bytes = part.load()?;
        let markup = decode_document(&bytes, None, true).map_err(of_whole_file)?;
        xml::walk(&markup, &mut prose).map_err(of_whole_file)?;
    }
    Ok(prose.finish())
}

fn docx_element(name: &str) -> Element {
    match name {
        "p" | "br" | "cr" => Element::Block,
        "tab" | "ptab" => Element::Character(" "),
        "noBreakHyphen" => Element::Character("-"),
        "footnoteReference" | "endnoteReference" | "sym" => Element::Gap,
        "txbxContent" => Element::Note,
        // A fallback repeats a text box for old versions of Word.
        "pPr" | "del" | "moveFrom" | "Fallback" => Element::Hidden,
        _ => Element::Inline,
    }
}

fn odt_element(name: &str) -> Element {
    match name {
        "p" | "h" | "line-break" => Element::Block,
        "s" | "tab" => Element::Character(" "),
        "note" | "text-box" => Element::Note,
        "tracked-changes" | "annotation" | "note-citation" | "scripts" | "binary-data"
        | "automatic-styles" | "desc" | "title" => Element::Hidden,
        _ => Element::Inline,
    }
}
