//! All that reports need to know of one split's decisions.

use std::collections::BTreeMap;

use bincode::{Decode, Encode};
use lexcat_corpus::Hierarchy;
use lexcat_model::{Decided, Queue, Scored, TOP, Truth};

use crate::Counts;
use crate::measure::ratio;

pub const RANKS: [usize; 3] = [1, 3, TOP];
const KEPT_CONFUSIONS: usize = 200;
const KEPT_DISAGREEMENTS: usize = 25;

/// A document's true and given labels.
#[derive(Clone, Encode, Decode)]
pub struct Outcome {
    pub truth: Vec<u32>,
    pub given: Vec<u32>,
}

/// A decision that contradicts the document's labels.
#[derive(Clone, Encode, Decode)]
pub struct Disagreement {
    pub id: String,
    pub label: u32,
    pub score: f32,
    pub is_labelled: bool,
    sureness: f32,
}

/// Probabilities in one tenth of the range.
#[derive(Clone, Copy, Default, Encode, Decode)]
pub struct Bin {
    pub count: u64,
    pub right: u64,
    pub sum: f64,
}

#[derive(Clone, Default, Encode, Decode)]
pub struct Tally {
    pub split: String,
    pub documents: u64,
    pub training_documents: u64,
    pub training_sizes: Vec<u32>,
    pub features: u64,
    pub terms_per_document: [f64; 2],
    pub unconverged: u64,
    pub chosen: String,
    pub labels: Vec<Counts>,
    /// "No label" as a class.
    pub no_label: Counts,
    pub exact: u64,
    /// For each of [`RANKS`], sums of precision, recall and nDCG over the documents with labels.
    pub ranking: [[f64; 3]; 3],
    pub is_calibrated: bool,
    pub bins: [Bin; 10],
    /// Labels accepted at the required precision, and documents that needed no review.
    pub accepted: Counts,
    pub unreviewed: u64,
    /// A missed label, and one wrongly given in the same document.
    pub confusions: BTreeMap<(u32, u32), u64>,
    pub disagreements: Vec<Disagreement>,
    /// Kept for a run of one split, which only a bootstrap can compare.
    pub outcomes: Vec<Outcome>,
}

impl Tally {
    /// `precision` is the one required for the review queue.
    pub fn new(truth: &Truth, decided: &Decided, precision: f64, keeps_outcomes: bool) -> Self {
        let mut tally = Self {
            split: decided.digest.to_string(),
            training_documents: decided.training_documents as u64,
            training_sizes: decided.training_sizes.clone(),
            features: decided.features as u64,
            terms_per_document: decided.terms_per_document,
            unconverged: decided.unconverged as u64,
            chosen: decided.chosen.clone(),
            labels: vec![Counts::default(); truth.labels.len()],
            is_calibrated: decided.curve.is_some(),
            ..Self::default()
        };
        let hierarchy = Hierarchy::new(truth.labels.len(), &truth.unrefined_parents);
        let cutoff = decided.curve.as_ref().map(|curve| curve.cutoff(precision));
        let (mut scores, mut given) = (Vec::new(), Vec::new());
        for (&document, all) in decided.documents.iter().zip(&decided.scores) {
            let labels = &truth.given[document as usize];
            scores.clear();
            scores.extend(
                all.iter().filter(|scored| {
                    hierarchy.undecided(labels).all(|label| label != scored.label)
                }),
            );
            given.clear();
            given.extend(
                scores
                    .iter()
                    .filter(|scored: &&Scored| scored.predicted)
                    .map(|scored| scored.label),
            );
            tally.count(labels, &given);
            tally.rank(labels, &scores);
            tally.note_mistakes(&truth.ids[document as usize], labels, &given, &scores);
            if let Some(cutoff) = cutoff {
                tally.review(labels, &scores, cutoff);
            }
            if keeps_outcomes {
                tally.outcomes.push(Outcome { truth: labels.clone(), given: given.clone() });
            }
        }
        tally.trim();
        tally
    }

    pub(crate) fn count(&mut self, truth: &[u32], given: &[u32]) {
        truth
            .iter()
            .for_each(|label| self.labels[*label as usize].count(true, given.contains(label)));
        given
            .iter()
            .filter(|label| !truth.contains(label))
            .for_each(|&label| self.labels[label as usize].count(false, true));
        self.no_label.count(truth.is_empty(), given.is_empty());
        self.exact += u64::from(
            truth.len() == given.len() && given.iter().all(|label| truth.contains(label)),
        );
        self.documents += 1;
    }

    fn rank(&mut self, truth: &[u32], scores: &[Scored]) {
        static GAINS: std::sync::LazyLock<[f64; TOP]> = std::sync::LazyLock::new(|| {
            std::array::from_fn(|rank| 1.0 / libm::log2(rank as f64 + 2.0))
        });
        for (sums, k) in self.ranking.iter_mut().zip(RANKS).filter(|_| !truth.is_empty()) {
            let hits =
                scores.iter().zip(&GAINS[..k]).filter(|(scored, _)| truth.contains(&scored.label));
            let (right, gain) =
                hits.fold((0.0, 0.0), |(right, sum), (_, gain)| (right + 1.0, sum + gain));
            sums[0] += right / k as f64;
            sums[1] += right / truth.len() as f64;
            sums[2] += gain / GAINS[..k.min(truth.len())].iter().sum::<f64>();
        }
    }

    fn note_mistakes(&mut self, id: &str, truth: &[u32], given: &[u32], scores: &[Scored]) {
        for &missed in truth.iter().filter(|label| !given.contains(label)).take(TOP) {
            given
                .iter()
                .filter(|label| !truth.contains(label))
                .take(TOP)
                .for_each(|&wrong| *self.confusions.entry((missed, wrong)).or_default() += 1);
        }
        // A label that training hardly saw is missed for lack of examples, not because it is wrong.
        for scored in
            scores.iter().filter(|scored| scored.predicted != truth.contains(&scored.label))
        {
            let lead = scored.score - if self.is_calibrated { 0.5 } else { 0.0 };
            let sureness = if scored.predicted { lead } else { -lead };
            if sureness > 0.0
                && (scored.predicted || self.training_sizes[scored.label as usize] >= 10)
            {
                self.disagreements.push(Disagreement {
                    id: id.to_owned(),
                    label: scored.label,
                    score: scored.score,
                    is_labelled: !scored.predicted,
                    sureness,
                });
            }
        }
    }

    fn review(&mut self, truth: &[u32], scores: &[Scored], cutoff: f32) {
        // Further down, only the true labels' scores were kept, and those alone would mislead.
        let fair: Vec<Scored> = scores
            .iter()
            .enumerate()
            .filter(|(rank, scored)| *rank < TOP || scored.predicted)
            .map(|(_, scored)| *scored)
            .collect();
        for scored in &fair {
            let bin = &mut self.bins[((scored.score * 10.0) as usize).min(9)];
            *bin = Bin {
                count: bin.count + 1,
                right: bin.right + u64::from(truth.contains(&scored.label)),
                sum: bin.sum + f64::from(scored.score),
            };
        }
        let queue = Queue::new(&fair, cutoff);
        let right =
            queue.accepted.iter().filter(|scored| truth.contains(&scored.label)).count() as u64;
        self.accepted.add(Counts {
            right,
            wrong: queue.accepted.len() as u64 - right,
            missed: truth.len() as u64 - right,
        });
        self.unreviewed += u64::from(!queue.needs_review());
    }

    fn trim(&mut self) {
        self.confusions = self.commonest_confusions().into_iter().take(KEPT_CONFUSIONS).collect();
        self.disagreements.sort_by(|a, b| b.sureness.total_cmp(&a.sureness));
        let (mut seen, mut kept) = (foldhash::HashSet::default(), [0; 2]);
        self.disagreements.retain(|found| {
            let kept = &mut kept[usize::from(found.is_labelled)];
            let is_kept =
                *kept < KEPT_DISAGREEMENTS && seen.insert((found.id.clone(), found.label));
            *kept += usize::from(is_kept);
            is_kept
        });
    }

    pub fn commonest_confusions(&self) -> Vec<((u32, u32), u64)> {
        let mut all: Vec<_> = self.confusions.iter().map(|(&pair, &count)| (pair, count)).collect();
        all.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        all
    }

    /// All splits as one.
    pub fn pooled(splits: &[Self]) -> Self {
        let mut all = Self { outcomes: Vec::new(), ..splits[0].clone() };
        for more in &splits[1..] {
            all.documents += more.documents;
            all.unconverged += more.unconverged;
            all.exact += more.exact;
            all.unreviewed += more.unreviewed;
            all.no_label.add(more.no_label);
            all.accepted.add(more.accepted);
            all.labels.iter_mut().zip(&more.labels).for_each(|(all, more)| all.add(*more));
            all.training_sizes
                .iter_mut()
                .zip(&more.training_sizes)
                .for_each(|(all, more)| *all = (*all).max(*more));
            all.ranking
                .as_flattened_mut()
                .iter_mut()
                .zip(more.ranking.as_flattened())
                .for_each(|(all, more)| *all += more);
            all.bins.iter_mut().zip(more.bins).for_each(|(all, more)| {
                *all = Bin {
                    count: all.count + more.count,
                    right: all.right + more.right,
                    sum: all.sum + more.sum,
                }
            });
            more.confusions
                .iter()
                .for_each(|(&pair, count)| *all.confusions.entry(pair).or_default() += count);
            all.disagreements.extend_from_slice(&more.disagreements);
        }
        all.trim();
        all
    }

    /// Each of [`RANKS`] with its precision, recall and nDCG.
    pub fn ranking_scores(&self) -> [(usize, [f64; 3]); 3] {
        std::array::from_fn(|at| {
            (
                RANKS[at],
                self.ranking[at].map(|sum| ratio(sum, self.documents - self.no_label.support())),
            )
        })
    }

    /// The expected calibration error among probabilities above 0.1.
    pub fn calibration_error(&self) -> f64 {
        let bins = &self.bins[1..];
        ratio(
            bins.iter().map(|bin| (bin.sum - bin.right as f64).abs()).sum(),
            bins.iter().map(|bin| bin.count).sum(),
        )
    }

    pub fn unreviewed_share(&self) -> f64 {
        ratio(self.unreviewed as f64, self.documents)
    }
}
