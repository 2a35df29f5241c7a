//! A study, read and checked.

use lexcat_recipe::{Recipe, RecipeFile};

use super::conditions::{Condition, Design};
use super::factors::Factors;
use super::file::{Experiment, StudyFile, TableRequest};
use super::names::check_names;
use crate::error::{Error, Result};

pub struct Study {
    pub source: RecipeFile,
    pub title: String,
    /// For the top of the report.
    pub notes: Vec<String>,
    /// Of all experiments, in their order. There is at least one.
    pub conditions: Vec<Condition>,
    pub(crate) drops_empty_documents: bool,
    pub(crate) factors: Factors,
    pub(crate) experiments: Vec<Experiment>,
    pub(crate) tables: Vec<TableRequest>,
}

impl Study {
    /// `name` is that of a built-in study, or a path. `base` takes the place of the study's own,
    /// and `assignments` lie over its `set` table.
    pub fn load(
        name: &str,
        base: Option<&str>,
        assignments: &[String],
        scales_thresholds: bool,
    ) -> Result<Self> {
        let source = RecipeFile::find("study", "study-", name)?;
        let mut file: StudyFile = source.parse()?;
        let base = match (base, &file.base) {
            (Some(given), _) => Recipe::load(given)?,
            (None, Some(own)) => Recipe::load(&source.beside(own))?,
            (None, None) => Recipe::load("default")?,
        };
        let mut recipe = base.with_tables(&file.set, &source)?.with_assignments(assignments)?;
        if scales_thresholds && let Some(words) = file.corpus_words {
            recipe.train.threshold_per_words = words;
        }
        if file.factors.is_empty() {
            return Err(Error::NoFactors { file: source.name });
        }
        if file.experiments.is_empty() {
            let factors = file.factors.names().cloned().collect();
            file.experiments.push(Experiment { name: "all".into(), factors, ..Default::default() });
        }

        let design = Design { source: &source, factors: &file.factors, recipe: &recipe };
        let mut conditions = Vec::new();
        for experiment in &file.experiments {
            conditions.extend(design.conditions_of(experiment)?);
        }
        check_names(&file, &source, &conditions)?;
        Ok(Self {
            source,
            title: file.title.unwrap_or_else(|| name.to_owned()),
            notes: file.notes,
            conditions,
            drops_empty_documents: file.drop_empty_documents,
            factors: file.factors,
            experiments: file.experiments,
            tables: file.tables,
        })
    }

    /// Whether any condition needs annotations, leaving out optional experiments unless asked.
    pub fn needs_annotations(&self, with_optional: bool) -> bool {
        let counted = self.experiments.iter().filter(|it| with_optional || !it.optional);
        let mut recipes = counted.flat_map(|experiment| self.recipes_of(experiment));
        recipes.any(|recipe| recipe.vectorize.needs_annotations())
    }

    pub(crate) fn recipes_of(&self, experiment: &Experiment) -> impl Iterator<Item = &Recipe> {
        let own =
            self.conditions.iter().filter(|condition| condition.experiment == experiment.name);
        own.map(|condition| &condition.recipe)
    }

    pub(crate) fn has_experiment(&self, name: &str) -> bool {
        self.experiments.iter().any(|experiment| experiment.name == name)
    }
}
