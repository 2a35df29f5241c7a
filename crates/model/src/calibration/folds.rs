//! Folds within the training documents.
//!
//! Each label's documents are cut into consecutive runs, by date or else by place in the corpus.
//! Neighbours are alike (one contract, one week's news), and random folds would flatter the scores.

use lexcat_corpus::Date;
use lexcat_svm::Random;

use crate::split::Copies;
use crate::task::Task;

const FOLDS: usize = 5;
/// Folds are taken until they hold about this many true labels, so many more for each label, and at
/// most so many. More would not calibrate better.
const ENOUGH_TRUE_LABELS: usize = 1000;
const ENOUGH_FOR_EACH_LABEL: usize = 20;
const ENOUGH_FOR_ANY: usize = 3000;
/// A large corpus has smaller folds, with this many true labels and so many more for each label.
const MOST_TRUE_LABELS: usize = 6000;
const MOST_FOR_EACH_LABEL: usize = 4;

/// Sorts a document among the others.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    /// The size and number of its rarest label.
    stratum: Option<(u32, u32)>,
    date: Option<Date>,
    place: usize,
}

/// As many folds as calibration needs, the latest first. Each is a list of places in `documents`.
pub fn inner_folds(task: &Task, documents: &[u32]) -> Vec<Vec<u32>> {
    let sizes = task.label_sizes(documents);
    let (wanted, parts) = count_and_size(&sizes);
    let originals = Copies::among(task, documents).originals;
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
            fold_of[rank.place] = (share * parts) as usize;
        }
    }
    let mut folds = vec![Vec::new(); wanted];
    for (place, &original) in (0..).zip(&originals) {
        if let Some(fold) = folds.get_mut(fold_of[original]) {
            fold.push(place);
        }
    }
    folds.retain(|fold| (1..documents.len()).contains(&fold.len()));
    folds
}

/// How many folds are wanted, and into how many of their size the documents would fall.
fn count_and_size(label_sizes: &[u32]) -> (usize, f64) {
    let true_labels: usize = label_sizes.iter().map(|&size| size as usize).sum();
    let labels = label_sizes.iter().filter(|&&size| size > 0).count();
    let enough = (ENOUGH_TRUE_LABELS + ENOUGH_FOR_EACH_LABEL * labels).min(ENOUGH_FOR_ANY);
    let most_in_fold = MOST_TRUE_LABELS + MOST_FOR_EACH_LABEL * labels;
    let wanted = (FOLDS * enough).div_ceil(true_labels.max(1)).min(FOLDS);
    (wanted, (true_labels as f64 / most_in_fold as f64).max(FOLDS as f64))
}
