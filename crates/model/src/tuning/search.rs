//! Searching for a better choice than the first.

use lexcat_features::Family;
use lexcat_svm::Random;

use super::first_choice::{Costs, first_choice};
use crate::calibration::ground::CalibrationGround;
use crate::error::Result;
use crate::grouping::distinct;
use crate::learning::TrainAndDev;
use crate::settings::TrainSettings;
use crate::svms::fit::TrainingSet;
use crate::svms::plan::{Choice, Plan};
use crate::task::Task;

/// With fewer true labels in all, a comparison is noise and the first choice stands.
const FEWEST_TRUE_LABELS: u32 = 200;
/// Choices are compared on at most this much text, and this many labels.
const SAMPLE_BYTES: f64 = 32e6;
const SAMPLE_LABELS: usize = 96;
/// Another choice must lower the loss by this share and by this much, or it is taken for noise.
const CLEAR_SHARE: f64 = 0.01;
const CLEAR_GAIN: f64 = 25.0;
/// Families are left out one after another, in this order.
const DISPENSABLE: [Family; 3] = [Family::Characters, Family::Lead, Family::Phrases];

/// What a search compares with the first choice.
const TRIED: [Costs; 5] = [
    Costs { relevance: 0.5, c: 0.5, class_weight: 2.0 },
    Costs { relevance: 0.0, c: 0.5, class_weight: 2.0 },
    Costs { relevance: 1.0, c: 0.25, class_weight: 2.0 },
    Costs { relevance: 0.5, c: 2.0, class_weight: 1.0 },
    Costs { relevance: 0.5, c: 0.25, class_weight: 8.0 },
];

/// A value for all that a recipe leaves open, from these documents alone.
pub fn choose(task: &Task, sides: TrainAndDev, settings: &TrainSettings) -> Result<Choice> {
    let TrainAndDev { train: documents, dev } = sides;
    let first = first_choice(task, documents, settings);
    if !settings.searches() {
        return Ok(first);
    }
    let sizes = task.label_sizes(documents);
    if sizes.iter().sum::<u32>() < FEWEST_TRUE_LABELS {
        return Ok(first);
    }
    let documents = sample_documents(task, documents, settings.seed);
    Search { task, settings, documents, dev, labels: sample_labels(&sizes) }.run(first)
}

fn sample_documents(task: &Task, documents: &[u32], seed: u64) -> Vec<u32> {
    let bytes_of = |&document: &u32| f64::from(task.document(document).text_bytes);
    let share = SAMPLE_BYTES / documents.iter().map(bytes_of).sum::<f64>();
    let mut random = Random::new(seed, 0);
    let mut sample = Vec::new();
    for &document in documents {
        let draw = random.share();
        if draw < share || sample.is_empty() {
            sample.push(document);
        }
    }
    sample
}

/// Labels drawn in proportion to the root of their size: between what micro and macro F1 weigh.
fn sample_labels(sizes: &[u32]) -> Vec<u32> {
    let mut random = Random::new(0, 0);
    let mut draws = Vec::new();
    for (label, &size) in (0..).zip(sizes).filter(|(_, size)| **size > 0) {
        draws.push((random.share() / f64::from(size).sqrt(), label));
    }
    draws.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut drawn: Vec<u32> =
        draws.into_iter().take(SAMPLE_LABELS).map(|(_, label)| label).collect();
    drawn.sort_unstable();
    drawn
}

/// Few enough of the documents and labels to compare choices on.
struct Search<'a> {
    task: &'a Task<'a>,
    settings: &'a TrainSettings,
    documents: Vec<u32>,
    dev: &'a [u32],
    /// Sorted.
    labels: Vec<u32>,
}

struct Trial {
    choice: Choice,
    loss: f64,
}

impl Search<'_> {
    /// First the relevance scale and the costs, which share passes; then ever fewer families.
    fn run(&self, first: Choice) -> Result<Choice> {
        let settings = self.settings;
        let mut terms = first.terms.clone();
        let mut choices = vec![first];
        choices.extend(TRIED.map(|costs| costs.choice(&terms, settings)));
        let mut trials = self.try_out(distinct(&choices))?;
        let best = clearly_best(trials.remove(0), trials);

        let mut with_fewer = Vec::new();
        for family in DISPENSABLE {
            if settings.terms.set().is_none() && terms.contains(&family) {
                terms.retain(|&other| other != family);
                let choice = Choice { terms: terms.clone(), ..best.choice.clone() };
                with_fewer.extend(self.try_out(vec![choice])?);
            }
        }
        Ok(clearly_best(best, with_fewer).choice)
    }

    /// Validates choices with the same terms on the held-out documents.
    fn try_out(&self, choices: Vec<Choice>) -> Result<Vec<Trial>> {
        let plans: Vec<Plan> =
            choices.iter().map(|choice| Plan { settings: self.settings, choice }).collect();
        let set = TrainingSet::new(self.task, &self.documents, plans[0])?;
        let ground = CalibrationGround::new(&set, self.dev)?;
        let fitted = set.fit(&plans, &self.labels, &ground.folds)?;
        let mut trials = Vec::new();
        for (choice, weights) in choices.into_iter().zip(fitted) {
            let loss = ground.loss(&weights.fold_scores, &self.labels, self.settings)?;
            trials.push(Trial { choice, loss });
        }
        Ok(trials)
    }
}

fn clearly_best(standing: Trial, challengers: Vec<Trial>) -> Trial {
    let bar = standing.loss - (standing.loss * CLEAR_SHARE).max(CLEAR_GAIN);
    let better = challengers.into_iter().filter(|challenger| challenger.loss < bar);
    better.min_by(|a, b| a.loss.total_cmp(&b.loss)).unwrap_or(standing)
}
