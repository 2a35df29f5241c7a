//! Every measure, from a tally. A new one is a variant here and an arm in [`Tally::measure`].

use bincode::{Decode, Encode};
use serde::{Deserialize, Serialize};

use crate::{LabelSet, Tally};

/// How often a label was rightly given, wrongly given, and missed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Encode, Decode)]
pub struct Counts {
    pub right: u64,
    pub wrong: u64,
    pub missed: u64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Scores {
    pub precision: f64,
    pub recall: f64,
    pub f1: f64,
}

/// 0 where there is nothing to divide by.
pub(crate) fn ratio(part: f64, whole: u64) -> f64 {
    if whole == 0 { 0.0 } else { part / whole as f64 }
}

impl Counts {
    pub fn support(self) -> u64 {
        self.right + self.missed
    }

    pub fn given(self) -> u64 {
        self.right + self.wrong
    }

    pub fn scores(self) -> Scores {
        let right = self.right as f64;
        Scores {
            precision: ratio(right, self.given()),
            recall: ratio(right, self.support()),
            f1: ratio(2.0 * right, self.given() + self.support()),
        }
    }

    pub(crate) fn add(&mut self, other: Self) {
        *self = Self {
            right: self.right + other.right,
            wrong: self.wrong + other.wrong,
            missed: self.missed + other.missed,
        };
    }

    pub(crate) fn count(&mut self, is_true: bool, is_given: bool) {
        self.add(Self {
            right: (is_true && is_given).into(),
            wrong: (!is_true && is_given).into(),
            missed: (is_true && !is_given).into(),
        });
    }
}

fn micro(labels: impl Iterator<Item = Counts>) -> Scores {
    let mut sum = Counts::default();
    labels.for_each(|counts| sum.add(counts));
    sum.scores()
}

fn mean(labels: impl Iterator<Item = Counts>, weight: impl Fn(Counts) -> u64) -> Scores {
    let (mut sums, mut total) = ([0.0; 3], 0);
    for counts in labels {
        let (Scores { precision, recall, f1 }, weight) = (counts.scores(), weight(counts));
        sums = std::array::from_fn(|i| sums[i] + [precision, recall, f1][i] * weight as f64);
        total += weight;
    }
    let [precision, recall, f1] = sums.map(|sum| ratio(sum, total));
    Scores { precision, recall, f1 }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Measure {
    MicroPrecision,
    MicroRecall,
    MicroF1,
    MacroPrecision,
    MacroRecall,
    MacroF1,
    WeightedPrecision,
    WeightedRecall,
    WeightedF1,
    ExactMatch,
    HammingLoss,
    /// As LexGLUE scores: all labels, and "no label" as one more.
    LexglueMicroF1,
    LexglueMacroF1,
}

use Measure::*;

impl Measure {
    /// Precision, recall and F1 of each average.
    pub const AVERAGES: [(&str, [Self; 3]); 3] = [
        ("micro", [MicroPrecision, MicroRecall, MicroF1]),
        ("macro", [MacroPrecision, MacroRecall, MacroF1]),
        ("weighted", [WeightedPrecision, WeightedRecall, WeightedF1]),
    ];

    pub fn name(self) -> String {
        serde_json::json!(self).as_str().unwrap_or_default().replace('-', " ").replace("f1", "F1")
    }

    /// 1 if more is better, else -1.
    pub fn direction(self) -> f64 {
        if self == HammingLoss { -1.0 } else { 1.0 }
    }
}

impl Tally {
    pub fn measure(&self, measure: Measure, set: LabelSet) -> f64 {
        let labels =
            self.labels.iter().zip(&self.training_sizes).filter_map(|(&counts, &trained)| {
                let is_counted = match set {
                    LabelSet::Present => counts.support() + counts.wrong > 0,
                    LabelSet::Shared => counts.support() > 0 && trained > 0,
                    LabelSet::All => true,
                };
                is_counted.then_some(counts)
            });
        let with_none = self.labels.iter().copied().chain([self.no_label]);
        let scores = match measure {
            MicroPrecision | MicroRecall | MicroF1 => micro(labels),
            MacroPrecision | MacroRecall | MacroF1 => mean(labels, |_| 1),
            WeightedPrecision | WeightedRecall | WeightedF1 => mean(labels, Counts::support),
            LexglueMicroF1 => micro(with_none),
            LexglueMacroF1 => mean(with_none, |_| 1),
            ExactMatch => return ratio(self.exact as f64, self.documents),
            HammingLoss => {
                let mistakes: u64 =
                    self.labels.iter().map(|counts| counts.wrong + counts.missed).sum();
                return ratio(mistakes as f64, self.documents * self.labels.len() as u64);
            }
        };
        match measure {
            MicroPrecision | MacroPrecision | WeightedPrecision => scores.precision,
            MicroRecall | MacroRecall | WeightedRecall => scores.recall,
            _ => scores.f1,
        }
    }
}
