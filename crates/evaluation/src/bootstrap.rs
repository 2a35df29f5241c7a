//! A run's measures on its one test set, drawn anew with replacement.

use lexcat_svm::Random;
use rayon::prelude::*;

use crate::measure::Measure;
use crate::settings::EvaluateSettings;
use crate::tally::decisions::DecisionTally;
use crate::tally::split::Tally;

/// By sample. Runs with the same settings draw the same documents, so their samples are paired.
#[derive(Clone)]
pub(crate) struct Resampled(Vec<[f64; Measure::ALL.len()]>);

impl Resampled {
    /// `repeats` all test the same documents. A sample's measure is their mean.
    pub fn of(repeats: &[Tally], settings: &EvaluateSettings) -> Self {
        let measures = |sample: usize| {
            let mut means = [0.0; Measure::ALL.len()];
            for split in repeats {
                let drawn = resample(split, Random::new(settings.seed, sample as u64));
                for (mean, measure) in means.iter_mut().zip(Measure::ALL) {
                    let score = measure.of(&drawn, &split.training_sizes, settings.labels);
                    *mean += score / repeats.len() as f64;
                }
            }
            means
        };
        Self((0..settings.bootstrap_samples).into_par_iter().map(measures).collect())
    }

    pub fn scores(&self, measure: Measure) -> impl Iterator<Item = f64> {
        self.0.iter().map(move |sample| sample[measure as usize])
    }
}

fn resample(split: &Tally, mut random: Random) -> DecisionTally {
    let mut drawn = DecisionTally::new(split.decisions.labels.len());
    for _ in 0..split.documents.len() {
        let document = &split.documents[random.below(split.documents.len())];
        drawn.count(&document.true_labels, &document.predicted);
    }
    drawn
}
