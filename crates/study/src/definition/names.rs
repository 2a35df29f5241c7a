//! A misspelt name, or a factor that no experiment uses, would silently change a study.

use lexcat_recipe::RecipeFile;

use super::conditions::Condition;
use super::file::{Experiment, StudyFile};
use crate::error::{DefinitionFault, Result};

pub fn check_names(file: &StudyFile, source: &RecipeFile, conditions: &[Condition]) -> Result<()> {
    if let Some(fault) = unknown_level(file).or_else(|| unknown_experiment(file)) {
        return Err(fault.at(&source.name));
    }
    for factor in file.factors.names() {
        let is_used = file.experiments.iter().any(|experiment| experiment.factors.contains(factor));
        if !is_used {
            let fault = DefinitionFault::UnusedFactor { factor: factor.clone() };
            return Err(fault.at(&source.place(factor)));
        }
    }
    for (at, experiment) in file.experiments.iter().enumerate() {
        if file.experiments[..at].iter().any(|earlier| earlier.name == experiment.name) {
            let fault = DefinitionFault::RepeatedExperiment { experiment: experiment.name.clone() };
            return Err(fault.at(&source.name));
        }
        if let Some(fault) = unknown_baseline(experiment, conditions) {
            return Err(fault.at(&source.name));
        }
    }
    Ok(())
}

fn unknown_level(file: &StudyFile) -> Option<DefinitionFault> {
    let in_experiments = file.experiments.iter().flat_map(|experiment| &experiment.only);
    let in_tables = file.tables.iter().flat_map(|table| &table.only);
    let level = in_experiments.chain(in_tables).find(|level| !file.factors.has_level(level))?;
    Some(DefinitionFault::UnknownLevel { level: level.clone() })
}

fn unknown_experiment(file: &StudyFile) -> Option<DefinitionFault> {
    let exists = |name: &str| file.experiments.iter().any(|experiment| experiment.name == name);
    let mut named = file.tables.iter().filter_map(|table| table.experiment.as_ref());
    let experiment = named.find(|name| !exists(name))?;
    Some(DefinitionFault::UnknownExperiment { experiment: experiment.clone() })
}

fn unknown_baseline(experiment: &Experiment, conditions: &[Condition]) -> Option<DefinitionFault> {
    let baseline = experiment.baseline.as_ref()?;
    let own = conditions.iter().filter(|condition| condition.experiment == experiment.name);
    let names: Vec<&String> = own.map(|condition| &condition.name).collect();
    if names.contains(&baseline) {
        return None;
    }
    Some(DefinitionFault::UnknownBaseline { baseline: baseline.clone(), example: names[0].clone() })
}
