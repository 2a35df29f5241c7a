//! The hierarchy of a corpus's labels, by their numbers.

/// Each label's parents and children.
#[derive(Clone, Debug, Default)]
pub struct Hierarchy {
    pub parents: Vec<Vec<u32>>,
    pub children: Vec<Vec<u32>>,
}

impl Hierarchy {
    /// From child and parent pairs.
    pub fn new(labels: usize, pairs: &[(u32, u32)]) -> Self {
        let mut hierarchy =
            Self { parents: vec![Vec::new(); labels], children: vec![Vec::new(); labels] };
        for &(child, parent) in pairs {
            hierarchy.parents[child as usize].push(parent);
            hierarchy.children[parent as usize].push(child);
        }
        hierarchy
    }

    /// The parents among a document's labels that come without any of their children.
    pub fn unrefined<'a>(&'a self, labels: &'a [u32]) -> impl Iterator<Item = u32> + 'a {
        labels.iter().copied().filter(|&label| {
            let is_parent = !self.children[label as usize].is_empty();
            let is_its_child = |&other: &u32| self.parents[other as usize].contains(&label);
            is_parent && !labels.iter().any(is_its_child)
        })
    }

    /// The labels that a document may well lack only because nobody refined its parent label.
    pub fn undecided<'a>(&'a self, labels: &'a [u32]) -> impl Iterator<Item = u32> + 'a {
        self.unrefined(labels).flat_map(|parent| self.children[parent as usize].iter().copied())
    }
}
