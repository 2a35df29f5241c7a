//! The steps that count terms, train and validate.

use serde_json::json;

use crate::error::Result;
use crate::make::action::Action;
use crate::make::command_line::CommandLine;
use crate::make::plan::corpus_steps;
use crate::make::plan::planner::{Division, Planner, ProgramStep};
use crate::run::remembered::Remembered;
use crate::run::step_name::{CHANGES_FILE, StepName};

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
    let step = ProgramStep {
        name: StepName::Train,
        after: vec![StepName::Vectorize],
        facts: json!(planner.request.recipe.train),
        arguments: CommandLine::new(planner.output_of(StepName::Vectorize)),
        on_slurm: Some(Division::Merged),
    };
    if planner.request.corrections.is_some() { retrain(planner, step) } else { planner.add(step) }
}

/// With corrections, any model that is there is first compared with what they make of it.
fn retrain(planner: &mut Planner, step: ProgramStep) -> Result<()> {
    let request = planner.request;
    let sources = planner.sources_of(&step)?;
    let model = planner.output_of(StepName::Train);
    let training = planner.command_of(&step, sources, &model)?;

    let may_be_worse = request.settings.switch("REPLACE")? == Some(true);
    let arguments =
        step.arguments.option("--changes-since", model).flag("--fail-if-worse", !may_be_worse);
    let step = ProgramStep { arguments, on_slurm: Some(Division::OneTask), ..step };
    let comparison = planner.command_of(&step, sources, &request.run.join(CHANGES_FILE))?;

    planner.add_actions(
        step.name,
        step.after,
        sources,
        vec![Action::Retrain { comparison, training }],
    );
    planner.remember(
        StepName::Train,
        Remembered { queues: planner.queues(), ..Remembered::default() },
    );
    Ok(())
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
