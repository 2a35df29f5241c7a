//! Is one run better than another on the same splits?

use lexcat_svm::Random;
use rayon::prelude::*;
use serde::Serialize;

use crate::comparable::check_comparable;
use crate::error::Result;
use crate::measure::Measure;
use crate::run::Run;
use crate::statistics::{self, Interval};
use crate::tally::decisions::DecisionTally;
use crate::tally::split::Tally;

/// The p-values are one-sided, for `run` being the better.
#[derive(Debug, Serialize)]
pub struct Comparison {
    pub run: String,
    pub against: String,
    pub measure: Measure,
    pub mean_difference: f64,
    pub interval: Interval,
    pub wilcoxon_p: f64,
    /// For runs of several splits.
    pub corrected_t_p: Option<f64>,
    /// For runs of one split.
    pub bootstrap_p: Option<f64>,
    /// Whichever of those two there is, adjusted for all comparisons made together.
    pub holm_p: f64,
}

impl Comparison {
    /// Before Holm's correction.
    pub fn p(&self) -> f64 {
        self.corrected_t_p.or(self.bootstrap_p).unwrap_or(1.0)
    }

    /// Whether the whole interval lies on the side of `run` being the worse.
    pub(crate) fn is_worse(&self) -> bool {
        self.interval.times(self.measure.direction()).high < 0.0
    }
}

/// Compares each pair of a run and the one that it is set against.
pub fn compare<'a>(
    pairs: impl IntoIterator<Item = (&'a Run, &'a Run)>,
    measure: Measure,
) -> Result<Vec<Comparison>> {
    let mut comparisons = Vec::new();
    for (run, against) in pairs {
        comparisons.push(compare_pair(run, against, measure)?);
    }
    let p_values: Vec<f64> = comparisons.iter().map(Comparison::p).collect();
    for (comparison, adjusted) in comparisons.iter_mut().zip(statistics::holm(&p_values)) {
        comparison.holm_p = adjusted;
    }
    Ok(comparisons)
}

fn compare_pair(run: &Run, against: &Run, measure: Measure) -> Result<Comparison> {
    check_comparable(against, run, measure)?;
    let alpha = run.settings.alpha;
    // A gain is a difference with the sign that makes more better.
    let direction = measure.direction();
    let paired = run.by_split(measure).into_iter().zip(against.by_split(measure));
    let gains: Vec<f64> = paired.map(|(new, old)| direction * (new - old)).collect();

    let test_documents = run.mean_of(|split| split.decisions.documents as f64);
    let training_documents = run.mean_of(|split| split.training_documents as f64);
    let t_test = statistics::corrected_t(&gains, test_documents / training_documents, alpha);
    let test = match t_test {
        Some(test) => test,
        None => statistics::bootstrap(resampled_gains(run, against, measure), alpha),
    };
    Ok(Comparison {
        run: run.name.clone(),
        against: against.name.clone(),
        measure,
        mean_difference: direction * statistics::mean(&gains),
        interval: test.interval.times(direction),
        wilcoxon_p: statistics::wilcoxon(&gains),
        corrected_t_p: t_test.is_some().then_some(test.p),
        bootstrap_p: t_test.is_none().then_some(test.p),
        holm_p: test.p,
    })
}

/// Draws the one test set anew with replacement, the same documents for both runs.
fn resampled_gains(run: &Run, against: &Run, measure: Measure) -> Vec<f64> {
    let settings = &run.settings;
    let score = |split: &Tally, sample: usize| {
        let drawn = resample(split, Random::new(settings.seed, sample as u64));
        measure.of(&drawn, &split.training_sizes, settings.labels)
    };
    let gain = |sample| {
        let new = score(&run.splits[0], sample);
        let old = score(&against.splits[0], sample);
        measure.direction() * (new - old)
    };
    (0..settings.bootstrap_samples).into_par_iter().map(gain).collect()
}

fn resample(split: &Tally, mut random: Random) -> DecisionTally {
    let mut drawn = DecisionTally::new(split.decisions.labels.len());
    for _ in 0..split.documents.len() {
        let document = &split.documents[random.below(split.documents.len())];
        drawn.count(&document.true_labels, &document.predicted);
    }
    drawn
}
