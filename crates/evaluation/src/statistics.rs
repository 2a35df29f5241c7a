//! Tests on paired differences. All are one-sided: is the difference above zero?

use statrs::distribution::{ContinuousCDF, StudentsT};

pub fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

/// Of a sample; 0 for a single value.
pub fn standard_deviation(values: &[f64]) -> f64 {
    let mean = mean(values);
    (values.iter().map(|value| (value - mean) * (value - mean)).sum::<f64>()
        / (values.len().max(2) - 1) as f64)
        .sqrt()
}

/// Wilcoxon's signed-rank test with SciPy's defaults: zeros are dropped, and the p-value is exact
/// for up to 50 pairs, or up to 13 if there are ties or zeros.
pub fn wilcoxon(differences: &[f64]) -> f64 {
    let mut sorted: Vec<f64> =
        differences.iter().copied().filter(|&difference| difference != 0.0).collect();
    sorted.sort_by(|a, b| a.abs().total_cmp(&b.abs()));
    // Ranks are doubled, so that the mean rank of a tie is whole.
    let (mut ranks, mut positive) = (Vec::new(), 0);
    for tie in sorted.chunk_by(|a, b| a.abs() == b.abs()) {
        let rank = 2 * ranks.len() + tie.len() + 1;
        ranks.extend(tie.iter().map(|_| rank));
        positive += rank * tie.iter().filter(|&&difference| difference > 0.0).count();
    }
    let is_plain = ranks.len() == differences.len() && ranks.is_sorted_by(|a, b| a < b);
    let total: usize = ranks.iter().sum();
    if ranks.is_empty() || differences.len() <= if is_plain { 50 } else { 13 } {
        let mut chances = vec![0.0; total + 1];
        chances[0] = 1.0;
        for rank in ranks {
            for sum in (0..=total).rev() {
                chances[sum] = (chances[sum]
                    + sum.checked_sub(rank).map_or(0.0, |before| chances[before]))
                    / 2.0;
            }
        }
        return chances[positive..].iter().sum();
    }
    let variance = ranks.iter().map(|&rank| (rank * rank) as f64).sum::<f64>() / 4.0;
    libm::erfc((positive as f64 - total as f64 / 2.0) / (2.0 * variance).sqrt()) / 2.0
}

/// A one-sided p-value, and a two-sided interval for the difference.
#[derive(Clone, Copy, Debug)]
pub struct Verdict {
    pub p: f64,
    pub interval: [f64; 2],
}

/// The corrected resampled t-test (Nadeau and Bengio, 2003). Splits share training documents, so
/// the variance grows by `test_ratio`, test over training documents. Needs two differences.
pub fn corrected_t(differences: &[f64], test_ratio: f64, alpha: f64) -> Option<Verdict> {
    let count = differences.len() as f64;
    let student = StudentsT::new(0.0, 1.0, count - 1.0).ok()?;
    let (mean, error) =
        (mean(differences), standard_deviation(differences) * (1.0 / count + test_ratio).sqrt());
    let margin = error * student.inverse_cdf(1.0 - alpha / 2.0);
    let p = if error > 0.0 { student.sf(mean / error) } else { f64::from(mean <= 0.0) };
    Some(Verdict { p, interval: [mean - margin, mean + margin] })
}

/// From the differences in resampled test sets.
pub fn bootstrap(mut differences: Vec<f64>, alpha: f64) -> Verdict {
    differences.sort_by(f64::total_cmp);
    let at = |share: f64| differences[((differences.len() - 1) as f64 * share).round() as usize];
    let no_better = differences.partition_point(|&difference| difference <= 0.0);
    Verdict {
        p: (no_better + 1) as f64 / (differences.len() + 1) as f64,
        interval: [at(alpha / 2.0), at(1.0 - alpha / 2.0)],
    }
}

/// Holm's adjusted p-values, in the same order.
pub fn holm(p_values: &[f64]) -> Vec<f64> {
    let mut order: Vec<usize> = (0..p_values.len()).collect();
    order.sort_by(|&a, &b| p_values[a].total_cmp(&p_values[b]));
    let (mut adjusted, mut highest) = (vec![0.0; p_values.len()], 0.0f64);
    for (rank, at) in order.into_iter().enumerate() {
        highest = highest.max((p_values.len() - rank) as f64 * p_values[at]).min(1.0);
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
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn opposite_tests_cover_all_cases(differences in prop::collection::vec(-6i8..6, 1..70)) {
            let [up, down] = [1.0, -1.0].map(|sign| wilcoxon(&differences.iter().map(|&d| sign * f64::from(d)).collect::<Vec<_>>()));
            prop_assert!((0.0..=1.0).contains(&up) && up + down >= 1.0 - 1e-12);
        }
    }
}
