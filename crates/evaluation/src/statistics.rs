//! Tests on paired differences. All are one-sided: is the difference above zero?

use serde::Serialize;
use statrs::distribution::{ContinuousCDF, StudentsT};

/// Up to this many pairs SciPy's Wilcoxon test is exact, and so is this one.
const MOST_EXACT_PAIRS: usize = 50;
const MOST_EXACT_PAIRS_WITH_TIES: usize = 13;

/// A two-sided confidence interval. In JSON it is a pair.
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(into = "[f64; 2]")]
pub struct Interval {
    pub low: f64,
    pub high: f64,
}

impl Interval {
    /// `sign` is 1 or -1.
    pub(crate) fn times(self, sign: f64) -> Self {
        if sign > 0.0 { self } else { Self { low: -self.high, high: -self.low } }
    }
}

impl From<Interval> for [f64; 2] {
    fn from(interval: Interval) -> Self {
        [interval.low, interval.high]
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Significance {
    pub p: f64,
    /// For the difference.
    pub interval: Interval,
}

pub fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

pub fn minimum(values: &[f64]) -> f64 {
    values.iter().copied().fold(f64::MAX, f64::min)
}

pub fn maximum(values: &[f64]) -> f64 {
    values.iter().copied().fold(f64::MIN, f64::max)
}

/// Of a sample; 0 for a single value.
pub fn standard_deviation(values: &[f64]) -> f64 {
    let mean = mean(values);
    let squares: f64 = values.iter().map(|value| (value - mean) * (value - mean)).sum();
    let degrees_of_freedom = values.len().max(2) - 1;
    (squares / degrees_of_freedom as f64).sqrt()
}

/// Wilcoxon's signed-rank test with SciPy's defaults. Zeros are dropped.
pub(crate) fn wilcoxon(differences: &[f64]) -> f64 {
    let signed = SignedRanks::of(differences);
    let has_zeros = signed.ranks.len() < differences.len();
    let has_ties = !signed.ranks.is_sorted_by(|a, b| a < b);
    let most_exact =
        if has_zeros || has_ties { MOST_EXACT_PAIRS_WITH_TIES } else { MOST_EXACT_PAIRS };
    if signed.ranks.is_empty() || differences.len() <= most_exact {
        signed.exact_p()
    } else {
        signed.normal_p()
    }
}

/// Ranks by absolute value. They are doubled, so that the mean rank of a tie is whole.
struct SignedRanks {
    ranks: Vec<usize>,
    /// The sum of the ranks of the positive differences.
    positive_sum: usize,
}

impl SignedRanks {
    fn of(differences: &[f64]) -> Self {
        let mut sorted = differences.to_vec();
        sorted.retain(|&difference| difference != 0.0);
        sorted.sort_by(|a, b| a.abs().total_cmp(&b.abs()));
        let mut ranks = Vec::new();
        let mut positive_sum = 0;
        for tie in sorted.chunk_by(|a, b| a.abs() == b.abs()) {
            let rank = 2 * ranks.len() + tie.len() + 1;
            ranks.extend(std::iter::repeat_n(rank, tie.len()));
            positive_sum += rank * tie.iter().filter(|&&difference| difference > 0.0).count();
        }
        Self { ranks, positive_sum }
    }

    /// The chance of a sum as high as this one, if each rank's sign is a coin's toss.
    fn exact_p(&self) -> f64 {
        let total: usize = self.ranks.iter().sum();
        let mut chances = vec![0.0; total + 1];
        chances[0] = 1.0;
        for &rank in &self.ranks {
            for sum in (0..=total).rev() {
                let if_positive = if sum >= rank { chances[sum - rank] } else { 0.0 };
                chances[sum] = (chances[sum] + if_positive) / 2.0;
            }
        }
        chances[self.positive_sum..].iter().sum()
    }

    /// The same by the normal approximation.
    fn normal_p(&self) -> f64 {
        let mean = self.ranks.iter().sum::<usize>() as f64 / 2.0;
        let variance = self.ranks.iter().map(|&rank| (rank * rank) as f64).sum::<f64>() / 4.0;
        libm::erfc((self.positive_sum as f64 - mean) / (2.0 * variance).sqrt()) / 2.0
    }
}

/// The corrected resampled t-test (Nadeau and Bengio, 2003). Splits share training documents, so
/// the variance grows by `test_ratio`, test over training documents. Needs two differences.
pub(crate) fn corrected_t(
    differences: &[f64],
    test_ratio: f64,
    alpha: f64,
) -> Option<Significance> {
    let count = differences.len() as f64;
    let student = StudentsT::new(0.0, 1.0, count - 1.0).ok()?;
    let mean = mean(differences);
    let error = standard_deviation(differences) * (1.0 / count + test_ratio).sqrt();
    let margin = error * student.inverse_cdf(1.0 - alpha / 2.0);
    let p = if error > 0.0 { student.sf(mean / error) } else { f64::from(mean <= 0.0) };
    Some(Significance { p, interval: Interval { low: mean - margin, high: mean + margin } })
}

/// From the differences in resampled test sets.
pub(crate) fn bootstrap(mut differences: Vec<f64>, alpha: f64) -> Significance {
    differences.sort_by(f64::total_cmp);
    let last = differences.len() - 1;
    let quantile = |share: f64| differences[(last as f64 * share).round() as usize];
    let no_better = differences.partition_point(|&difference| difference <= 0.0);
    Significance {
        p: (no_better + 1) as f64 / (differences.len() + 1) as f64,
        interval: Interval { low: quantile(alpha / 2.0), high: quantile(1.0 - alpha / 2.0) },
    }
}

/// Holm's adjusted p-values, in the same order.
pub(crate) fn holm(p_values: &[f64]) -> Vec<f64> {
    let mut order: Vec<usize> = (0..p_values.len()).collect();
    order.sort_by(|&a, &b| p_values[a].total_cmp(&p_values[b]));
    let mut adjusted = vec![0.0; p_values.len()];
    let mut highest = 0.0f64;
    for (rank, at) in order.into_iter().enumerate() {
        let tests_left = p_values.len() - rank;
        highest = highest.max(tests_left as f64 * p_values[at]).min(1.0);
        adjusted[at] = highest;
    }
    adjusted
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn worked_examples() {
        // All five signs positive is one of 32 cases; losing only rank 1 adds one more.
        assert_eq!(wilcoxon(&[1.0, 2.0, 3.0, 4.0, 5.0]), 1.0 / 32.0);
        assert_eq!(wilcoxon(&[-1.0, 2.0, 3.0, 4.0, 5.0]), 2.0 / 32.0);
        assert_eq!(wilcoxon(&[0.0; 20]), 1.0);
        assert_eq!(holm(&[0.5, 0.0625, 0.25]), [0.5, 0.1875, 0.5]);
        // Mean 2, variance 2, error √(2 × (½ + 1½)) = 2: t = 1 on one degree of freedom.
        assert!((corrected_t(&[1.0, 3.0], 1.5, 0.05).unwrap().p - 0.25).abs() < 1e-12);
        assert!(corrected_t(&[1.0], 0.5, 0.05).is_none());
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: prop::test_runner::RngSeed::Fixed(1),
            failure_persistence: None,
            ..Default::default()
        })]

        #[test]
        fn opposite_tests_cover_all_cases(steps in prop::collection::vec(-6i8..6, 1..70)) {
            let differences: Vec<f64> = steps.into_iter().map(f64::from).collect();
            let opposites: Vec<f64> = differences.iter().map(|difference| -difference).collect();
            let p = wilcoxon(&differences);
            prop_assert!((0.0..=1.0).contains(&p));
            prop_assert!(p + wilcoxon(&opposites) >= 1.0 - 1e-12);
        }
    }
}
