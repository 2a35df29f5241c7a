//! The first choice, and the search for a better one.

use lexcat_features::Family;
use lexcat_svm::Random;

use super::trial::{Trial, TrialGround};
use crate::error::Result;
use crate::grouping::distinct;
use crate::settings::{ClassWeight, TrainSettings};
use crate::svms::plan::Choice;
use crate::task::Task;

/// Choices are compared on at most this much text, and this many labels.
const SAMPLE_BYTES: f64 = 32e6;
const SAMPLE_LABELS: usize = 96;
/// Another choice must lower the loss by this share and by this much, or it is taken for noise.
const CLEAR_SHARE: f64 = 0.01;
const CLEAR_GAIN: f64 = 25.0;
/// Families are left out one after another, in this order.
const DISPENSABLE: [Family; 3] = [Family::Characters, Family::Lead, Family::Phrases];

struct Costs {
    relevance: f64,
    c: f64,
    class_weight: f64,
}

/// Relevance overfits a label with few examples. Between these mean sizes of a label, the first
/// choice moves in tenths from the first costs to the second.
const SMALL_LABELS: (f64, Costs) = (30.0, Costs { relevance: 0.5, c: 0.5, class_weight: 2.0 });
const LARGE_LABELS: (f64, Costs) = (300.0, Costs { relevance: 1.0, c: 0.3, class_weight: 3.0 });
const STEPS: f64 = 10.0;

/// What a search compares with the first choice.
const TRIED: [Costs; 5] = [
    Costs { relevance: 0.5, c: 0.5, class_weight: 2.0 },
    Costs { relevance: 0.0, c: 0.5, class_weight: 2.0 },
    Costs { relevance: 1.0, c: 0.25, class_weight: 2.0 },
    Costs { relevance: 0.5, c: 2.0, class_weight: 1.0 },
    Costs { relevance: 0.5, c: 0.25, class_weight: 8.0 },
];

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
    fn choice(&self, terms: &[Family], settings: &TrainSettings) -> Choice {
        Choice {
            terms: terms.to_vec(),
            relevance: settings.relevance.or(self.relevance),
            c: settings.c.or(self.c),
            class_weight: settings.class_weight.or(ClassWeight::Positive(self.class_weight)),
        }
    }
}

/// What is best on most corpora, as far as the recipe leaves it open.
pub fn first_choice(task: &Task, documents: &[u32], settings: &TrainSettings) -> Choice {
    let counted = task.counts.summary.families.keys().copied().collect();
    let sizes = task.label_sizes(documents);
    let labels = sizes.iter().filter(|&&size| size > 0).count();
    let mean_size = f64::from(sizes.iter().sum::<u32>()) / labels.max(1) as f64;
    Costs::for_labels_of(mean_size).choice(&settings.terms.or(counted), settings)
}

/// Few enough of the documents and labels to compare choices on.
pub fn sample_of<'a>(whole: &TrialGround<'a>) -> TrialGround<'a> {
    let bytes_of = |&document: &u32| f64::from(whole.task.document(document).text_bytes);
    let share = SAMPLE_BYTES / whole.documents.iter().map(bytes_of).sum::<f64>();
    let mut random = Random::new(whole.settings.seed, 0);
    let mut documents = Vec::new();
    for &document in &whole.documents {
        let draw = random.share();
        if draw < share {
            documents.push(document);
        }
    }
    let labels = sample_labels(&whole.labels, &whole.task.label_sizes(&whole.documents));
    TrialGround { documents, labels, ..*whole }
}

/// Labels drawn in proportion to the root of their size: between what micro and macro F1 weigh.
fn sample_labels(labels: &[u32], sizes: &[u32]) -> Vec<u32> {
    let mut random = Random::new(0, 0);
    let mut draws = Vec::new();
    for &label in labels {
        draws.push((random.share() / f64::from(sizes[label as usize]).sqrt(), label));
    }
    draws.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut drawn: Vec<u32> =
        draws.into_iter().take(SAMPLE_LABELS).map(|(_, label)| label).collect();
    drawn.sort_unstable();
    drawn
}

/// First the relevance scale and the costs, which share passes; then ever fewer families.
pub fn search(ground: &TrialGround, first: &Choice) -> Result<Trial> {
    let settings = ground.settings;
    let mut choices = vec![first.clone()];
    choices.extend(TRIED.map(|costs| costs.choice(&first.terms, settings)));
    let choices = distinct(&choices);
    let mut trials = ground.try_out(&choices)?;
    let best = clearly_best(trials.remove(0), trials);

    let mut terms = first.terms.clone();
    let mut with_fewer = Vec::new();
    for family in DISPENSABLE {
        if settings.terms.set().is_none() && terms.contains(&family) {
            terms.retain(|&other| other != family);
            with_fewer.push(Choice { terms: terms.clone(), ..best.choice.clone() });
        }
    }
    Ok(clearly_best(best, ground.try_out(&with_fewer)?))
}

fn clearly_best(standing: Trial, challengers: Vec<Trial>) -> Trial {
    let bar = standing.loss - (standing.loss * CLEAR_SHARE).max(CLEAR_GAIN);
    let better = challengers.into_iter().filter(|challenger| challenger.loss < bar);
    better.min_by(|a, b| a.loss.total_cmp(&b.loss)).unwrap_or(standing)
}
