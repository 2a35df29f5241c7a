//! Whether links between labels go round.

use std::hash::Hash;

use foldhash::{HashMap, HashSet};

/// `links` are of a parent and its child. Searches depth first, for a link back to a label on the
/// way down, and returns its place.
pub(crate) fn link_in_cycle<K: Eq + Hash>(links: &[(K, K)]) -> Option<usize> {
    let mut unvisited = HashMap::<&K, Vec<usize>>::default();
    for (at, (parent, _)) in links.iter().enumerate().rev() {
        unvisited.entry(parent).or_default().push(at);
    }
    let mut on_way = HashSet::default();
    for (start, _) in links {
        let mut way = vec![start];
        on_way.insert(start);
        while let Some(&label) = way.last() {
            let Some(at) = unvisited.get_mut(label).and_then(Vec::pop) else {
                on_way.remove(label);
                way.pop();
                continue;
            };
            let (_, child) = &links[at];
            if !on_way.insert(child) {
                return Some(at);
            }
            way.push(child);
        }
    }
    None
}
