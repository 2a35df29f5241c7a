//! Packing labels and variants into the solver's lanes.

use std::cmp::Reverse;

use lexcat_svm::LANES;

use super::variant::Variant;
use crate::grouping::group_by;

/// One binary problem, by its places in the lists of variants and labels to solve.
#[derive(Clone, Copy)]
pub struct Lane {
    pub variant: usize,
    pub label: usize,
}

/// A lane's result does not depend on its group, so groups are made for speed alone: lanes of one
/// label need the same rows, and labels of one size take as many passes.
pub fn groups(sizes: &[usize], variants: &[Variant], threads: usize) -> Vec<Vec<Lane>> {
    let mut labels: Vec<usize> = (0..sizes.len()).filter(|&label| sizes[label] > 0).collect();
    labels.sort_by_key(|&label| Reverse(sizes[label]));
    let mut groups = Vec::new();
    for alike in group_by(0..variants.len(), |&variant| variants[variant].passes()) {
        let mut lanes = Vec::new();
        for &label in &labels {
            lanes.extend(alike.iter().map(|&variant| Lane { variant, label }));
        }
        if lanes.len().div_ceil(LANES) > threads {
            groups.extend(lanes.chunks(LANES).map(<[Lane]>::to_vec));
            continue;
        }
        // Too few groups to even out, so each thread gets its share of the slow lanes.
        for first in 0..threads.min(lanes.len()) {
            groups.push(lanes.iter().copied().skip(first).step_by(threads).collect());
        }
    }
    groups
}
