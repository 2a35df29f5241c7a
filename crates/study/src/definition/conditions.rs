//! The conditions that an experiment spells out.

use lexcat_recipe::{Recipe, RecipeFile};
use serde_json::Value;

use super::factors::{Factors, Level};
use super::file::Experiment;
use crate::error::{DefinitionFault, Error, MOST_CONDITIONS, Result};

/// One level of each of an experiment's factors, and the recipe that they make.
pub struct Condition {
    /// Its levels, joined by stops.
    pub name: String,
    pub experiment: String,
    pub recipe: Recipe,
    pub(crate) levels: Vec<Level>,
}

/// Levels of the factors so far.
struct Combination {
    levels: Vec<Level>,
    recipe: Recipe,
}

/// What all experiments of a study share.
pub struct Design<'a> {
    pub source: &'a RecipeFile,
    pub factors: &'a Factors,
    pub recipe: &'a Recipe,
}

impl Design<'_> {
    pub fn conditions_of(&self, experiment: &Experiment) -> Result<Vec<Condition>> {
        let mut conditions = Vec::new();
        for combination in self.combinations(experiment)? {
            conditions.push(self.condition(experiment, combination)?);
        }
        for condition in &conditions {
            self.check_pairing(condition, &conditions[0])?;
        }
        Ok(conditions)
    }

    /// The last factor varies fastest.
    fn combinations(&self, experiment: &Experiment) -> Result<Vec<Combination>> {
        let file = &self.source.name;
        let recipe = self.recipe.clone().with_tables(&experiment.set, self.source)?;
        if experiment.factors.is_empty() {
            let experiment = experiment.name.clone();
            return Err(DefinitionFault::ExperimentWithoutFactors { experiment }.at(file));
        }
        let mut combinations = vec![Combination { levels: Vec::new(), recipe }];
        for factor in &experiment.factors {
            let levels = self.factors.allowed_levels(factor, &experiment.only);
            if levels.is_empty() {
                return Err(
                    DefinitionFault::FactorWithoutLevels { factor: factor.clone() }.at(file)
                );
            }
            if combinations.len() * levels.len() > MOST_CONDITIONS {
                return Err(DefinitionFault::TooManyConditions.at(file));
            }
            let mut longer = Vec::new();
            for combination in &combinations {
                for (level, settings) in &levels {
                    longer.push(self.with_level(combination, level, settings)?);
                }
            }
            combinations = longer;
        }
        Ok(combinations)
    }

    fn with_level(
        &self,
        start: &Combination,
        level: &Level,
        settings: &Value,
    ) -> Result<Combination> {
        let Some(tables) = settings.as_object() else {
            let fault = DefinitionFault::LevelIsNoTable { level: level.name.clone() };
            return Err(fault.at(&self.source.place(&level.name)));
        };
        let mut levels = start.levels.clone();
        levels.push(level.clone());
        Ok(Combination { levels, recipe: start.recipe.clone().with_tables(tables, self.source)? })
    }

    fn condition(&self, experiment: &Experiment, combination: Combination) -> Result<Condition> {
        let Combination { levels, recipe } = combination;
        let names: Vec<&str> = levels.iter().map(|level| level.name.as_str()).collect();
        let name = names.join(".");
        let recipe = recipe.checked().map_err(|source| Error::InvalidCondition {
            file: self.source.name.clone(),
            condition: name.clone(),
            source: Box::new(source),
        })?;
        Ok(Condition { name, experiment: experiment.name.clone(), recipe, levels })
    }

    /// Conditions are compared split by split, so they need the same corpus and the same splits.
    fn check_pairing(&self, condition: &Condition, first: &Condition) -> Result<()> {
        let file = &self.source.name;
        let Condition { name, recipe, .. } = condition;
        if recipe.ingest != self.recipe.ingest || recipe.annotate != self.recipe.annotate {
            return Err(DefinitionFault::OtherCorpus { condition: name.clone() }.at(file));
        }
        let has_same_scope = recipe.train.scope() == first.recipe.train.scope();
        if recipe.validate != first.recipe.validate || !has_same_scope {
            let first = first.name.clone();
            return Err(DefinitionFault::OtherSplits { condition: name.clone(), first }.at(file));
        }
        Ok(())
    }
}
