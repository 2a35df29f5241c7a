//! Which spellings are one source.

use std::collections::BTreeMap;

use foldhash::HashMap;

use super::drafts::Draft;
use crate::labels::label_key;

/// Gives each draft the number of its source, and returns the sources' names. Spellings are joined
/// as those of labels are, and the first in the alphabet names them.
pub(super) fn number(drafts: &mut [Draft]) -> Vec<String> {
    let mut numbers = HashMap::<Box<str>, u32>::default();
    for draft in drafts.iter().filter(|draft| !draft.is_superseded) {
        if let Some(spelling) = &draft.group
            && !numbers.contains_key(spelling)
        {
            numbers.insert(spelling.clone(), 0);
        }
    }
    let mut by_key = BTreeMap::<String, Vec<(&str, &mut u32)>>::new();
    for (spelling, number) in &mut numbers {
        by_key.entry(label_key(spelling)).or_default().push((spelling, number));
    }
    let mut names = Vec::new();
    for spellings in by_key.into_values() {
        let next = names.len() as u32;
        names.extend(spellings.iter().map(|(spelling, _)| spelling.to_string()).min());
        for (_, number) in spellings {
            *number = next;
        }
    }
    for draft in drafts {
        draft.document.group = draft.group.take().and_then(|name| numbers.get(&name).copied());
    }
    names
}
