//! The triples of Turtle, N-Triples and RDF/XML, each with its line.

use std::sync::Arc;

use oxrdf::Triple;
use oxrdfxml::RdfXmlParser;
use oxttl::TurtleParser;

use crate::error::VocabularyFault;
use crate::limits;
use crate::place::Place;
use crate::text::count_line_breaks;

/// For relative addresses in a file that names no base. It is taken off again.
pub(super) const BASE: &str = "file:///";
/// The parser holds at most 16 MiB, and a file may be one line.
const MOST_FED_AT_ONCE: usize = 64 << 10;

#[derive(Clone, Copy)]
pub(super) enum Syntax {
    /// N-Triples is a part of it.
    Turtle,
    Xml,
}

impl Syntax {
    /// By a file's ending, or else by how its text begins. `None` for a table.
    pub fn of(ending: &str, text: &str) -> Option<Self> {
        let mut lines = text.lines().map(str::trim);
        let first =
            lines.find(|line| !line.is_empty() && !line.starts_with('#')).unwrap_or_default();
        let begins_with = |starts: &[&str]| starts.iter().any(|start| first.starts_with(start));
        let is_triple = first.starts_with('<')
            && first.split_whitespace().nth(1).is_some_and(|word| word.starts_with('<'));
        if begins_with(&["<?xml", "<!", "<rdf:RDF"]) {
            return Some(Self::Xml);
        }
        let is_turtle = begins_with(&["@prefix", "@base", "PREFIX ", "BASE "]) || is_triple;
        (is_turtle || ["ttl", "nt", "n3"].contains(&ending)).then_some(Self::Turtle)
    }
}

pub(super) fn parse(
    syntax: Syntax,
    file: &Arc<str>,
    text: &str,
    visit: impl FnMut(Triple, &Place),
) -> Result<(), VocabularyFault> {
    let place = Place { file: file.clone(), line: 1 };
    match syntax {
        Syntax::Turtle => parse_turtle(place, text, visit),
        Syntax::Xml => parse_xml(place, text, visit),
    }
}

/// The parser is fed line by line, since it tells the place of an error but not of a triple.
fn parse_turtle(
    mut place: Place,
    text: &str,
    mut visit: impl FnMut(Triple, &Place),
) -> Result<(), VocabularyFault> {
    // Published vocabularies have addresses with spaces and the like.
    let parser = TurtleParser::new().lenient().with_base_iri(BASE).expect("the base is valid");
    let mut parser = parser.low_level();
    let lines = text.as_bytes().split_inclusive(|&byte| byte == b'\n');
    let mut pieces = lines.flat_map(|line| line.chunks(MOST_FED_AT_ONCE));
    while !parser.is_end() {
        let piece = pieces.next();
        match piece {
            Some(piece) => parser.extend_from_slice(piece),
            None => parser.end(),
        }
        while let Some(parsed) = parser.parse_next() {
            let triple = parsed.map_err(|error| VocabularyFault::Syntax {
                place: Place { line: error.location().start.line + 1, ..place.clone() },
                detail: error.message().to_owned(),
            })?;
            visit(triple, &place);
        }
        place.line += count_line_breaks(piece.unwrap_or_default());
    }
    Ok(())
}

fn parse_xml(
    mut place: Place,
    text: &str,
    mut visit: impl FnMut(Triple, &Place),
) -> Result<(), VocabularyFault> {
    ensure_entities_are_small(&place, text)?;
    // The text is UTF-8 by now, whatever it declares.
    let declared = text.trim_start().starts_with("<?xml").then(|| text.find("?>")).flatten();
    let (declaration, xml) = text.as_bytes().split_at(declared.map_or(0, |at| at + "?>".len()));
    place.line += count_line_breaks(declaration);

    let parser = RdfXmlParser::new().lenient().with_base_iri(BASE).expect("the base is valid");
    let mut parser = parser.for_slice(xml);
    let mut counted = 0;
    while let Some(parsed) = parser.next() {
        let position = (parser.buffer_position() as usize).clamp(counted, xml.len());
        place.line += count_line_breaks(&xml[counted..position]);
        counted = position;
        match parsed {
            Ok(triple) => visit(triple, &place),
            Err(error) => return Err(VocabularyFault::Syntax { place, detail: error.to_string() }),
        }
    }
    if !text.trim_end().ends_with('>') || !is_closed(xml) {
        let detail = "it is cut off".to_owned();
        return Err(VocabularyFault::Syntax { place, detail });
    }
    Ok(())
}

/// The parser takes an element that is left open at the end for closed.
fn is_closed(xml: &[u8]) -> bool {
    let has = |tag: &[u8]| memchr::memmem::rfind(xml, tag).is_some();
    !has(b"<rdf:RDF") || has(b"</rdf:RDF")
}

/// RDF/XML uses entities for namespaces. The parser expands them without any limit.
fn ensure_entities_are_small(start: &Place, text: &str) -> Result<(), VocabularyFault> {
    for (at, _) in text.match_indices("<!ENTITY") {
        let value = text[at..].split('"').nth(1).unwrap_or_default();
        if value.len() > limits::ENTITY_BYTES || value.contains('&') {
            let line = 1 + count_line_breaks(&text.as_bytes()[..at]);
            return Err(VocabularyFault::LargeEntity { place: Place { line, ..start.clone() } });
        }
    }
    Ok(())
}
