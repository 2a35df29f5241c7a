//! A parent and its child in a hierarchy's file, and the cycles that such links can form.

use foldhash::{HashMap, HashSet};

use crate::labels::label_key;

pub(crate) struct Link {
    pub child: String,
    pub parent: String,
    pub line: usize,
}

/// Searches depth first, for a link back to a label on the way down.
pub(super) fn link_in_cycle(links: &[Link]) -> Option<&Link> {
    let mut unvisited = HashMap::<String, Vec<&Link>>::default();
    for link in links.iter().rev() {
        unvisited.entry(label_key(&link.parent)).or_default().push(link);
    }
    for start in links {
        let mut way = vec![label_key(&start.parent)];
        let mut on_way: HashSet<String> = way.iter().cloned().collect();
        while let Some(label) = way.last() {
            let next = unvisited.get_mut(label).and_then(Vec::pop);
            let Some(link) = next else {
                on_way.remove(label);
                way.pop();
                continue;
            };
            let child = label_key(&link.child);
            if on_way.contains(&child) {
                return Some(link);
            }
            on_way.insert(child.clone());
            way.push(child);
        }
    }
    None
}
