//! Labelling a text that is longer than the training texts, passage by passage.
//!
//! Scored whole, such a text mentions nearly everything, and gets far too many labels.

use std::collections::BTreeMap;

use crate::calibration::cutoffs::Chance;
use crate::calibration::lengths::Lengths;
use crate::settings::{LongTexts, TrainSettings};
use crate::task::Task;

/// Up to about these many words a text keeps to one subject, and is best scored whole.
const LEAST_LONGEST: u32 = 300;
const LEAST_PASSAGE: u32 = 200;
/// Passages that agree are surer together than each alone. With many, the log odds of their mean are
/// multiplied by this.
const SHARPENING: f64 = 1.6;
/// Log odds are kept within this size, and are shifted by at most twice as much.
const MOST_LOG_ODDS: f64 = 14.0;
const BISECTIONS: usize = 24;

/// How the probabilities of passages become those of their text.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pooling {
    /// Labels say what a text is about.
    Average,
    /// Labels mark what stands somewhere in it.
    Best,
}

/// Lengths are in words.
#[derive(Clone, Copy, Debug)]
pub struct PassageRule {
    pub pooling: Pooling,
    pub longest_whole: u32,
    pub passage: u32,
}

impl PassageRule {
    /// `None` if the recipe has every text scored whole.
    pub fn new(
        task: &Task,
        documents: &[u32],
        lengths: Lengths,
        settings: &TrainSettings,
    ) -> Option<Self> {
        let has_none = |&&document: &&u32| task.document(document).label_list().is_empty();
        let are_marks = 2 * documents.iter().filter(has_none).count() > documents.len();
        let Lengths { longest, passage, .. } = lengths;
        let best = Self { pooling: Pooling::Best, longest_whole: longest, passage: passage.max(1) };
        match settings.long_texts {
            LongTexts::Whole => None,
            LongTexts::Best => Some(best),
            LongTexts::Auto if are_marks => Some(best),
            LongTexts::Auto | LongTexts::Average => Some(Self {
                pooling: Pooling::Average,
                longest_whole: longest.max(LEAST_LONGEST),
                passage: passage.max(LEAST_PASSAGE),
            }),
        }
    }

    /// How long the passages of a text are; `None` if it is scored whole. Their number grows by
    /// degrees, and their length nears that of `self.passage`.
    pub fn passage_words(self, words: u32) -> Option<u32> {
        let surplus = words.saturating_sub(self.longest_whole);
        let passages = 1 + (surplus + self.passage / 2) / self.passage;
        (passages > 1).then(|| words.div_ceil(passages))
    }
}

/// The passages of one text so far.
pub struct Pool {
    pooling: Pooling,
    passages: usize,
    /// By label, the sum or the best of its probabilities.
    by_label: BTreeMap<u32, f64>,
}

impl Pool {
    pub fn new(pooling: Pooling) -> Self {
        Self { pooling, passages: 0, by_label: BTreeMap::new() }
    }

    pub fn is_average(&self) -> bool {
        self.pooling == Pooling::Average
    }

    pub fn add(&mut self, chances: &[Chance]) {
        self.passages += 1;
        for chance in chances {
            let pooled = self.by_label.entry(chance.label).or_default();
            *pooled = match self.pooling {
                Pooling::Average => *pooled + f64::from(chance.probability),
                Pooling::Best => pooled.max(chance.probability.into()),
            };
        }
    }

    /// Best first. `None` without any passage.
    pub fn into_chances(self) -> Option<Vec<Chance>> {
        let mut probabilities: Vec<f64> = self.by_label.values().copied().collect();
        if self.is_average() {
            probabilities = sharpened_means(&probabilities, self.passages as f64);
        }
        let chance = |(&label, pooled)| Chance { label, probability: pooled as f32 };
        let mut chances: Vec<Chance> =
            self.by_label.keys().zip(probabilities).map(chance).collect();
        chances.sort_by(|a, b| b.probability.total_cmp(&a.probability));
        (self.passages > 0).then_some(chances)
    }
}

/// They add up to what the plain means do: a text has as many labels as its average passage.
fn sharpened_means(sums: &[f64], passages: f64) -> Vec<f64> {
    let expected_labels = sums.iter().sum::<f64>() / passages;
    let power = 1.0 + (SHARPENING - 1.0) * (1.0 - 1.0 / passages);
    let sharpened = |sum: &f64| {
        let log_odds = libm::log(sum / (passages - sum).max(0.0));
        libm::exp(power * log_odds.clamp(-MOST_LOG_ODDS, MOST_LOG_ODDS))
    };
    let odds: Vec<f64> = sums.iter().map(sharpened).collect();
    let shifted = |shift: f64| {
        let factor = libm::exp(shift);
        odds.iter().map(move |odds| odds * factor / (1.0 + odds * factor))
    };
    let mut shifts = -2.0 * MOST_LOG_ODDS..2.0 * MOST_LOG_ODDS;
    for _ in 0..BISECTIONS {
        let middle = shifts.start.midpoint(shifts.end);
        if shifted(middle).sum::<f64>() > expected_labels {
            shifts.end = middle;
        } else {
            shifts.start = middle;
        }
    }
    shifted(shifts.start).collect()
}

#[cfg(test)]
mod tests {
    use lexcat_svm::Random;

    use super::*;

    #[test]
    fn an_average_keeps_the_order_of_the_means_and_their_sum() {
        let mut random = Random::new(1, 0);
        for passages in 1..40 {
            let mut sums: Vec<f64> =
                (0..50).map(|_| random.share().powi(4) * f64::from(passages)).collect();
            sums.sort_by(f64::total_cmp);
            let pooled = sharpened_means(&sums, passages.into());
            let expected = sums.iter().sum::<f64>() / f64::from(passages);
            assert!(pooled.is_sorted() && pooled[49] >= sums[49] / f64::from(passages) - 1e-4);
            assert!((pooled.iter().sum::<f64>() - expected).abs() < 1e-3);
        }
    }

    #[test]
    fn passages_come_one_at_a_time() {
        let rule = PassageRule { pooling: Pooling::Average, longest_whole: 400, passage: 200 };
        let words = [400, 499, 500, 700, 20_400].map(|words| rule.passage_words(words));
        assert_eq!(words, [None, None, Some(250), Some(234), Some(202)]);
    }
}
