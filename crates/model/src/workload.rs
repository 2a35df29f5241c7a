//! How much memory a job needs, and so how much of it can run at once.

use std::collections::BTreeMap;

use lexcat_features::Space;
use lexcat_svm::{Entry, Lanes};

use crate::budget::{AtOnce, MEGABYTE, MemoryBudget};
use crate::calibration::evidence::CANDIDATES;
use crate::calibration::folds::inner_folds;
use crate::calibration::logistic::Example;
use crate::error::{Error, Result};
use crate::grouping::group_by;
use crate::settings::TrainSettings;
use crate::svms::effort::pruning;
use crate::svms::plan::Plan;
use crate::task::Task;
use crate::tuning::first_choice::first_choice;

/// The program itself, and what its allocator keeps in hand.
const PROGRAM_BYTES: f64 = 30e6;
/// A document's entry in the catalogue, and its row's place in the solver's lists.
const DOCUMENT_BYTES: f64 = 300.0;
/// A counted term's spelling, frequencies and column.
const TERM_BYTES: f64 = 24.0;
/// The solver's tables for each column, and for each row.
const COLUMN_TABLES: f64 = 2.0;
const ROW_TABLES: f64 = 4.0;
/// A weight as the solver gives it, and again in the model's table.
const WEIGHT_BYTES: f64 = 12.0;
/// A label has about this many support vectors, and so many more for each of its documents.
const SUPPORT_VECTORS: f64 = 150.0;
const SUPPORT_VECTORS_A_DOCUMENT: f64 = 5.0;
/// Each held-out document is judged about this many times.
const JUDGINGS: f64 = 1.5;

/// What is to be fitted on a task.
pub struct Workload<'a> {
    /// These are fitted side by side where they share their vectors.
    pub recipes: Vec<&'a TrainSettings>,
    /// How many of the task's labels.
    pub labels: usize,
    pub splits: usize,
}

/// In bytes.
#[derive(Clone, Copy, Default)]
struct Need {
    once: f64,
    each_split: f64,
    each_group: f64,
}

impl Need {
    fn of(self, at_once: AtOnce) -> f64 {
        self.once
            + at_once.splits as f64 * (self.each_split + at_once.groups as f64 * self.each_group)
    }
}

/// The size of the training vectors, and of the weights that they give.
struct Shape {
    columns: f64,
    entries: f64,
    weights: f64,
}

impl<'a> Workload<'a> {
    pub(crate) fn one_fit(settings: &'a TrainSettings, labels: usize) -> Self {
        Self { recipes: vec![settings], labels, splits: 1 }
    }

    /// As much as the threads and the budget allow. Fails if one piece at a time is over a limit.
    pub fn at_once(&self, task: &Task, memory: MemoryBudget) -> Result<AtOnce> {
        let threads = rayon::current_num_threads();
        let all = AtOnce { splits: threads.min(self.splits).max(1), groups: threads };
        let budget = memory.bytes as f64;
        if self.need(task, &self.largest_shape(task, memory)).of(all) <= budget {
            return Ok(all);
        }
        let need = self.likely_need(task)?;
        let least = need.of(AtOnce::ONE);
        if memory.is_limit && least > budget {
            let needed = (least / MEGABYTE as f64).ceil() as u64;
            return Err(Error::OverMemoryLimit { needed, limit: memory.bytes / MEGABYTE });
        }
        // Groups share their split's vectors, so they are the cheaper way to keep threads busy.
        let fits = |splits, groups| need.of(AtOnce { splits, groups }) <= budget;
        let groups = (2..=all.groups).rfind(|&groups| fits(1, groups)).unwrap_or(1);
        let splits = (2..=all.splits).rfind(|&splits| fits(splits, groups)).unwrap_or(1);
        Ok(AtOnce { splits, groups })
    }

    /// As if no term were dropped. It is known without reading a count.
    fn largest_shape(&self, task: &Task, memory: MemoryBudget) -> Shape {
        let families = task.counts.summary.families.values();
        let columns = families.clone().map(|size| size.terms as f64).sum();
        let entries = families.map(|size| size.non_zeros as f64).sum();
        let dense = columns * (self.labels * self.recipes.len()) as f64;
        // Weights are seldom the larger part, so only a limit is worth a closer look for their sake.
        Shape {
            columns,
            entries,
            weights: if memory.is_limit { dense } else { dense.min(entries) },
        }
    }

    /// That of the recipes with the same vectors that need most.
    fn likely_need(&self, task: &Task) -> Result<Need> {
        let documents = &task.documents;
        let space_settings = |settings: &&&TrainSettings| {
            let choice = first_choice(task, documents, settings);
            Plan { settings, choice: &choice }.space_settings(task, documents)
        };
        let mut most = Need::default();
        for batch in group_by(self.recipes.iter(), space_settings) {
            let space = Space::fit(task.counts, documents, &space_settings(&batch[0]))?;
            let kept = batch.iter().map(|recipe| pruning(recipe, task.used).kept_share());
            let share_of_labels = self.labels as f64 / task.used as f64;
            let shape = Shape {
                columns: space.columns() as f64,
                entries: space.frequencies.iter().copied().map(f64::from).sum(),
                weights: unpruned_weights(task, &space) * kept.sum::<f64>() * share_of_labels,
            };
            let need = self.need(task, &shape);
            if need.of(AtOnce::ONE) > most.of(AtOnce::ONE) {
                most = need;
            }
        }
        Ok(most)
    }

    fn need(&self, task: &Task, shape: &Shape) -> Need {
        let documents = task.counts.catalogue.documents.len() as f64;
        let terms: usize = task.counts.summary.families.values().map(|size| size.terms).sum();
        let tables = COLUMN_TABLES * shape.columns + ROW_TABLES * task.documents.len() as f64;
        Need {
            once: PROGRAM_BYTES + DOCUMENT_BYTES * documents,
            each_split: TERM_BYTES * terms as f64
                + size_of::<Entry>() as f64 * shape.entries
                + WEIGHT_BYTES * shape.weights
                + self.calibration_bytes(task),
            each_group: size_of::<Lanes>() as f64 * tables,
        }
    }

    fn calibration_bytes(&self, task: &Task) -> f64 {
        if !self.recipes.iter().any(|recipe| recipe.calibrate) {
            return 0.0;
        }
        let held_out: usize = inner_folds(task, &task.documents).iter().map(Vec::len).sum();
        let examples = held_out * task.used.min(CANDIDATES);
        JUDGINGS * (examples * size_of::<Example>()) as f64
    }
}

/// A label has a weight in each column that one of its support vectors has.
fn unpruned_weights(task: &Task, space: &Space) -> f64 {
    let label_sizes = by_magnitude(&task.label_sizes(&task.documents));
    let frequencies = by_magnitude(&space.frequencies);
    let mut weights = 0.0;
    for (size, labels) in label_sizes {
        let support_vectors = SUPPORT_VECTORS + SUPPORT_VECTORS_A_DOCUMENT * size;
        let passed_over = (1.0 - support_vectors / space.documents as f64).max(0.0);
        for &(frequency, columns) in &frequencies {
            weights += labels * columns * (1.0 - libm::pow(passed_over, frequency));
        }
    }
    weights
}

/// For each power of two: the mean of the numbers from there to the next, and how many those are.
fn by_magnitude(numbers: &[u32]) -> Vec<(f64, f64)> {
    let mut sums = BTreeMap::<u32, (f64, f64)>::new();
    for &number in numbers.iter().filter(|&&number| number > 0) {
        let (sum, count) = sums.entry(number.ilog2()).or_default();
        *sum += f64::from(number);
        *count += 1.0;
    }
    sums.into_values().map(|(sum, count)| (sum / count, count)).collect()
}
