//! A hierarchy as lines of `Parent; Child`.

use super::link::Link;
use crate::address::is_address;
use crate::error::HierarchyFault;
use crate::labels::label_key;
use crate::text::unix_lines;

/// What heads the columns of thesauri and taxonomies, as [`heading`]s.
const HEADINGS: &str = "uri url id code notation label labels preflabel altlabel term name concept \
    category subcategory level broader narrower related bt nt broaderterm narrowerterm parent parents \
    child children parentid childid parentlabel childlabel ouder kind naam niveau categorie \
    subcategorie rechtsgebied subrechtsgebied hoofdrechtsgebied pai filho nome termo descritor \
    descriptor nivel categoria subcategoria termogenerico termoespecifico tg te";

pub(super) fn parse(file: &str, text: String) -> Result<Vec<Link>, HierarchyFault> {
    let mut links = Vec::new();
    for (line, text) in (1..).zip(unix_lines(text).split('\n')) {
        let names = cells(text);
        let is_blank_or_comment = names.first().is_none_or(|first| first.starts_with('#'));
        if is_blank_or_comment || is_plain_header(&names) {
            continue;
        }
        if looks_like_header(&names, links.is_empty()) {
            return Err(HierarchyFault::Header {
                file: file.into(),
                line,
                text: text.trim().into(),
            });
        }
        if !is_path(&names) {
            return Err(HierarchyFault::NotALink { file: file.into(), line });
        }
        for pair in names.windows(2) {
            links.push(Link { parent: pair[0].clone(), child: pair[1].clone(), line });
        }
    }
    Ok(links)
}

/// This one header says nothing else than what lines mean anyway.
fn is_plain_header(names: &[String]) -> bool {
    names.iter().map(|name| heading(name)).eq(["parent", "child"])
}

/// Below the first line, a label may happen to be called like a heading.
fn looks_like_header(names: &[String], is_first: bool) -> bool {
    let is_heading = |name: &String| {
        let heading = heading(name);
        HEADINGS.split(' ').any(|known| known == heading)
    };
    if is_first { names.iter().any(is_heading) } else { names.iter().all(is_heading) }
}

/// An address beside a name is a concept with its label, and not a parent with its child.
fn is_path(names: &[String]) -> bool {
    let addresses = names.iter().filter(|name| is_address(name)).count();
    let are_alike = addresses == 0 || addresses == names.len();
    names.len() > 1 && are_alike && names.iter().all(|name| !name.is_empty())
}

/// A line's names, without the quotes and the empty last cells that a spreadsheet adds.
fn cells(line: &str) -> Vec<String> {
    let line = line.replace(";\t", ";").replace('\t', ";").replace("; \"", ";\"");
    let mut parser = csv::ReaderBuilder::new();
    parser.has_headers(false).delimiter(b';').buffer_capacity(line.len() + 1);
    // One row of UTF-8 in memory always parses.
    let Some(Ok(row)) = parser.from_reader(line.as_bytes()).into_records().next() else {
        return Vec::new();
    };
    let mut cells: Vec<String> = row.iter().map(|cell| cell.trim().to_owned()).collect();
    while cells.last().is_some_and(String::is_empty) {
        cells.pop();
    }
    cells
}

/// A name's letters, without the prefix and language of `skos:prefLabel@pt`.
fn heading(name: &str) -> String {
    let key = label_key(name);
    let bare = key.trim_start_matches("skos:").split('@').next().unwrap_or_default();
    bare.chars().filter(|c| c.is_alphabetic()).collect()
}
