//! Telling the kinds of XML and HTML apart.

use super::html::Page;
use super::{akoma_ntoso, dgsi_page, plain_text, rechtspraak};
use crate::read::file_name::FileName;
use crate::read::rules::Rules;
use crate::record::Record;
use crate::refusal::Refusal;

/// How much of a file is searched for a tag that tells its kind.
const HEAD_BYTES: usize = 2048;
const PAGE_TAGS: [&str; 2] = ["<html", "<!doctype html"];
/// A saved page may lack the others, but other XML has these too.
const LOOSE_TAGS: [&str; 2] = ["<table", "<body"];

pub(in crate::read) fn parse(
    name: &FileName,
    markup: &str,
    rules: &Rules,
) -> Result<Record, Refusal> {
    let head = &markup[..markup.floor_char_boundary(HEAD_BYTES)];
    if head.contains("<open-rechtspraak") {
        return rechtspraak::parse(markup, rules.settings);
    }
    if head.contains(akoma_ntoso::ROOT) {
        let record = akoma_ntoso::parse(markup, rules.settings)?;
        let id = if record.id.is_empty() { plain_text::id_of(name) } else { record.id };
        return Ok(Record { id, ..record });
    }
    let head = head.to_ascii_lowercase();
    let has_any = |tags: [&str; 2]| tags.iter().any(|tag| head.contains(tag));
    let is_page = has_any(PAGE_TAGS) || name.decompressed().to_ascii_lowercase().contains(".htm");
    if is_page || has_any(LOOSE_TAGS) {
        let page = Page::parse(markup)?;
        if let Some(record) = dgsi_page::parse(&page, markup, rules) {
            return record;
        }
        if is_page {
            return Ok(plain_text::parse(name, &page.text));
        }
    }
    rechtspraak::parse(markup, rules.settings)
}
