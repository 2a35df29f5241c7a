//! Finding the work that can be shared.

/// Groups a few items by equal keys, in the order in which the keys first occur.
pub fn group_by<T, K: PartialEq>(
    items: impl Iterator<Item = T>,
    key: impl Fn(&T) -> K,
) -> Vec<Vec<T>> {
    let mut groups = Vec::<(K, Vec<T>)>::new();
    for item in items {
        let key = key(&item);
        match groups.iter_mut().find(|(other, _)| *other == key) {
            Some((_, group)) => group.push(item),
            None => groups.push((key, vec![item])),
        }
    }
    groups.into_iter().map(|(_, group)| group).collect()
}

/// The first of each set of equal items.
pub(crate) fn distinct<T: Clone + PartialEq>(items: &[T]) -> Vec<T> {
    group_by(items.iter(), |item| *item).into_iter().map(|same| same[0].clone()).collect()
}
