//! At which probability each label is given.
//!
//! Giving a label of probability `p` changes an F1 score `F = 2·right / D` by about `(2p − F) / D`,
//! where `D` counts given plus true labels. So micro-F1 is best at the cut-off `F / 2`, a label's
//! own F1 at half of that F1, and a sum of both at the mean of the two, weighted by `1 / D`.

use std::ops::RangeInclusive;

use bincode::{Decode, Encode};

use crate::calibration::Examples;
use crate::logistic::Logistic;
use crate::{Aim, PrecisionCurve, TrainSettings};

/// A label's expected F1 is too uncertain to go below this.
const LOWEST: f64 = 0.1;
/// How much macro-F1 counts beside micro-F1, in the order tried.
const MACRO_WEIGHTS: [f64; 5] = [1.0, 0.5, 0.25, 0.1, 0.0];

#[derive(Clone, Debug, Encode, Decode)]
pub struct Calibration {
    pub logistic: Logistic,
    pub cutoffs: Vec<f32>,
    /// Whether a prediction has at least one label, and whether at most one.
    pub always_one: bool,
    pub only_one: bool,
    pub curve: PrecisionCurve,
}

/// The best expected F1 over some probabilities, and its `D`. `unseen` true labels have none.
fn expected_f1(probabilities: &mut [f32], unseen: f64) -> (f64, f64) {
    probabilities.sort_by(|a, b| b.total_cmp(a));
    let truths = unseen + probabilities.iter().map(|&p| f64::from(p)).sum::<f64>();
    let (mut right, mut best) = (0.0, (0.0, truths));
    for (given, &probability) in (1..).zip(probabilities.iter()) {
        right += f64::from(probability);
        let total = truths + f64::from(given);
        if 2.0 * right / total > best.0 {
            best = (2.0 * right / total, total);
        }
    }
    best
}

impl Calibration {
    /// `documents` are held out, and carry each label `truths` times. `labels_each` is the least
    /// and the most labels that training documents have.
    pub fn new(
        logistic: Logistic,
        documents: &[Examples],
        truths: &[u32],
        labels_each: &RangeInclusive<usize>,
        settings: &TrainSettings,
    ) -> Self {
        let probability = |example: &crate::logistic::Example<_>| {
            logistic.probability(&example.inputs, example.label)
        };
        let probabilities: Vec<Vec<f32>> =
            documents.iter().map(|examples| examples.iter().map(probability).collect()).collect();
        let all = || documents.iter().flatten().zip(probabilities.iter().flatten().copied());
        let curve = PrecisionCurve::new(all().map(|(example, p)| (p, example.is_true)).collect());
        let always_one = settings.always_gives_a_label(labels_each);
        let only_one = settings.gives_one_label(labels_each);
        if settings.aim == Aim::Precision {
            return Self {
                cutoffs: vec![curve.cutoff(settings.precision); truths.len()],
                logistic,
                always_one,
                only_one,
                curve,
            };
        }

        let (mut by_label, mut unseen) = (vec![Vec::new(); truths.len()], truths.to_vec());
        for (example, probability) in all() {
            by_label[example.label as usize].push(probability);
            unseen[example.label as usize] -= u32::from(example.is_true);
        }
        let micro = expected_f1(&mut by_label.concat(), unseen.iter().sum::<u32>().into());
        let own: Vec<_> = by_label
            .iter_mut()
            .zip(unseen)
            .map(|(probabilities, unseen)| expected_f1(probabilities, unseen.into()))
            .collect();
        let present = truths.iter().filter(|&&truths| truths > 0).count().max(1) as f64;
        let with_weights = |micro_weight: f64, macro_weight: f64| {
            let cutoff = |&(f1, total): &(f64, f64)| {
                let (a, b) =
                    (micro_weight / micro.1.max(1.0), macro_weight / (present * total.max(1.0)));
                // With few held-out documents, the cut-off stays near an even chance.
                let (f1, trust) = ((a * micro.0 + b * f1) / (a + b), micro.1 / (micro.1 + 10.0));
                (trust * f1 / 2.0 + (1.0 - trust) * 0.5).max(LOWEST) as f32
            };
            Self {
                logistic: logistic.clone(),
                cutoffs: own.iter().map(cutoff).collect(),
                always_one,
                only_one,
                curve: curve.clone(),
            }
        };
        let micro_f1 = |given: &mut dyn Iterator<Item = bool>| {
            let (right, count) = given
                .fold((0, 0), |(right, count), is_true| (right + u32::from(is_true), count + 1));
            2.0 * f64::from(right) / f64::from(count + truths.iter().sum::<u32>()).max(1.0)
        };
        // The second input is the SVM's own score.
        let plain = micro_f1(
            &mut all()
                .filter(|(example, _)| example.inputs[1] > 0.0)
                .map(|(example, _)| example.is_true),
        );
        let keeps_micro = |calibration: &Self| {
            let mut given =
                documents.iter().zip(&probabilities).flat_map(|(examples, probabilities)| {
                    let chosen = calibration.choose(
                        examples
                            .iter()
                            .map(|example| example.label)
                            .zip(probabilities.iter().copied()),
                    );
                    chosen.into_iter().map(|at| examples[at].is_true)
                });
            micro_f1(&mut given) >= plain
        };
        match settings.aim {
            Aim::MacroF1 => with_weights(0.0, 1.0),
            Aim::Both => MACRO_WEIGHTS
                .into_iter()
                .map(|weight| with_weights(1.0, weight))
                .find(keeps_micro)
                .unwrap_or_else(|| with_weights(1.0, 0.0)),
            _ => with_weights(1.0, 0.0),
        }
    }

    /// The places of the labels to give, among labels with their probabilities.
    pub fn choose(&self, candidates: impl Iterator<Item = (u32, f32)> + Clone) -> Vec<usize> {
        let passing = candidates
            .clone()
            .enumerate()
            .filter(|(_, (label, probability))| *probability >= self.cutoffs[*label as usize]);
        let likeliest = |among: &mut dyn Iterator<Item = (usize, (u32, f32))>| {
            among.min_by(|a, b| b.1.1.total_cmp(&a.1.1)).map(|(at, _)| at)
        };
        let chosen: Vec<usize> = passing.clone().map(|(at, _)| at).collect();
        match chosen.len() {
            0 if self.always_one => likeliest(&mut candidates.enumerate()).into_iter().collect(),
            2.. if self.only_one => likeliest(&mut passing.clone()).into_iter().collect(),
            _ => chosen,
        }
    }
}
