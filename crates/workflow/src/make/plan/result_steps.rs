//! The steps whose results people read: the report, predictions and the review queue.

use std::path::{Path, PathBuf};

use serde_json::json;

use crate::error::{RequestError, Result};
use crate::make::action::Action;
use crate::make::command_line::CommandLine;
use crate::make::memory::own_corrections::{OWN_CORRECTIONS, queued_for};
use crate::make::plan::idle_settings::ensure_no_validation_setting;
use crate::make::plan::planner::{Planner, ProgramStep};
use crate::make::plan::request::Request;
use crate::make::plan::tagging::{TaggerCall, imported_tags};
use crate::make::plan::{corpus_steps, model_steps};
use crate::make::sample::SAMPLE_NEW;
use crate::run::remembered::Remembered;
use crate::run::step_name::{REPORT_JSON_FILE, REPORT_PAGE_FILE, StepName, TABLES_FOLDER};

/// What a review requires of accepted labels; help.txt states it.
const DEFAULT_PRECISION: &str = "0.9";

pub fn evaluate(planner: &mut Planner) -> Result<()> {
    if planner.has(&StepName::Evaluate) {
        return Ok(());
    }
    let mut step = match planner.request.settings.path("TEST") {
        Some(test) => on_test_corpus(planner, &test)?,
        None => on_held_out_decisions(planner)?,
    };
    let run = planner.request.run;
    let page = run.join(REPORT_PAGE_FILE);
    step.arguments = step
        .arguments
        .option("--html", &page)
        .option("--json-file", run.join(REPORT_JSON_FILE))
        .option("--tables", run.join(TABLES_FOLDER));
    let show_report = vec![
        Action::Say(String::new()),
        Action::ShowFile(planner.output_of(StepName::Evaluate)),
        Action::Say(format!("\nThis report is also in {}.", page.display())),
    ];
    planner.add_followed_by(step, show_report)?;

    let mut remembered = Remembered::default();
    if let Some(test) = planner.request.settings.peek("TEST") {
        remembered.keep("TEST", test, false);
    }
    planner.remember(StepName::Evaluate, remembered);
    Ok(())
}

fn on_held_out_decisions(planner: &mut Planner) -> Result<ProgramStep> {
    model_steps::validate(planner)?;
    Ok(ProgramStep {
        name: StepName::Evaluate,
        after: vec![StepName::Validate],
        facts: json!(planner.request.recipe.evaluate),
        arguments: CommandLine::new(planner.output_of(StepName::Validate)),
        on_slurm: None,
    })
}

fn on_test_corpus(planner: &mut Planner, test: &Path) -> Result<ProgramStep> {
    model_steps::train(planner)?;
    ensure_no_validation_setting(planner.request)?;
    corpus_steps::ingest_test(planner, test)?;
    let tagger = TaggerCall::for_model(planner.request);
    let model = planner.output_of(StepName::Train);
    let corpus = planner.output_of(StepName::IngestTest);
    Ok(ProgramStep {
        name: StepName::Evaluate,
        after: vec![StepName::Train, StepName::IngestTest],
        facts: json!([planner.request.recipe.evaluate, tagger.facts]),
        arguments: tagger.options.option("--model", model).arg(corpus),
        on_slurm: None,
    })
}

pub fn predict(planner: &mut Planner) -> Result<()> {
    if planner.has(&StepName::Predict) {
        return Ok(());
    }
    let options = predict_options(planner.request)?;
    let step = prediction(planner, StepName::Predict, options)?;
    planner.add(step)
}

pub fn review(planner: &mut Planner) -> Result<()> {
    if planner.has(&StepName::Review) {
        return Ok(());
    }
    let queue_flags = ["--csv", "--explain"];
    let mut options = predict_options(planner.request)?;
    // A flag that stands twice is refused.
    options.words.retain(|option| !queue_flags.contains(&option.as_str()));
    let chosen = planner.request.settings.get("PRECISION");
    let options =
        options.args(queue_flags).option("--precision", chosen.unwrap_or(DEFAULT_PRECISION));
    let step = prediction(planner, StepName::Review, options)?;
    add_queue(planner, step)?;
    if let Some(precision) = chosen {
        let mut remembered = Remembered::default();
        remembered.keep("PRECISION", precision, false);
        planner.remember(StepName::Review, remembered);
    }
    Ok(())
}

pub fn mistakes(planner: &mut Planner) -> Result<()> {
    if planner.has(&StepName::Mistakes) {
        return Ok(());
    }
    model_steps::train(planner)?;
    model_steps::validate(planner)?;
    let arguments = CommandLine::new("mistakes")
        .arg(planner.output_of(StepName::Validate))
        .option("--corpus", planner.output_of(StepName::Ingest))
        .option("--model", planner.output_of(StepName::Train));
    let after = vec![StepName::Ingest, StepName::Train, StepName::Validate];
    let step = ProgramStep {
        name: StepName::Mistakes,
        after,
        facts: json!(null),
        arguments,
        on_slurm: None,
    };
    add_queue(planner, step)
}

/// Adds a step that writes a queue, with its page and the copies of its documents.
fn add_queue(planner: &mut Planner, mut step: ProgramStep) -> Result<()> {
    let request = planner.request;
    let queue = planner.output_of(step.name.clone());
    let page = queue.with_extension("html");
    step.arguments =
        step.arguments.option("--page", &page).option("--queued", queued_for(&request.corpus));
    let folder = request.corrections.clone().filter(|path| path.is_dir());
    let folder = folder.unwrap_or(OWN_CORRECTIONS.into());
    let advice = format!(
        "\nOpen {} in a browser, or {} in a spreadsheet.\nPut what you save in the folder {}, and run make again.",
        page.display(),
        queue.display(),
        folder.display()
    );
    planner.add_followed_by(step, vec![Action::MakeFolder(folder), Action::Say(advice)])
}

fn predict_options(request: &Request) -> Result<CommandLine> {
    let text = request.settings.get("PREDICT").unwrap_or_default();
    let words = shlex::split(text).ok_or(RequestError::OpenQuote)?;
    Ok(CommandLine { words })
}

fn prediction(planner: &mut Planner, name: StepName, options: CommandLine) -> Result<ProgramStep> {
    model_steps::train(planner)?;
    let request = planner.request;
    let new = new_documents(request).ok_or(RequestError::NoNewDocuments)?;
    let tagger = TaggerCall::for_model(request);
    let documents = planner.note_inputs([&new])?;
    let model = CommandLine::default().option("--model", planner.output_of(StepName::Train));
    Ok(ProgramStep {
        name,
        after: vec![StepName::Train],
        facts: json!([request.recipe.ingest, documents, tagger.facts, options]),
        arguments: model.arg(new).with(&tagger.options).with(&options),
        on_slurm: None,
    })
}

/// The documents to label: those given, or else the sample's if they can be tagged.
pub fn new_documents(request: &Request) -> Option<PathBuf> {
    if let Some(new) = request.settings.path("NEW") {
        return Some(new);
    }
    let runs_on_sample = !request.settings.is_set("CORPUS");
    let lacks_tagger = request.needs_tags() && imported_tags(request).is_some();
    (runs_on_sample && !lacks_tagger).then(|| SAMPLE_NEW.into())
}
