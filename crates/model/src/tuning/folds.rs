//! Folds within the training documents.
//!
//! Each label's documents are cut into consecutive runs, by date or else by place in the corpus.
//! Neighbours are alike (one contract, one week's news), and random folds would flatter the scores.

use lexcat_corpus::Date;
use lexcat_svm::Random;

use crate::split::{Split, originals};
use crate::task::Task;

const FOLDS: usize = 5;
/// Folds are tested until they hold about this many true labels. More would not calibrate better.
const ENOUGH_TRUE_LABELS: usize = 3000;

/// Sorts a document among the others.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    /// The size and number of its rarest label.
    stratum: Option<(u32, u32)>,
    date: Option<Date>,
    place: usize,
}

/// As many splits as calibration needs, those that test on the latest documents first.
pub fn inner_splits(task: &Task, documents: &[u32]) -> Vec<Split> {
    let sizes = task.label_sizes(documents);
    let originals = originals(task, documents);
    let rank = |place: usize| {
        let labels = task.labels_of(documents[place]).iter();
        let stratum = labels.map(|&label| (sizes[label as usize], label)).min();
        Rank { stratum, date: task.document(documents[place]).date, place }
    };
    let mut order: Vec<Rank> =
        (0..documents.len()).filter(|&place| originals[place] == place).map(rank).collect();
    order.sort_unstable();

    let mut fold_of = vec![0; documents.len()];
    let mut random = Random::new(0, 0);
    for stratum in order.chunk_by(|a, b| a.stratum == b.stratum) {
        // A random offset spreads the strata that are smaller than the number of folds.
        let offset = random.share();
        for (age, rank) in stratum.iter().rev().enumerate() {
            let share = (age as f64 + offset) / stratum.len() as f64;
            fold_of[rank.place] = (share * FOLDS as f64) as usize;
        }
    }
    let true_labels: usize = sizes.iter().map(|&size| size as usize).sum();
    let wanted = (FOLDS * ENOUGH_TRUE_LABELS).div_ceil(true_labels.max(1));
    let split = |fold: usize| Split::of(documents, |place| fold_of[originals[place]] == fold);
    (0..wanted.min(FOLDS)).map(split).filter(Split::has_both_sides).collect()
}
