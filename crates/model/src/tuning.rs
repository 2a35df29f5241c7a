//! Choosing what the recipe leaves open, and calibrating, by validation within the training
//! documents. How much is tried depends on the size of the job alone, never on the machine.

use anyhow::Result;
use lexcat_features::{Auto, Family};
use lexcat_svm::Random;

use crate::calibration::{self, CANDIDATES, Context, Evidence, Examples};
use crate::cutoffs::Calibration;
use crate::fit::{Choice, Plan, fit};
use crate::linear::Linear;
use crate::logistic::Example;
use crate::names::{NameTerms, Names};
use crate::splits::inner_splits;
use crate::{ClassWeight, Split, Task, TrainSettings, map_within_budget};

const FOLDS: usize = 5;

pub struct Tuned {
    pub choice: Choice,
    pub calibration: Option<(NameTerms, Calibration)>,
}

pub fn first_choice(task: &Task, settings: &TrainSettings) -> Choice {
    Choice {
        terms: settings.terms.or(task.counts.summary.families.keys().copied().collect()),
        relevance: settings.relevance.or(true),
        c: settings.c.or(1.0),
        class_weight: settings.class_weight.or(ClassWeight::Positive(2.0)),
    }
}

pub fn tune(task: &Task, documents: &[u32], settings: &TrainSettings) -> Result<Tuned> {
    let choice = first_choice(task, settings);
    if !settings.calibrate {
        return Ok(Tuned { choice, calibration: None });
    }
    let names = NameTerms::new(task)?;
    let labels: Vec<u32> = (0..task.labels.len() as u32).collect();
    let folds = crate::knob("FOLDS", FOLDS as f32) as usize;
    let splits = inner_splits(task, documents, folds, crate::knob("USED", folds as f32) as usize);
    let examples = held_out(task, &splits, settings, std::slice::from_ref(&choice), &labels, &names)?.remove(0);
    let tested: Vec<u32> = splits.iter().flat_map(|split| &split.test).copied().collect();
    let sizes = || documents.iter().map(|&document| task.labels_of(document).len());
    let labels_each = (sizes().min().unwrap_or(0), sizes().max().unwrap_or(0));
    let logistic = calibration::fit(&examples, labels.len());
    if crate::knob("TIMES", 0.0) > 0.0 { eprintln!("{:.2?}", logistic.coefficients); }
    let calibration = Calibration::new(logistic, &examples, &task.label_sizes(&tested), labels_each, settings);
    let _ = (Auto::<u8>::Auto, Family::Words, Random::new(0, 0));
    Ok(Tuned { choice, calibration: Some((names, calibration)) })
}

/// For each choice, the candidates among `labels` of every document that the splits test.
fn held_out(task: &Task, splits: &[Split], settings: &TrainSettings, choices: &[Choice], labels: &[u32], names: &NameTerms) -> Result<Vec<Vec<Examples>>> {
    let plans: Vec<Plan> = choices.iter().map(|choice| Plan { settings, choice }).collect();
    let of_split = |split: &Split| {
        let mut by_choice: Vec<Vec<Examples>> = choices.iter().map(|_| Vec::new()).collect();
        fit(task, &split.train, &plans, labels, |space, fitted| {
            let context = Context { names: Names::new(names, &space), sizes: task.label_sizes(&split.train) };
            let linears: Vec<_> = fitted.into_iter().map(|fitted| (fitted.plan, Linear::new(space.columns(), &fitted.labels))).collect();
            let rows = space.map_vectors(task.counts, &split.test, Evidence::default, |evidence, document, row| {
                let of_linear = |(_, linear): &(usize, Linear)| {
                    evidence.gather(linear, row, CANDIDATES);
                    let decided = evidence.candidates(&context, row).into_iter().filter(|&label| task.undecided(document).all(|other| other != label));
                    let example = |label| Example { inputs: evidence.inputs(&context, label), label, is_true: task.labels_of(document).contains(&label) };
                    decided.map(example).collect::<Examples>()
                };
                linears.iter().map(of_linear).collect::<Vec<_>>()
            })?;
            rows.into_iter().flat_map(|row| linears.iter().zip(row)).for_each(|((plan, _), examples)| by_choice[*plan].push(examples));
            Ok(())
        })?;
        Ok(by_choice)
    };
    let mut by_choice: Vec<Vec<Examples>> = choices.iter().map(|_| Vec::new()).collect();
    for split in map_within_budget(splits, task.bytes(), of_split)? {
        by_choice.iter_mut().zip(split).for_each(|(all, more)| all.extend(more));
    }
    Ok(by_choice)
}
