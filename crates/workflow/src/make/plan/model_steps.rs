//! The steps that count terms, train and validate.

use serde_json::json;

use crate::error::Result;
use crate::make::command_line::CommandLine;
use crate::make::plan::corpus_steps;
use crate::make::plan::planner::{Division, Planner, ProgramStep};
use crate::run::step_name::StepName;

pub fn vectorize(planner: &mut Planner) -> Result<()> {
    if planner.has(&StepName::Vectorize) {
        return Ok(());
    }
    let request = planner.request;
    let corpus = corpus_steps::corpus(planner, request.needs_tags())?;
    let word_lists = planner.note_inputs(request.recipe.word_lists())?;
    planner.add(ProgramStep {
        name: StepName::Vectorize,
        after: corpus.steps,
        facts: json!([request.recipe.vectorize, word_lists]),
        arguments: corpus.arguments,
        on_slurm: Some(Division::OneTask),
    })
}

pub fn train(planner: &mut Planner) -> Result<()> {
    if planner.has(&StepName::Train) {
        return Ok(());
    }
    vectorize(planner)?;
    planner.add(ProgramStep {
        name: StepName::Train,
        after: vec![StepName::Vectorize],
        facts: json!(planner.request.recipe.train),
        arguments: CommandLine::new(planner.output_of(StepName::Vectorize)),
        on_slurm: Some(Division::Merged),
    })
}

pub fn validate(planner: &mut Planner) -> Result<()> {
    if planner.has(&StepName::Validate) {
        return Ok(());
    }
    vectorize(planner)?;
    let recipe = &planner.request.recipe;
    planner.add(ProgramStep {
        name: StepName::Validate,
        after: vec![StepName::Vectorize],
        facts: json!([recipe.train, recipe.validate]),
        arguments: CommandLine::new(planner.output_of(StepName::Vectorize)).arg("--validate"),
        on_slurm: Some(Division::Merged),
    })
}
