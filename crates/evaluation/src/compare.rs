//! Is one run better than another on the same splits?

use anyhow::Result;
use lexcat_svm::Random;
use rayon::prelude::*;
use serde::Serialize;

use crate::statistics::{self, Verdict};
use crate::{Counts, Measure, Run, Tally, check_comparable};

/// The p-values are one-sided, for `run` being the better.
#[derive(Debug, Serialize)]
pub struct Comparison {
    pub run: String,
    pub against: String,
    pub measure: Measure,
    pub mean_difference: f64,
    pub interval: [f64; 2],
    pub wilcoxon_p: f64,
    /// Of several splits.
    pub corrected_t_p: Option<f64>,
    /// Of one.
    pub bootstrap_p: Option<f64>,
    /// Whichever of those two there is, adjusted for all comparisons made together.
    pub holm_p: f64,
}

impl Comparison {
    pub fn p(&self) -> f64 {
        self.corrected_t_p.or(self.bootstrap_p).unwrap_or(1.0)
    }
}

/// Compares each pair of a run and the one that it is set against.
pub fn compare<'a>(
    pairs: impl Iterator<Item = (&'a Run, &'a Run)>,
    measure: Measure,
) -> Result<Vec<Comparison>> {
    let mut comparisons =
        pairs.map(|(run, against)| pair(run, against, measure)).collect::<Result<Vec<_>>>()?;
    let adjusted = statistics::holm(&comparisons.iter().map(Comparison::p).collect::<Vec<_>>());
    comparisons.iter_mut().zip(adjusted).for_each(|(comparison, p)| comparison.holm_p = p);
    Ok(comparisons)
}

fn pair(run: &Run, against: &Run, measure: Measure) -> Result<Comparison> {
    check_comparable(against, run, measure)?;
    let (direction, alpha) = (measure.direction(), run.settings.alpha);
    let gains: Vec<f64> = run
        .by_split(measure)
        .iter()
        .zip(against.by_split(measure))
        .map(|(new, old)| direction * (new - old))
        .collect();
    let test_ratio = run.mean_of(|split| split.documents as f64)
        / run.mean_of(|split| split.training_documents as f64);
    let t_test = statistics::corrected_t(&gains, test_ratio, alpha);
    let Verdict { p, interval: [low, high] } = t_test
        .unwrap_or_else(|| statistics::bootstrap(resampled_gains(run, against, measure), alpha));
    Ok(Comparison {
        run: run.name.clone(),
        against: against.name.clone(),
        measure,
        mean_difference: direction * statistics::mean(&gains),
        interval: if direction > 0.0 { [low, high] } else { [-high, -low] },
        wilcoxon_p: statistics::wilcoxon(&gains),
        corrected_t_p: t_test.map(|_| p),
        bootstrap_p: t_test.is_none().then_some(p),
        holm_p: p,
    })
}

/// Draws the one test set anew with replacement, the same documents for both runs.
fn resampled_gains(run: &Run, against: &Run, measure: Measure) -> Vec<f64> {
    let gain = |sample: usize| {
        let [new, old] = [run, against].map(|side| {
            let (split, mut random) =
                (&side.splits[0], Random::new(run.settings.seed, sample as u64));
            let mut tally = Tally {
                labels: vec![Counts::default(); split.labels.len()],
                training_sizes: split.training_sizes.clone(),
                ..Tally::default()
            };
            for _ in &split.outcomes {
                let outcome = &split.outcomes[random.below(split.outcomes.len())];
                tally.count(&outcome.truth, &outcome.given);
            }
            tally.measure(measure, run.settings.labels)
        });
        measure.direction() * (new - old)
    };
    (0..run.settings.bootstrap_samples).into_par_iter().map(gain).collect()
}
