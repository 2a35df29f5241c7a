//! Fitting classifiers on some of a task's documents. Training, validation and tuning all do it here.

use anyhow::Result;
use lexcat_features::{Family, Selection, Space, SpaceSettings, Weighting};
use lexcat_svm::{Matrix, Options};
use serde::{Deserialize, Serialize};

use crate::lanes::{Variant, solve_all};
use crate::linear::Solved;
use crate::{ClassWeight, Task, TrainSettings};

/// Below this a weight is what rounding left of an update that was undone.
pub const RESIDUE: f64 = 1e-7;
/// With more labels than this, small weights are dropped unasked, or the model would not fit.
pub const MANY_LABELS: usize = 256;
const PRUNED_BELOW: f64 = 0.03;
/// The duality gap to stop at. Calibration and pruning both swamp what a closer solution would add.
const TOLERANCE: f64 = 0.001;
const CALIBRATED_TOLERANCE: f64 = 0.05;
const PRUNED_TOLERANCE: f64 = 0.2;

/// A value for each setting that may be `"auto"`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Choice {
    pub terms: Vec<Family>,
    pub relevance: f64,
    pub c: f64,
    pub class_weight: ClassWeight,
}

impl std::fmt::Display for Choice {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let terms: Vec<_> = self.terms.iter().map(|family| family.name()).collect();
        write!(
            f,
            "terms = {}, relevance = {}, c = {}, class_weight = {}",
            terms.join(" + "),
            self.relevance,
            self.c,
            serde_json::json!(self.class_weight)
        )
    }
}

/// Settings with nothing left to choose.
#[derive(Clone, Copy)]
pub struct Plan<'a> {
    pub settings: &'a TrainSettings,
    pub choice: &'a Choice,
}

/// The labels of one plan, solved.
pub struct Fitted {
    /// The plan's place in the list.
    pub plan: usize,
    pub labels: Vec<Solved>,
    /// How many columns each label could use.
    pub features: usize,
}

impl Plan<'_> {
    fn threshold(&self, task: &Task, documents: &[u32]) -> u64 {
        match self.settings.threshold_per_words {
            0 => self.settings.threshold,
            words => (self.settings.threshold as f64 * task.counts.words_in(documents) as f64
                / words as f64)
                .round() as u64,
        }
    }

    pub fn space_settings(&self, task: &Task, documents: &[u32]) -> SpaceSettings {
        let TrainSettings { tf, idf, normalise, selection, .. } = *self.settings;
        SpaceSettings {
            families: self.choice.terms.clone(),
            weighting: Weighting { tf, idf, normalise },
            min_documents: [self.settings.min_word_documents, self.settings.min_ngram_documents],
            count_copies: self.settings.count_copies,
            min_occurrences: if selection == Selection::Frequency {
                self.threshold(task, documents).max(1)
            } else {
                1
            },
        }
    }

    fn variant(&self, task: &Task, documents: &[u32], space: &Space) -> Variant {
        let (settings, threshold) = (self.settings, self.threshold(task, documents));
        // The threshold says how many terms every scorer keeps: as many as occur that often.
        let keep = space
            .occurrences
            .iter()
            .filter(|&&occurrences| u64::from(occurrences) >= threshold)
            .count();
        let has_many = task.labels.len() > MANY_LABELS;
        let prune = settings.prune.or(if has_many { PRUNED_BELOW } else { 0.0 });
        let tolerance = settings.tolerance.or(match (has_many, settings.calibrate) {
            (true, _) => PRUNED_TOLERANCE,
            (_, true) => CALIBRATED_TOLERANCE,
            _ => TOLERANCE,
        }) as f32;
        Variant {
            selection: (keep < space.columns()).then_some((settings.selection, keep)),
            relevance: self.choice.relevance as f32,
            min_max: settings.min_max,
            c: self.choice.c,
            class_weight: self.choice.class_weight,
            prune: prune.max(RESIDUE) as f32,
            options: Options {
                loss: settings.loss,
                bias: settings.bias as f32,
                tolerance,
                max_passes: settings.max_passes,
            },
            backend: settings.backend,
        }
    }
}

/// Fits `labels` under every plan. Plans with the same vectors share a matrix and its passes, and
/// `then` gets each such group when its matrix is gone.
pub fn fit(
    task: &Task,
    documents: &[u32],
    plans: &[Plan],
    labels: &[u32],
    mut then: impl FnMut(Space, Vec<Fitted>) -> Result<()>,
) -> Result<()> {
    let matrix_of =
        |&plan: &usize| (plans[plan].space_settings(task, documents), plans[plan].settings.seed);
    for group in group_by(0..plans.len(), matrix_of) {
        let (settings, seed) = matrix_of(&group[0]);
        let space = Space::fit(task.counts, documents, &settings)?;
        let variants: Vec<Variant> =
            group.iter().map(|&plan| plans[plan].variant(task, documents, &space)).collect();
        // At a threshold of one, for instance, all scorers are the same.
        let distinct: Vec<Variant> = group_by(variants.iter(), |variant| *variant)
            .into_iter()
            .map(|same| same[0].clone())
            .collect();
        let vectors = space.vectors(task.counts, documents)?;
        let mut solved = solve_all(
            task,
            documents,
            &space,
            &Matrix::new(vectors.rows(), space.columns(), seed),
            &distinct,
            labels,
        )?;
        drop(vectors);
        let fitted = |(at, variant): (usize, &Variant)| {
            let labels =
                &mut solved[distinct.iter().position(|other| other == variant).unwrap_or(0)];
            Fitted {
                plan: group[at],
                labels: if variants[at + 1..].contains(variant) {
                    labels.clone()
                } else {
                    std::mem::take(labels)
                },
                features: variant.selection.map_or(space.columns(), |(_, keep)| keep),
            }
        };
        let fitted = variants.iter().enumerate().map(fitted).collect();
        then(space, fitted)?;
    }
    Ok(())
}

/// Groups a few items by equal keys, in the order in which the keys first occur.
pub fn group_by<T, K: PartialEq>(
    items: impl Iterator<Item = T>,
    key: impl Fn(&T) -> K,
) -> Vec<Vec<T>> {
    let mut groups = Vec::<(K, Vec<T>)>::new();
    for item in items {
        let key = key(&item);
        match groups.iter_mut().find(|(other, _)| *other == key) {
            Some((_, group)) => group.push(item),
            None => groups.push((key, vec![item])),
        }
    }
    groups.into_iter().map(|(_, group)| group).collect()
}
