//! Is one run better than another on the same splits?

use foldhash::HashMap;
use serde::Serialize;

use crate::comparable::check_comparable;
use crate::error::Result;
use crate::measure::Measure;
use crate::run::Run;
use crate::statistics::{self, Interval};

/// The p-values are one-sided, for `run` being the better.
#[derive(Debug, Serialize)]
pub struct Comparison {
    pub run: String,
    pub against: String,
    pub measure: Measure,
    pub mean_difference: f64,
    pub interval: Interval,
    pub wilcoxon_p: f64,
    /// For runs with several test sets.
    pub corrected_t_p: Option<f64>,
    /// For runs with one test set.
    pub bootstrap_p: Option<f64>,
    /// Whichever of those two there is, adjusted for all comparisons made together.
    pub holm_p: f64,
    pub verdict: ComparisonVerdict,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(into = "&str")]
pub enum ComparisonVerdict {
    /// By the test, after Holm's correction.
    Better,
    /// The whole interval lies on that side.
    Worse,
    NoEffectShown,
}

impl From<ComparisonVerdict> for &'static str {
    fn from(verdict: ComparisonVerdict) -> Self {
        match verdict {
            ComparisonVerdict::Better => "better",
            ComparisonVerdict::Worse => "worse",
            ComparisonVerdict::NoEffectShown => "no effect shown",
        }
    }
}

impl Comparison {
    /// Before Holm's correction.
    pub fn p(&self) -> f64 {
        self.corrected_t_p.or(self.bootstrap_p).unwrap_or(1.0)
    }

    fn judge(&self, alpha: f64) -> ComparisonVerdict {
        if self.holm_p < alpha {
            ComparisonVerdict::Better
        } else if self.interval.times(self.measure.direction()).high < 0.0 {
            ComparisonVerdict::Worse
        } else {
            ComparisonVerdict::NoEffectShown
        }
    }
}

/// Compares each pair of a run and the one that it is set against.
pub fn compare<'a>(
    pairs: impl IntoIterator<Item = (&'a Run, &'a Run)>,
    measure: Measure,
) -> Result<Vec<Comparison>> {
    let mut comparisons = Vec::new();
    let mut alpha = 0.0;
    for (run, against) in pairs {
        alpha = run.settings.alpha;
        comparisons.push(compare_pair(run, against, measure)?);
    }
    let p_values: Vec<f64> = comparisons.iter().map(Comparison::p).collect();
    for (comparison, adjusted) in comparisons.iter_mut().zip(statistics::holm(&p_values)) {
        comparison.holm_p = adjusted;
        comparison.verdict = comparison.judge(alpha);
    }
    Ok(comparisons)
}

fn compare_pair(run: &Run, against: &Run, measure: Measure) -> Result<Comparison> {
    check_comparable(against, run, measure)?;
    let alpha = run.settings.alpha;
    // A gain is a difference with the sign that makes more better.
    let direction = measure.direction();
    let paired = run.by_split(measure).into_iter().zip(against.by_split(measure));
    let gains = by_different_split(run, paired.map(|(new, old)| direction * (new - old)));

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
        verdict: ComparisonVerdict::NoEffectShown,
    })
}

/// Repeats of the very same split are no further evidence, so they count as their mean.
fn by_different_split(run: &Run, gains: impl Iterator<Item = f64>) -> Vec<f64> {
    let mut places = HashMap::default();
    let mut alike: Vec<Vec<f64>> = Vec::new();
    for (split, gain) in run.splits.iter().zip(gains) {
        let place = *places.entry(&split.split_digest).or_insert(alike.len());
        alike.resize_with(alike.len().max(place + 1), Vec::new);
        alike[place].push(gain);
    }
    alike.iter().map(|gains| statistics::mean(gains)).collect()
}

fn resampled_gains(run: &Run, against: &Run, measure: Measure) -> Vec<f64> {
    let paired = run.resampled().scores(measure).zip(against.resampled().scores(measure));
    paired.map(|(new, old)| measure.direction() * (new - old)).collect()
}
