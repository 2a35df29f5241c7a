//! Dividing documents for validation. Identical texts always stay on one side.

use anyhow::{Result, ensure};
use foldhash::HashMap;
use lexcat_artifact::Digest;
use lexcat_svm::Random;

use crate::{Scheme, Task, ValidateSettings};

/// Both sides are sorted.
pub struct Split {
    pub train: Vec<u32>,
    pub test: Vec<u32>,
}

impl Split {
    fn of(documents: &[u32], is_test: impl Fn(usize) -> bool) -> Self {
        let side = |test: bool| {
            (0..documents.len()).filter(|&at| is_test(at) == test).map(|at| documents[at]).collect()
        };
        Self { train: side(false), test: side(true) }
    }

    /// Equal for two runs only if they trained and tested on the same ids.
    pub fn digest(&self, task: &Task) -> Digest {
        let id = |&document: &u32| task.counts.catalogue.documents[document as usize].id.as_str();
        let sides = [&self.train, &self.test].map(|side| side.iter().map(id).collect::<Vec<_>>());
        Digest::of(lexcat_artifact::Block::encode(&sides).bytes())
    }
}

/// For each of some documents, the place among them of the first with the same text.
fn originals(task: &Task, documents: &[u32]) -> Vec<u32> {
    let mut first = HashMap::with_capacity_and_hasher(documents.len(), Default::default());
    let digest = |document: u32| task.counts.catalogue.documents[document as usize].text_digest;
    documents
        .iter()
        .zip(0..)
        .map(|(&document, at)| *first.entry(digest(document)).or_insert(at))
        .collect()
}

pub struct Splitter<'a> {
    task: &'a Task<'a>,
    settings: &'a ValidateSettings,
    originals: Vec<u32>,
    /// For k-fold, each document's fold.
    folds: Vec<u32>,
}

impl<'a> Splitter<'a> {
    pub fn new(task: &'a Task, settings: &'a ValidateSettings) -> Result<Self> {
        settings.validate()?;
        let mut splitter =
            Self { task, settings, originals: originals(task, &task.documents), folds: Vec::new() };
        let texts =
            splitter.originals.iter().zip(0..).filter(|&(&original, at)| original == at).count();
        let needed = if settings.scheme == Scheme::KFold { settings.splits } else { 2 };
        ensure!(
            texts >= needed,
            "{texts} different labelled texts are too few to split in {needed}; add documents, or lower validate.splits"
        );
        if settings.scheme == Scheme::KFold {
            splitter.folds =
                splitter.stratify(&vec![1.0 / settings.splits as f64; settings.splits], 0);
        }
        Ok(splitter)
    }

    pub fn count(&self) -> usize {
        self.settings.count()
    }

    pub fn split(&self, number: usize) -> Result<Split> {
        let (documents, share) = (&self.task.documents, self.settings.test_share);
        let split = match self.settings.scheme {
            Scheme::KFold => Split::of(documents, |at| self.folds[at] as usize == number),
            Scheme::Repeated => {
                let sides = self.stratify(&[1.0 - share, share], number as u64);
                Split::of(documents, |at| sides[at] == 1)
            }
            Scheme::ByDate => self.by_date()?,
        };
        ensure!(
            !split.train.is_empty() && !split.test.is_empty(),
            "one side of the split is empty; add documents, or change validate.test_share or validate.splits"
        );
        Ok(split)
    }

    /// No day is on both sides, and a repeated text goes by its first appearance.
    fn by_date(&self) -> Result<Split> {
        let documents = &self.task.documents;
        let date = |&document: &u32| self.task.counts.catalogue.documents[document as usize].date;
        let mut dates: Vec<_> = documents.iter().map(date).collect();
        let undated = dates.iter().filter(|date| date.is_none()).count();
        ensure!(
            2 * undated < dates.len(),
            "{undated} of {} documents have no date; give dates, or choose another validate.scheme",
            dates.len()
        );
        if undated > 0 {
            log::warn!("leaving out {undated} documents without a date");
        }
        for at in 0..dates.len() {
            let original = self.originals[at] as usize;
            dates[original] = dates[original].into_iter().chain(dates[at]).min();
        }
        let dated = |(document, &original): (&u32, &u32)| {
            date(document).and(dates[original as usize]).map(|date| (*document, date))
        };
        let (documents, dates): (Vec<u32>, Vec<_>) =
            documents.iter().zip(&self.originals).filter_map(dated).unzip();
        let mut sorted = dates.clone();
        sorted.sort_unstable();
        let tested = ((sorted.len() as f64 * self.settings.test_share).round() as usize).max(1);
        let first_tested = sorted[sorted.len() - tested];
        Ok(Split::of(&documents, |at| dates[at] >= first_tested && dates[at] > sorted[0]))
    }

    /// Iterative stratification (Sechidis, Tsoumakas and Vlahavas, 2011): rarest label first, each
    /// document goes to the part that is furthest short of its share of that label.
    fn stratify(&self, shares: &[f64], stream: u64) -> Vec<u32> {
        let (task, documents) = (self.task, &self.task.documents);
        let mut random = Random::new(self.settings.seed, stream);
        let sizes = task.label_sizes(documents);
        let mut copies = vec![Vec::new(); documents.len()];
        (0..documents.len())
            .filter(|&at| self.originals[at] as usize != at)
            .for_each(|at| copies[self.originals[at] as usize].push(at));
        let members =
            |original: usize| std::iter::once(original).chain(copies[original].iter().copied());
        let labels =
            |original: usize| members(original).flat_map(|at| task.labels_of(documents[at]));
        // Having no label is a stratum too, the last.
        let rarest = |original: usize| {
            labels(original)
                .map(|&label| (sizes[label as usize], label as usize))
                .min()
                .unwrap_or((u32::MAX, sizes.len()))
        };
        let order = random
            .order(documents.len())
            .into_iter()
            .map(|at| at as usize)
            .filter(|&at| self.originals[at] as usize == at);
        let mut order: Vec<_> = order.map(|original| (rarest(original), original)).collect();
        order.sort_by_key(|&(stratum, _)| stratum);

        // Shares are rounded at random, so that even a label with one document is sometimes tested.
        // Folds need no such help, and must stay even.
        let mut wanted = |size: f64| match shares {
            [_, test] if self.settings.scheme == Scheme::Repeated => {
                let tested = (test * size + random.share()).floor();
                vec![size - tested, tested]
            }
            _ => shares.iter().map(|share| share * size).collect(),
        };
        let mut short_of: Vec<Vec<f64>> =
            sizes.iter().chain([&0]).map(|&size| wanted(size.into())).collect();
        let mut short: Vec<f64> =
            shares.iter().map(|share| share * documents.len() as f64).collect();
        let (mut parts, last) =
            (vec![0; documents.len()], order.last().map_or(0, |&(_, original)| original));
        for ((_, label), original) in order {
            let turn = random.below(shares.len());
            // A shortfall below one document cannot be met, so there the sizes of the parts decide.
            let need = |part: usize| {
                (
                    short_of[label][part].floor().max(0.0),
                    short_of[label][part] > 0.0,
                    short[part] / shares[part],
                )
            };
            let candidates = (0..shares.len()).map(|part| (part + turn) % shares.len());
            let part = candidates
                .max_by(|&a, &b| need(a).partial_cmp(&need(b)).expect("no NaN"))
                .unwrap_or(0);
            labels(original).for_each(|&label| short_of[label as usize][part] -= 1.0);
            members(original)
                .for_each(|at| (parts[at], short[part]) = (part as u32, short[part] - 1.0));
        }
        // In a tiny corpus, chance can leave a side empty.
        if parts.iter().all(|&part| part == parts[last]) {
            members(last).for_each(|at| parts[at] = u32::from(parts[at] == 0));
        }
        parts
    }
}

/// Folds for tuning within training documents, the latest first.
///
/// Each label's documents are cut into consecutive runs, by date or else by place in the corpus.
/// Neighbours are alike (one contract, one week's news), and random folds would flatter the scores.
pub(crate) fn inner_splits(
    task: &Task,
    documents: &[u32],
    folds: usize,
    wanted: usize,
) -> Vec<Split> {
    let (sizes, originals) = (task.label_sizes(documents), originals(task, documents));
    let key = |at: usize| {
        let rarest =
            task.labels_of(documents[at]).iter().map(|&label| (sizes[label as usize], label)).min();
        (rarest, task.counts.catalogue.documents[documents[at] as usize].date, at)
    };
    let mut order: Vec<_> =
        (0..documents.len()).filter(|&at| originals[at] as usize == at).map(key).collect();
    order.sort_unstable();
    let (mut fold_of, mut random) = (vec![0; documents.len()], Random::new(0, 0));
    for stratum in order.chunk_by(|a, b| a.0 == b.0) {
        // A random offset spreads the strata that are smaller than the number of folds.
        let offset = random.share();
        for (rank, &(_, _, at)) in stratum.iter().rev().enumerate() {
            fold_of[at] = ((rank as f64 + offset) / stratum.len() as f64 * folds as f64) as usize;
        }
    }
    let splits =
        (0..wanted).map(|fold| Split::of(documents, |at| fold_of[originals[at] as usize] == fold));
    splits.filter(|split| !split.train.is_empty() && !split.test.is_empty()).collect()
}
