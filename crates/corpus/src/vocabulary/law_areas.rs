//! Rechtspraak's list of law areas as a vocabulary.

use std::sync::Arc;

use foldhash::HashMap;

use super::entries::{Entry, Relation};
use crate::error::Result;
use crate::hierarchy::xml::listed_areas;
use crate::place::Place;

/// The root follows the XML declaration.
const HEAD_BYTES: usize = 200;

pub(super) fn is_list(text: &str) -> bool {
    text[..text.floor_char_boundary(HEAD_BYTES)].contains("<Rechtsgebieden")
}

/// An area that stands under two parents has two ids there. It is one concept, since a ruling's
/// label is its name.
pub(super) fn entries(file: &Arc<str>, xml: &str) -> Result<Vec<Entry>> {
    let mut first_ids = HashMap::default();
    let mut entries = Vec::new();
    for area in listed_areas(file, xml)? {
        let place = Place { file: file.clone(), line: area.line as u64 };
        let id: &String = first_ids.entry(area.name.clone()).or_insert(area.id.clone());
        let mut entry = Entry::new(id, place.clone());
        if *id != area.id {
            entry.codes.push(area.id);
        }
        entry.add_name(&area.name, "nl", false, &place);
        if let Some(parent) = &area.parent {
            entry.refer(Relation::Broader, parent, &place);
        }
        entries.push(entry);
    }
    Ok(entries)
}
