//! Looking for a better choice than the first.

use lexcat_features::Family;
use lexcat_svm::Random;

use super::trial::{Trial, TrialGround};
use super::work::{affordable_families, text_bytes};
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

/// The first is best on most corpora.
const TRIED: [Costs; 5] = [
    Costs { relevance: 0.5, c: 0.5, class_weight: 2.0 },
    Costs { relevance: 0.0, c: 0.5, class_weight: 2.0 },
    Costs { relevance: 1.0, c: 0.25, class_weight: 2.0 },
    Costs { relevance: 0.5, c: 2.0, class_weight: 1.0 },
    Costs { relevance: 0.5, c: 0.25, class_weight: 8.0 },
];

impl Costs {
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

/// What is best on most corpora, as far as the recipe and the size of the job allow.
pub fn first_choice(task: &Task, documents: &[u32], settings: &TrainSettings) -> Choice {
    TRIED[0].choice(&settings.terms.or(affordable_families(task, documents)), settings)
}

/// Few enough of the documents and labels to compare choices on.
pub fn sample_of<'a>(whole: &TrialGround<'a>) -> TrialGround<'a> {
    let share = SAMPLE_BYTES / text_bytes(whole.task, &whole.documents);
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
    let choices = distinct(&TRIED.map(|costs| costs.choice(&first.terms, settings)));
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
