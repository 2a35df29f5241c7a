//! Folds of whole sources.

use std::cmp::Reverse;

use foldhash::HashSet;
use lexcat_svm::Random;

use crate::error::{Error, Result};
use crate::split::{Side, Split};
use crate::task::Task;

/// Returns how many documents have no source. Fails if the others cannot be split.
pub fn check(task: &Task) -> Result<usize> {
    let sizes = group_sizes(task);
    let groups = sizes.iter().filter(|&&size| size > 0).count();
    let without = task.documents.len() - sizes.iter().sum::<usize>();
    if groups < 2 || 2 * without >= task.documents.len() {
        return Err(Error::TooFewGroups { groups, without });
    }
    Ok(without)
}

fn group_sizes(task: &Task) -> Vec<usize> {
    let mut sizes = vec![0; task.counts.catalogue.groups.len()];
    for group in task.documents.iter().filter_map(|&document| task.document(document).group) {
        sizes[group as usize] += 1;
    }
    sizes
}

/// By group. Each goes to the smallest fold so far. In the first repeat the largest go first, which
/// evens the folds out best.
pub fn folds(task: &Task, count: usize, repeat: u64, mut random: Random) -> Vec<usize> {
    let sizes = group_sizes(task);
    let mut order = random.order(sizes.len());
    if repeat == 0 {
        order.sort_by_key(|&group| Reverse(sizes[group as usize]));
    }
    let mut fold_sizes = vec![0; count];
    let mut fold_of = vec![0; sizes.len()];
    for group in order.into_iter().map(|group| group as usize) {
        let smallest = (0..count).min_by_key(|&fold| fold_sizes[fold]).unwrap_or(0);
        fold_sizes[smallest] += sizes[group];
        fold_of[group] = smallest;
    }
    fold_of
}

/// A document without a source is left out, and so is a copy of a test document in another source.
pub fn split(task: &Task, originals: &[usize], fold_of: &[usize], tested: usize) -> Split {
    let fold = |at: usize| task.document(task.documents[at]).group.map(|it| fold_of[it as usize]);
    let places = 0..task.documents.len();
    let tested_texts: HashSet<usize> =
        places.filter(|&at| fold(at) == Some(tested)).map(|at| originals[at]).collect();
    Split::of(&task.documents, |at| {
        if fold(at)? == tested {
            return Some(Side::Test);
        }
        (!tested_texts.contains(&originals[at])).then_some(Side::Train)
    })
}
