//! At which probability each label is predicted.
//!
//! Predicting a label of probability `p` changes an F1 score `F = 2·right / D` by about
//! `(2p − F) / D`, where `D` counts predicted plus true labels. So micro-F1 is best at the cut-off
//! `F / 2`, a label's own F1 at half of that F1, and a sum of both at the mean of the two, weighted
//! by `1 / D`.

use std::ops::RangeInclusive;

use super::logistic::{Example, Logistic};
use super::review_rule::{HeldOutLabel, ReviewRule};
use super::statistics::LabelStatistics;
use crate::settings::{Aim, TrainSettings};

/// A label's expected F1 is too uncertain to go below this.
const LOWEST_CUTOFF: f64 = 0.1;
const EVEN_CHANCE: f64 = 0.5;
/// With a `D` of this size, a cut-off lies halfway between an even chance and what the data say.
const HALF_TRUSTED: f64 = 10.0;
/// How much macro-F1 counts beside micro-F1, in the order tried. After these it counts for nothing.
const MACRO_WEIGHTS: [f64; 4] = [1.0, 0.5, 0.25, 0.1];

/// All that was learned from held-out documents.
#[derive(Clone, Debug)]
pub struct Calibration {
    pub logistic: Logistic,
    pub cutoffs: Cutoffs,
    pub review: ReviewRule,
    /// How many of a document's true labels are not even candidates, on average.
    pub labels_out_of_reach: f32,
}

/// The documents that a calibration is learned from.
pub struct HeldOutCandidates<'a> {
    /// Both by document.
    pub examples: &'a [Vec<Example>],
    pub groups: Vec<Option<&'a str>>,
    /// How many of them carry each label.
    pub true_sizes: Vec<u32>,
}

#[derive(Clone, Debug)]
pub struct Cutoffs {
    pub by_label: Vec<f32>,
    pub at_least_one: bool,
    pub at_most_one: bool,
}

/// A label with its probability in one document.
#[derive(Clone, Copy)]
pub struct Chance {
    pub label: u32,
    pub probability: f32,
}

impl Calibration {
    /// Training documents have `statistics` and `labels_each`.
    pub fn new(
        logistic: Logistic,
        candidates: &HeldOutCandidates,
        statistics: &LabelStatistics,
        labels_each: &RangeInclusive<usize>,
        settings: &TrainSettings,
    ) -> Self {
        let HeldOutCandidates { examples, groups, true_sizes } = candidates;
        let held_out = HeldOutChances::new(&logistic, examples, true_sizes);
        let outcomes = held_out.outcomes(groups);
        let review = ReviewRule::new(&outcomes, &statistics.sizes, &statistics.groups.keys);
        let cutoffs = |by_label| Cutoffs {
            by_label,
            at_least_one: settings.always_gives_a_label(labels_each),
            at_most_one: settings.gives_one_label(labels_each),
        };
        let prospects = held_out.prospects(&statistics.sizes);
        let cutoffs = match settings.aim {
            Aim::Precision => {
                cutoffs(vec![review.curve.cutoff(settings.precision); true_sizes.len()])
            }
            Aim::MicroF1 => cutoffs(prospects.cutoffs(1.0, 0.0)),
            Aim::MacroF1 => cutoffs(prospects.cutoffs(0.0, 1.0)),
            Aim::Both => {
                let with_macro = |weight| cutoffs(prospects.cutoffs(1.0, weight));
                let bar = held_out.micro_f1_of_plain_svm();
                let mut tried = MACRO_WEIGHTS.into_iter().map(with_macro);
                let found = tried.find(|cutoffs| held_out.micro_f1_with(cutoffs) >= bar);
                found.unwrap_or_else(|| with_macro(0.0))
            }
        };
        Self { logistic, cutoffs, review, labels_out_of_reach: held_out.labels_out_of_reach() }
    }

    /// As many of the likeliest as the document is expected to have. `chances` are best first.
    pub fn choose_expected(&self, chances: &[Chance]) -> Vec<usize> {
        let among_candidates: f32 = chances.iter().map(|chance| chance.probability).sum();
        let expected = among_candidates + self.labels_out_of_reach;
        let most = if self.cutoffs.at_most_one { 1 } else { chances.len() };
        let count = (expected.round() as usize).max(self.cutoffs.at_least_one.into());
        (0..count.min(most).min(chances.len())).collect()
    }
}

impl Cutoffs {
    /// The places of the labels to predict among a document's candidates.
    pub fn choose(&self, chances: &[Chance]) -> Vec<usize> {
        let passes =
            |&at: &usize| chances[at].probability >= self.by_label[chances[at].label as usize];
        let passing: Vec<usize> = (0..chances.len()).filter(passes).collect();
        // Of equals, the first.
        let likeliest_first =
            |&a: &usize, &b: &usize| chances[b].probability.total_cmp(&chances[a].probability);
        match passing.len() {
            0 if self.at_least_one => Vec::from_iter((0..chances.len()).min_by(likeliest_first)),
            2.. if self.at_most_one => Vec::from_iter(passing.into_iter().min_by(likeliest_first)),
            _ => passing,
        }
    }
}

/// The held-out candidates with their probabilities.
struct HeldOutChances<'a> {
    documents: &'a [Vec<Example>],
    chances: Vec<Vec<Chance>>,
    true_sizes: &'a [u32],
}

impl<'a> HeldOutChances<'a> {
    fn new(logistic: &Logistic, documents: &'a [Vec<Example>], true_sizes: &'a [u32]) -> Self {
        let chance = |example: &Example| Chance {
            label: example.label,
            probability: logistic.probability(example.inputs, example.label),
        };
        let chances =
            documents.iter().map(|examples| examples.iter().map(chance).collect()).collect();
        Self { documents, chances, true_sizes }
    }

    fn all(&self) -> impl Iterator<Item = (&Example, &Chance)> {
        self.documents.iter().flatten().zip(self.chances.iter().flatten())
    }

    fn outcomes<'g>(&self, groups: &[Option<&'g str>]) -> Vec<HeldOutLabel<'g>> {
        let mut outcomes = Vec::new();
        for ((examples, chances), &group) in self.documents.iter().zip(&self.chances).zip(groups) {
            for (example, &Chance { label, probability }) in examples.iter().zip(chances) {
                outcomes.push(HeldOutLabel { label, probability, is_true: example.is_true, group });
            }
        }
        outcomes
    }

    fn labels_out_of_reach(&self) -> f32 {
        let true_labels: u32 = self.true_sizes.iter().sum();
        let candidates = self.all().filter(|(example, _)| example.is_true).count();
        (true_labels as usize - candidates) as f32 / self.documents.len().max(1) as f32
    }

    /// `sizes` says how many training documents carry each label.
    fn prospects(&self, sizes: &[u32]) -> Prospects {
        let mut probabilities = vec![Vec::new(); self.true_sizes.len()];
        // True labels that were not even candidates.
        let mut unseen = self.true_sizes.to_vec();
        for (example, chance) in self.all() {
            probabilities[example.label as usize].push(chance.probability);
            unseen[example.label as usize] -= u32::from(example.is_true);
        }
        let micro = ExpectedF1::best(probabilities.concat(), unseen.iter().sum());
        let mut by_label = Vec::new();
        for ((probabilities, unseen), &size) in probabilities.into_iter().zip(unseen).zip(sizes) {
            // A label without examples has no F1 of its own to go by.
            by_label.push(if size == 0 { micro } else { ExpectedF1::best(probabilities, unseen) });
        }
        Prospects {
            micro,
            by_label,
            labels_present: self.true_sizes.iter().filter(|&&size| size > 0).count().max(1) as f64,
        }
    }

    fn micro_f1_of_plain_svm(&self) -> f64 {
        self.micro_f1(
            self.documents.iter().flatten().filter(|example| example.inputs.svm_score > 0.0),
        )
    }

    fn micro_f1_with(&self, cutoffs: &Cutoffs) -> f64 {
        let documents = self.documents.iter().zip(&self.chances);
        self.micro_f1(documents.flat_map(|(examples, chances)| {
            cutoffs.choose(chances).into_iter().map(|at| &examples[at])
        }))
    }

    fn micro_f1<'e>(&self, predicted: impl Iterator<Item = &'e Example>) -> f64 {
        let mut right = 0;
        let mut predicted_and_true: u32 = self.true_sizes.iter().sum();
        for example in predicted {
            right += u32::from(example.is_true);
            predicted_and_true += 1;
        }
        2.0 * f64::from(right) / f64::from(predicted_and_true).max(1.0)
    }
}

/// `F` and `D` at the best cut-off, if the probabilities are right.
#[derive(Clone, Copy)]
struct ExpectedF1 {
    f1: f64,
    denominator: f64,
}

impl ExpectedF1 {
    /// `unseen` true labels have no probability.
    fn best(mut probabilities: Vec<f32>, unseen: u32) -> Self {
        probabilities.sort_by(|a, b| b.total_cmp(a));
        let true_labels =
            f64::from(unseen) + probabilities.iter().map(|&p| f64::from(p)).sum::<f64>();
        let mut best = Self { f1: 0.0, denominator: true_labels };
        let mut right = 0.0;
        for (predicted, probability) in (1..).zip(probabilities) {
            right += f64::from(probability);
            let denominator = true_labels + f64::from(predicted);
            let f1 = 2.0 * right / denominator;
            if f1 > best.f1 {
                best = Self { f1, denominator };
            }
        }
        best
    }
}

/// What can be expected of all labels together, and of each.
struct Prospects {
    micro: ExpectedF1,
    by_label: Vec<ExpectedF1>,
    /// How many labels macro-F1 averages over.
    labels_present: f64,
}

impl Prospects {
    /// The best for a weighted sum of micro-F1 and macro-F1.
    fn cutoffs(&self, micro_weight: f64, macro_weight: f64) -> Vec<f32> {
        let micro = self.micro;
        let trust = micro.denominator / (micro.denominator + HALF_TRUSTED);
        let micro_pull = micro_weight / micro.denominator.max(1.0);
        let cutoff = |own: &ExpectedF1| {
            let own_pull = macro_weight / (self.labels_present * own.denominator.max(1.0));
            let f1 = (micro_pull * micro.f1 + own_pull * own.f1) / (micro_pull + own_pull);
            (trust * f1 / 2.0 + (1.0 - trust) * EVEN_CHANCE).max(LOWEST_CUTOFF) as f32
        };
        self.by_label.iter().map(cutoff).collect()
    }
}
