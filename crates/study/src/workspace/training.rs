//! Training the results that are not saved yet.

use std::collections::HashSet;
use std::path::PathBuf;

use lexcat_artifact::{Shard, progress};
use lexcat_evaluation::Tally;
use lexcat_features::Counts;
use lexcat_model::{
    CopyCounts, MemoryBudget, SplitDecisions, SplitValidation, Splitter, Task, Truth, Workload,
    group_by, map_at_once,
};
use lexcat_recipe::Recipe;

use super::saved_result::{SavedResult, read_tally};
use crate::definition::conditions::Condition;
use crate::error::{Error, Result};

/// A condition, and where its work lies.
pub struct ConditionFiles<'a> {
    pub condition: &'a Condition,
    pub counts: PathBuf,
    /// By split.
    pub results: Vec<PathBuf>,
}

/// What a condition is trained from.
pub struct ConditionData<'a> {
    pub recipe: &'a Recipe,
    pub counts: Counts,
    /// By document.
    is_kept: &'a [bool],
}

impl<'a> ConditionData<'a> {
    pub(super) fn open(files: &'a ConditionFiles, is_kept: &'a [bool]) -> Result<Self> {
        Ok(Self { recipe: &files.condition.recipe, counts: Counts::open(&files.counts)?, is_kept })
    }

    pub fn task(&self) -> Result<Task<'_>> {
        let mut task = Task::new(&self.counts, &self.recipe.train)?;
        task.documents.retain(|&document| self.is_kept[document as usize]);
        Ok(task)
    }
}

/// Conditions with the same counts, documents, labels and splits, which can share passes.
type Group<'a> = Vec<&'a ConditionFiles<'a>>;

/// The unit of work that shards are dealt: one split of those in a group that lack it.
struct Unit<'a> {
    split: usize,
    conditions: Group<'a>,
}

/// What a shard has left to do.
struct Backlog<'a> {
    /// No list is empty.
    units_by_group: Vec<Vec<Unit<'a>>>,
    missing_results: usize,
    saved_results: usize,
}

/// `is_kept` tells for each document whether it takes part.
pub fn train_missing(
    conditions: &[ConditionFiles],
    is_kept: &[bool],
    shard: Shard,
    memory: MemoryBudget,
) -> Result<()> {
    let Backlog { units_by_group, missing_results, saved_results } = Backlog::of(conditions, shard);
    log::info!(
        "{} conditions: {missing_results} results to train, {saved_results} saved before",
        conditions.len()
    );
    let bar = progress("results", Some(missing_results));
    for units in units_by_group {
        let first = units[0].conditions[0];
        let data = ConditionData::open(first, is_kept)?;
        let mut task = data.task()?;
        let recipes = units[0].conditions.iter().map(|it| &it.condition.recipe.train).collect();
        let workload = Workload { recipes, labels: task.used, splits: units.len() };
        task.at_once = workload.at_once(&task, memory)?;
        let trainer = Trainer::new(&task, first.condition)?;
        map_at_once(&units, task.at_once.splits, |unit| trainer.train(unit, || bar.inc(1)))?;
    }
    Ok(())
}

fn groups<'a>(conditions: &'a [ConditionFiles<'a>]) -> Vec<Group<'a>> {
    // Conditions that differ only in name have the same results.
    let mut seen = HashSet::new();
    let mut distinct = Vec::new();
    for files in conditions {
        let is_new = seen.insert(&files.results[0]);
        if is_new {
            distinct.push(files);
        }
    }
    group_by(distinct.into_iter(), |&files| {
        let recipe = &files.condition.recipe;
        (&files.counts, recipe.train.scope(), &recipe.validate)
    })
}

impl<'a> Backlog<'a> {
    fn of(conditions: &'a [ConditionFiles<'a>], shard: Shard) -> Self {
        let mut backlog = Self { units_by_group: Vec::new(), missing_results: 0, saved_results: 0 };
        let mut earlier_units = 0;
        for group in groups(conditions) {
            let splits = group[0].results.len();
            let dealt = (0..splits).filter(|split| shard.is_dealt(earlier_units + split));
            backlog.add(&group, dealt);
            earlier_units += splits;
        }
        backlog
    }

    fn add(&mut self, group: &Group<'a>, splits: impl Iterator<Item = usize>) {
        let mut units = Vec::new();
        for split in splits {
            let mut missing = group.clone();
            missing.retain(|files| read_tally(&files.results[split]).is_err());
            self.missing_results += missing.len();
            self.saved_results += group.len() - missing.len();
            if !missing.is_empty() {
                units.push(Unit { split, conditions: missing });
            }
        }
        if !units.is_empty() {
            self.units_by_group.push(units);
        }
    }
}

/// What the units of one group share.
struct Trainer<'a> {
    task: &'a Task<'a>,
    splitter: Splitter<'a>,
    truth: Truth,
    copies: CopyCounts,
}

impl<'a> Trainer<'a> {
    /// `condition` is any of the group.
    fn new(task: &'a Task<'a>, condition: &'a Condition) -> Result<Self> {
        let splitter = Splitter::new(task, &condition.recipe.validate).map_err(|source| {
            Error::CannotSplit { condition: condition.name.clone(), source: Box::new(source) }
        })?;
        Ok(Self { task, copies: CopyCounts::of(&splitter)?, splitter, truth: Truth::of(task) })
    }

    /// Saves each result as soon as it is there, and then calls `show_progress`.
    fn train(&self, unit: &Unit, show_progress: impl Fn()) -> Result<()> {
        let settings: Vec<_> =
            unit.conditions.iter().map(|files| &files.condition.recipe.train).collect();
        let validation =
            SplitValidation::new(self.task, self.splitter.split(unit.split)?, &settings)?;
        for batch in validation.batches() {
            for (&at, decisions) in batch.iter().zip(validation.decide(&batch)?) {
                let result = SavedResult {
                    labels: self.task.labels.clone(),
                    split: unit.split,
                    scaled_threshold: validation.scaled_threshold(at),
                    copies: Some(self.copies),
                };
                self.save(unit.conditions[at], &result, &decisions)?;
                show_progress();
            }
        }
        Ok(())
    }

    fn save(
        &self,
        files: &ConditionFiles,
        result: &SavedResult,
        decisions: &SplitDecisions,
    ) -> Result<()> {
        let recipe = &files.condition.recipe;
        let tally = Tally::new(
            &self.truth,
            decisions,
            recipe.evaluate.precision,
            recipe.validate.has_one_test_set(self.splitter.count()),
        );
        let of_counts = self.task.counts.artifact.as_input("counts");
        let provenance = of_counts
            .with_settings("train", &recipe.train)
            .with_settings("validate", &recipe.validate);
        result.save(&tally, &provenance, &files.results[result.split])
    }
}
