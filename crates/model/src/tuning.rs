//! Choosing what the recipe leaves open, and calibrating, by validation within the training
//! documents. How much is tried depends on the size of the job alone, never on the machine.

use anyhow::Result;
use lexcat_features::Family;
use lexcat_svm::{LANES, Random};

use crate::calibration::{self, CANDIDATES, Context, Evidence, Examples};
use crate::cutoffs::Calibration;
use crate::fit::{Choice, Plan, fit, group_by};
use crate::linear::Linear;
use crate::logistic::{Example, Logistic};
use crate::splits::inner_splits;
use crate::{ClassWeight, Task, TrainSettings, map_within_budget};

const FOLDS: usize = 5;
/// Work is counted as bytes of text times groups of lanes. With more than this in one fit, the
/// family is left out.
const MOST_WORK: [(Family, f64); 2] = [(Family::Characters, 1e9), (Family::Phrases, 4e10)];
/// The work that calibration may take; one fold always runs.
const CALIBRATION_WORK: f64 = 5e8;
/// Choices are compared on at most this much text, and this many labels.
const SAMPLE_BYTES: f64 = 32e6;
const SAMPLE_LABELS: usize = 96;
/// With fewer held-out true labels, a comparison is noise and the first choice stands.
const FEWEST_TRUTHS: u32 = 200;
/// Another choice must lower the loss by this share and by this much, or it is taken for noise.
const CLEAR_GAIN: (f64, f64) = (0.01, 25.0);
/// The loss of a true label that is not even a candidate.
const UNSEEN_LOSS: f64 = 6.0;

pub struct Tuned {
    pub choice: Choice,
    pub calibration: Option<Calibration>,
}

fn text_bytes(task: &Task, documents: &[u32]) -> f64 {
    documents
        .iter()
        .map(|&document| f64::from(task.counts.catalogue.documents[document as usize].text_bytes))
        .sum()
}

fn work(task: &Task, documents: &[u32], labels: usize) -> f64 {
    text_bytes(task, documents) * labels.div_ceil(LANES) as f64
}

/// What is best on most corpora, as far as the recipe and the size of the job allow.
pub fn first_choice(task: &Task, documents: &[u32], settings: &TrainSettings) -> Choice {
    let labels = task.label_sizes(documents).iter().filter(|&&size| size > 0).count();
    let is_affordable = |family: &Family| {
        MOST_WORK
            .iter()
            .all(|(costly, most)| costly != family || work(task, documents, labels) <= *most)
    };
    Choice {
        terms: settings.terms.or(task
            .counts
            .summary
            .families
            .keys()
            .copied()
            .filter(is_affordable)
            .collect()),
        relevance: settings.relevance.or(0.5),
        c: settings.c.or(0.5),
        class_weight: settings.class_weight.or(ClassWeight::Positive(2.0)),
    }
}

/// Held-out candidates under one choice, and how well they can be calibrated.
struct Trial {
    choice: Choice,
    examples: Vec<Examples>,
    /// How many of the held-out documents carry each label.
    truths: Vec<u32>,
    logistic: Logistic,
    loss: f64,
}

struct Tuner<'a> {
    task: &'a Task<'a>,
    settings: &'a TrainSettings,
}

pub fn tune(task: &Task, documents: &[u32], settings: &TrainSettings) -> Result<Tuned> {
    let first = first_choice(task, documents, settings);
    if !settings.calibrate && !settings.has_choices() {
        return Ok(Tuned { choice: first, calibration: None });
    }
    let tuner = Tuner { task, settings };
    let sizes = task.label_sizes(documents);
    let labels: Vec<u32> =
        (0..).zip(&sizes).filter(|(_, size)| **size > 0).map(|(label, _)| label).collect();
    let (some_documents, some_labels) = (tuner.sample(documents), sample_labels(&labels, &sizes));
    let mut best = None;
    if settings.has_choices() && sizes.iter().sum::<u32>() >= FEWEST_TRUTHS {
        best = Some(tuner.choose(&some_documents, &some_labels, &first)?);
    }
    let choice = best.as_ref().map_or(first, |best| best.choice.clone());
    if !settings.calibrate {
        return Ok(Tuned { choice, calibration: None });
    }
    let trial = match best.filter(|_| some_documents == documents && some_labels == labels) {
        Some(trial) => trial,
        None => tuner.try_out(documents, &labels, std::slice::from_ref(&choice))?.remove(0),
    };
    let labels_each = task.labels_each(documents);
    let calibration =
        Calibration::new(trial.logistic, &trial.examples, &trial.truths, &labels_each, settings);
    Ok(Tuned { choice, calibration: Some(calibration) })
}

/// Labels drawn in proportion to the root of their size: between what micro and macro F1 weigh.
fn sample_labels(labels: &[u32], sizes: &[u32]) -> Vec<u32> {
    let mut random = Random::new(0, 0);
    let mut drawn: Vec<(f64, u32)> = labels
        .iter()
        .map(|&label| (random.share() / f64::from(sizes[label as usize]).sqrt(), label))
        .collect();
    drawn.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut some: Vec<u32> =
        drawn.into_iter().take(SAMPLE_LABELS).map(|(_, label)| label).collect();
    some.sort_unstable();
    some
}

impl Tuner<'_> {
    fn sample(&self, documents: &[u32]) -> Vec<u32> {
        let (share, mut random) =
            (SAMPLE_BYTES / text_bytes(self.task, documents), Random::new(self.settings.seed, 0));
        documents.iter().copied().filter(|_| random.share() < share).collect()
    }

    /// First the relevance scale and the costs, which share passes; then ever fewer families.
    fn choose(&self, documents: &[u32], labels: &[u32], first: &Choice) -> Result<Trial> {
        let settings = self.settings;
        let tried =
            [(0.5, 0.5, 2.0), (0.0, 0.5, 2.0), (1.0, 0.25, 2.0), (0.5, 2.0, 1.0), (0.5, 0.25, 8.0)];
        let vary = |(relevance, c, weight): (f64, f64, f64)| Choice {
            terms: first.terms.clone(),
            relevance: settings.relevance.or(relevance),
            c: settings.c.or(c),
            class_weight: settings.class_weight.or(ClassWeight::Positive(weight)),
        };
        let choices: Vec<Choice> = group_by(tried.map(vary).into_iter(), Choice::clone)
            .into_iter()
            .map(|mut same| same.remove(0))
            .collect();
        let better = |start: Trial, others: Vec<Trial>| {
            let bar = start.loss - (start.loss * CLEAR_GAIN.0).max(CLEAR_GAIN.1);
            others
                .into_iter()
                .filter(|other| other.loss < bar)
                .min_by(|a, b| a.loss.total_cmp(&b.loss))
                .unwrap_or(start)
        };
        let mut trials = self.try_out(documents, labels, &choices)?;
        let best = better(trials.remove(0), trials);
        let (mut terms, mut fewer) = (first.terms.clone(), Vec::new());
        for family in [Family::Characters, Family::Lead, Family::Phrases] {
            if settings.terms.set().is_none() && terms.contains(&family) {
                terms.retain(|&other| other != family);
                fewer.push(Choice { terms: terms.clone(), ..best.choice.clone() });
            }
        }
        Ok(better(best, self.try_out(documents, labels, &fewer)?))
    }

    /// Validates each choice on as many folds as the work allows, the latest documents first.
    fn try_out(&self, documents: &[u32], labels: &[u32], choices: &[Choice]) -> Result<Vec<Trial>> {
        let task = self.task;
        let folds =
            ((CALIBRATION_WORK / work(task, documents, labels.len())) as usize).clamp(1, FOLDS);
        let splits = inner_splits(task, documents, FOLDS, folds);
        let plans: Vec<Plan> =
            choices.iter().map(|choice| Plan { settings: self.settings, choice }).collect();
        let mut by_choice: Vec<Vec<Examples>> = choices.iter().map(|_| Vec::new()).collect();
        for split in
            map_within_budget(&splits, task.bytes(), |split| self.held_out(split, &plans, labels))?
        {
            by_choice.iter_mut().zip(split).for_each(|(all, more)| all.extend(more));
        }
        let truths = task
            .label_sizes(&splits.iter().flat_map(|split| &split.test).copied().collect::<Vec<_>>());
        let trial = |(choice, examples): (&Choice, Vec<Examples>)| {
            let (logistic, loss) = calibration::fit(&examples, task.labels.len());
            let unseen = labels.iter().map(|&label| truths[label as usize] as usize).sum::<usize>()
                - examples.iter().flatten().filter(|example| example.is_true).count();
            Trial {
                choice: choice.clone(),
                examples,
                truths: truths.clone(),
                logistic,
                loss: loss + UNSEEN_LOSS * unseen as f64,
            }
        };
        Ok(choices.iter().zip(by_choice).map(trial).collect())
    }

    /// For each plan, the candidates among `labels` of every document that a split tests.
    fn held_out(
        &self,
        split: &crate::Split,
        plans: &[Plan],
        labels: &[u32],
    ) -> Result<Vec<Vec<Examples>>> {
        let (task, mut by_plan) =
            (self.task, plans.iter().map(|_| Vec::new()).collect::<Vec<Vec<Examples>>>());
        fit(task, &split.train, plans, labels, |space, fitted| {
            let context = Context::new(task, &split.train, &space);
            let linear = |fitted: crate::fit::Fitted| {
                let mut all = vec![crate::linear::Solved::never(); task.labels.len()];
                labels
                    .iter()
                    .zip(fitted.labels)
                    .for_each(|(&label, solved)| all[label as usize] = solved);
                (fitted.plan, Linear::new(space.columns(), &all))
            };
            let linears: Vec<_> = fitted.into_iter().map(linear).collect();
            let rows = space.map_vectors(
                task.counts,
                &split.test,
                Evidence::default,
                |evidence, document, row| {
                    let is_judged = |label: &u32| {
                        labels.binary_search(label).is_ok()
                            && task.undecided(document).all(|other| other != *label)
                    };
                    let of_linear = |(_, linear): &(usize, Linear)| {
                        evidence.gather(linear, row, CANDIDATES);
                        let judged =
                            evidence.candidates(&context, row).into_iter().filter(is_judged);
                        judged
                            .map(|label| Example {
                                inputs: evidence.inputs(&context, label),
                                label,
                                is_true: task.labels_of(document).contains(&label),
                            })
                            .collect()
                    };
                    linears.iter().map(of_linear).collect::<Vec<Examples>>()
                },
            )?;
            rows.into_iter()
                .flat_map(|row| linears.iter().zip(row))
                .for_each(|((plan, _), examples)| by_plan[*plan].push(examples));
            Ok(())
        })?;
        Ok(by_plan)
    }
}
