//! Iterative stratification (Sechidis, Tsoumakas and Vlahavas, 2011): rarest label first, each
//! document goes to the part that is furthest short of its share of that label.

use lexcat_svm::Random;

use crate::task::Task;

#[derive(Clone, Copy)]
pub enum Parts {
    Folds(usize),
    /// The training side, then the test side.
    HoldOut {
        test_share: f64,
    },
}

impl Parts {
    fn shares(self) -> Vec<f64> {
        match self {
            Self::Folds(count) => vec![1.0 / count as f64; count],
            Self::HoldOut { test_share } => vec![1.0 - test_share, test_share],
        }
    }

    /// How many of a label's documents each part should get.
    fn quotas(self, size: u32, random: &mut Random) -> Vec<f64> {
        let size = f64::from(size);
        match self {
            Self::Folds(_) => self.shares().iter().map(|share| share * size).collect(),
            // Rounded at random, so that even a label with one document is sometimes tested.
            Self::HoldOut { test_share } => {
                let tested = (test_share * size + random.share()).floor();
                vec![size - tested, tested]
            }
        }
    }
}

/// A text and its copies, which go to one part together.
struct Texts<'a> {
    task: &'a Task<'a>,
    /// By the place of an original, the places of its copies.
    copies: Vec<Vec<usize>>,
}

impl Texts<'_> {
    fn places(&self, original: usize) -> impl Iterator<Item = usize> {
        std::iter::once(original).chain(self.copies[original].iter().copied())
    }

    fn labels(&self, original: usize) -> impl Iterator<Item = usize> {
        let labels =
            self.places(original).flat_map(|at| self.task.labels_of(self.task.documents[at]));
        labels.map(|&label| label as usize)
    }
}

/// What each part still lacks.
struct Shortfalls {
    shares: Vec<f64>,
    /// By stratum and part.
    of_stratum: Vec<Vec<f64>>,
    of_documents: Vec<f64>,
}

impl Shortfalls {
    /// Ties go by `turn`.
    fn neediest(&self, stratum: usize, turn: usize) -> usize {
        // A shortfall below one document cannot be met, so there the sizes of the parts decide.
        let need = |part: usize| {
            let shortfall = self.of_stratum[stratum][part];
            (
                shortfall.floor().max(0.0),
                shortfall > 0.0,
                self.of_documents[part] / self.shares[part],
            )
        };
        let parts = (0..self.shares.len()).map(|part| (part + turn) % self.shares.len());
        parts.max_by(|&a, &b| need(a).partial_cmp(&need(b)).expect("no NaN")).unwrap_or(0)
    }
}

/// The part of each of the task's documents. `originals` says which have the same text.
pub fn stratify(task: &Task, originals: &[usize], parts: Parts, mut random: Random) -> Vec<usize> {
    let mut texts = Texts { task, copies: vec![Vec::new(); originals.len()] };
    for (at, &original) in originals.iter().enumerate().filter(|&(at, &original)| original != at) {
        texts.copies[original].push(at);
    }
    let sizes = task.label_sizes(&task.documents);
    // Having no label is a stratum too, the last.
    let rarest = |original: usize| {
        let with_sizes = texts.labels(original).map(|label| (sizes[label], label));
        with_sizes.min().unwrap_or((u32::MAX, sizes.len()))
    };
    let shuffled = random.order(originals.len()).into_iter().map(|at| at as usize);
    let mut order: Vec<_> =
        shuffled.filter(|&at| originals[at] == at).map(|at| (rarest(at), at)).collect();
    order.sort_by_key(|&(stratum, _)| stratum);

    let shares = parts.shares();
    let mut shortfalls = Shortfalls {
        of_stratum: sizes.iter().chain([&0]).map(|&size| parts.quotas(size, &mut random)).collect(),
        of_documents: shares.iter().map(|share| share * originals.len() as f64).collect(),
        shares,
    };
    let mut part_of = vec![0; originals.len()];
    for &((_, stratum), original) in &order {
        let turn = random.below(shortfalls.shares.len());
        let part = shortfalls.neediest(stratum, turn);
        for label in texts.labels(original) {
            shortfalls.of_stratum[label][part] -= 1.0;
        }
        for at in texts.places(original) {
            part_of[at] = part;
            shortfalls.of_documents[part] -= 1.0;
        }
    }

    // In a tiny corpus, chance can leave all but one part empty.
    let last = order.last().map_or(0, |&(_, original)| original);
    let crowded = part_of[last];
    if part_of.iter().all(|&part| part == crowded) {
        for at in texts.places(last) {
            part_of[at] = usize::from(crowded == 0);
        }
    }
    part_of
}
