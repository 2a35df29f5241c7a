//! Which run is the best, and which others cannot be told from it.

use crate::compare::compare;
use crate::error::Result;
use crate::measure::Measure;
use crate::run::Run;

/// Whether a run is not significantly worse than the best.
#[derive(Clone, Copy)]
pub struct AmongBest {
    pub uncorrected: bool,
    pub after_holm: bool,
}

/// The first of the best. `runs` may not be empty.
pub fn best<'a>(runs: &[&'a Run], measure: Measure) -> &'a Run {
    runs[place_of_best(runs, measure)]
}

fn place_of_best(runs: &[&Run], measure: Measure) -> usize {
    let merits: Vec<f64> =
        runs.iter().map(|run| measure.direction() * run.measure(measure)).collect();
    let mut best = 0;
    for (at, &merit) in merits.iter().enumerate() {
        if merit > merits[best] {
            best = at;
        }
    }
    best
}

/// For each of `runs`.
pub fn among_best(runs: &[&Run], measure: Measure) -> Result<Vec<AmongBest>> {
    let alpha = runs[0].settings.alpha;
    let place = place_of_best(runs, measure);
    let mut others = runs.to_vec();
    let best = others.remove(place);

    let mut verdicts = Vec::new();
    for test in compare(others.into_iter().map(|other| (best, other)), measure)? {
        verdicts
            .push(AmongBest { uncorrected: test.p() >= alpha, after_holm: test.holm_p >= alpha });
    }
    verdicts.insert(place, AmongBest { uncorrected: true, after_holm: true });
    Ok(verdicts)
}
