//! Precision, recall and F1, of one label and averaged over many.

use std::ops::AddAssign;

/// How often a label was rightly predicted, wrongly predicted, and missed.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct DecisionCounts {
    pub right: u64,
    pub wrong: u64,
    pub missed: u64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Scores {
    pub precision: f64,
    pub recall: f64,
    pub f1: f64,
}

/// 0 where there is nothing to divide by.
pub(crate) fn ratio(part: f64, whole: u64) -> f64 {
    if whole == 0 { 0.0 } else { part / whole as f64 }
}

impl DecisionCounts {
    /// How often the label was true.
    pub fn support(self) -> u64 {
        self.right + self.missed
    }

    pub fn predicted(self) -> u64 {
        self.right + self.wrong
    }

    pub(crate) fn mistakes(self) -> u64 {
        self.wrong + self.missed
    }

    /// Whether the label was ever true or predicted.
    pub(crate) fn is_present(self) -> bool {
        self.right + self.mistakes() > 0
    }

    pub fn scores(self) -> Scores {
        let right = self.right as f64;
        Scores {
            precision: ratio(right, self.predicted()),
            recall: ratio(right, self.support()),
            f1: ratio(2.0 * right, self.predicted() + self.support()),
        }
    }

    pub(crate) fn count(&mut self, is_true: bool, is_predicted: bool) {
        self.right += u64::from(is_true && is_predicted);
        self.wrong += u64::from(!is_true && is_predicted);
        self.missed += u64::from(is_true && !is_predicted);
    }
}

impl AddAssign for DecisionCounts {
    fn add_assign(&mut self, other: Self) {
        self.right += other.right;
        self.wrong += other.wrong;
        self.missed += other.missed;
    }
}

/// Every decision counts the same.
pub(crate) fn micro_average(labels: impl Iterator<Item = DecisionCounts>) -> Scores {
    let mut sum = DecisionCounts::default();
    for counts in labels {
        sum += counts;
    }
    sum.scores()
}

/// Every label counts the same.
pub(crate) fn macro_average(labels: impl Iterator<Item = DecisionCounts>) -> Scores {
    mean(labels, |_| 1)
}

/// Every label counts as often as it is true.
pub(crate) fn weighted_average(labels: impl Iterator<Item = DecisionCounts>) -> Scores {
    mean(labels, DecisionCounts::support)
}

fn mean(
    labels: impl Iterator<Item = DecisionCounts>,
    weight_of: impl Fn(DecisionCounts) -> u64,
) -> Scores {
    let mut sums = Scores::default();
    let mut total_weight = 0;
    for counts in labels {
        let scores = counts.scores();
        let weight = weight_of(counts);
        sums.precision += scores.precision * weight as f64;
        sums.recall += scores.recall * weight as f64;
        sums.f1 += scores.f1 * weight as f64;
        total_weight += weight;
    }
    Scores {
        precision: ratio(sums.precision, total_weight),
        recall: ratio(sums.recall, total_weight),
        f1: ratio(sums.f1, total_weight),
    }
}
