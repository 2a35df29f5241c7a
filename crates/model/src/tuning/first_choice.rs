//! What is best on most corpora.

use lexcat_features::Family;

use crate::settings::{ClassWeight, TrainSettings};
use crate::svms::plan::Choice;
use crate::task::Task;

pub struct Costs {
    pub relevance: f64,
    pub c: f64,
    pub class_weight: f64,
}

/// Relevance overfits a label with few examples. Between these mean sizes of a label, the first
/// choice moves in tenths from the first costs to the second.
const SMALL_LABELS: (f64, Costs) = (30.0, Costs { relevance: 0.5, c: 0.5, class_weight: 2.0 });
const LARGE_LABELS: (f64, Costs) = (300.0, Costs { relevance: 1.0, c: 0.3, class_weight: 3.0 });
const STEPS: f64 = 10.0;
const RARE_BELOW: usize = 30;

impl Costs {
    fn for_labels_of(mean_size: f64) -> Self {
        let (small_size, small) = SMALL_LABELS;
        let (large_size, large) = LARGE_LABELS;
        let share = libm::log(mean_size / small_size) / libm::log(large_size / small_size);
        let steps = (STEPS * share).round().clamp(0.0, STEPS);
        // In hundredths, so that train prints what can be typed.
        let between =
            |from: f64, to: f64| (100.0 * (from + (to - from) * steps / STEPS)).round() / 100.0;
        Self {
            relevance: between(small.relevance, large.relevance),
            c: between(small.c, large.c),
            class_weight: between(small.class_weight, large.class_weight),
        }
    }

    /// A value that the recipe sets is never changed.
    pub fn choice(&self, terms: &[Family], settings: &TrainSettings) -> Choice {
        let rare_below = if settings.class_weight.set().is_some() { 0 } else { RARE_BELOW };
        Choice {
            terms: terms.to_vec(),
            relevance: settings.relevance.or(self.relevance),
            c: settings.c.or(self.c),
            class_weight: settings.class_weight.or(ClassWeight::Positive(self.class_weight)),
            rare_below: settings.rare_below.or(rare_below),
        }
    }
}

/// As far as the recipe leaves it open.
pub fn first_choice(task: &Task, documents: &[u32], settings: &TrainSettings) -> Choice {
    let counted = task.counts.summary.families.keys().copied().collect();
    let sizes = task.label_sizes(documents);
    let labels = sizes.iter().filter(|&&size| size > 0).count();
    let mean_size = f64::from(sizes.iter().sum::<u32>()) / labels.max(1) as f64;
    Costs::for_labels_of(mean_size).choice(&settings.terms.or(counted), settings)
}
