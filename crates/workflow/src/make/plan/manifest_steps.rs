//! Plain `make`: every stage, and then the manifest that lists their files.

use std::collections::BTreeSet;
use std::path::Path;

use lexcat_artifact::Digest;
use lexcat_recipe::{Recipe, assigned_name};

use crate::error::Result;
use crate::make::action::Action;
use crate::make::command_line::CommandLine;
use crate::make::plan::planner::Planner;
use crate::make::plan::request::Request;
use crate::make::plan::tagging::{
    DEFAULT_TAGGER, has_source_of_tags, imported_tags, names_source_of_tags,
};
use crate::make::plan::{corpus_steps, model_steps, result_steps};
use crate::manifest::circumstances::{RunCircumstances, TaggerUsed, shown_name};
use crate::manifest::contents::{ListedFile, Manifest};
use crate::run::step_name::StepName;

pub fn whole_run(planner: &mut Planner) -> Result<()> {
    if planner.has(&StepName::Manifest) {
        return Ok(());
    }
    let request = planner.request;
    if names_source_of_tags(request) && !request.needs_tags() {
        log::warn!(
            "the recipe makes no use of tags; set vectorize.form=lemma, vectorize.pos or vectorize.suffix"
        );
    }
    let with_tags = request.needs_tags() || has_source_of_tags(request);
    corpus_steps::corpus(planner, with_tags)?;
    model_steps::train(planner)?;
    let new = result_steps::new_documents(request);
    if new.is_some() {
        result_steps::predict(planner)?;
    }
    result_steps::evaluate(planner)?;

    let files = files_of_run(request, with_tags, new.as_deref());
    let assignments = request.recalled.assignments.for_recipe();
    let command = CommandLine::new("make").arg(format!("RECIPE={}", request.recipe_name));
    let command = with_settings(command, request, &assignments, &["TEST", "NEW", "PREDICT"]);
    let circumstances =
        RunCircumstances::new(command, &[&request.recipe], tagger_used(request, with_tags));
    add_manifest(planner, Manifest::new(&request.recipe, circumstances, files));
    Ok(())
}

/// Adds the settings that decide any make's results, and those of `more` that are set.
pub fn with_settings(
    mut command: CommandLine,
    request: &Request,
    assignments: &[String],
    more: &[&str],
) -> String {
    command = command.arg(format!("CORPUS={}", request.corpus.display()));
    for &name in ["CORRECTIONS", "VOCABULARY", "TAGGED"].iter().chain(more) {
        command = command.args(request.settings.peek(name).map(|value| format!("{name}={value}")));
    }
    for name in ["TAGGER", "LEARN_FROM"] {
        let tagger = request.settings.peek(name).map(shown_name);
        command = command.args(tagger.map(|tagger| format!("{name}={tagger}")));
    }
    let mut assignments = assignments.to_vec();
    assignments.retain(|assignment| !request.recalled.assignments.is_of_vocabulary(assignment));
    assignments.sort_by(|a, b| assigned_name(a).cmp(assigned_name(b)));
    if !assignments.is_empty() {
        command = command.arg(format!("SET={}", assignments.join(" ")));
    }
    command.to_string()
}

/// The outside tagger that tags the corpus, or teaches the one that does.
pub fn tagger_used(request: &Request, with_tags: bool) -> Option<TaggerUsed> {
    let settings = request.settings;
    let direct =
        imported_tags(request).is_none().then(|| settings.peek("TAGGER").unwrap_or(DEFAULT_TAGGER));
    let tagger = settings.peek("LEARN_FROM").or(direct).filter(|_| with_tags)?;
    Some(TaggerUsed::new(tagger, &request.recipe.annotate))
}

fn add_manifest(planner: &mut Planner, manifest: Manifest) {
    let mut after = Vec::new();
    let mut earlier_sources = Vec::new();
    for step in &planner.steps {
        let is_listed =
            !matches!(step.name, StepName::Review | StepName::Mistakes | StepName::Study(_));
        if is_listed {
            after.push(step.name.clone());
            earlier_sources.push(&step.sources);
        }
    }
    let sources = Digest::of_json(&(&manifest, earlier_sources));
    let path = planner.output_of(StepName::Manifest);
    let write = Action::WriteManifest { path, manifest: Box::new(manifest) };
    planner.add_actions(StepName::Manifest, after, sources, vec![write]);
}

fn files_of_run(request: &Request, with_tags: bool, new: Option<&Path>) -> Vec<ListedFile> {
    let mut files = files_before_counts(request, &[&request.recipe], with_tags, Path::new(""));
    files.push(ListedFile::output("vectorize", StepName::Vectorize.output()));
    files.push(ListedFile::output("train", StepName::Train.output()));
    match request.settings.path("TEST") {
        Some(test) => {
            files.push(ListedFile::input("ingest", test));
            files.push(ListedFile::output("ingest", StepName::IngestTest.output()));
        }
        None => files.push(ListedFile::output("validate", StepName::Validate.output())),
    }
    files.extend(report_files("evaluate"));
    if let Some(new) = new {
        files.push(ListedFile::input("predict", new));
        files.push(ListedFile::output("predict", StepName::Predict.output()));
    }
    files
}

/// What the manifests of runs and studies begin with. `recipes` are those that count the terms,
/// and `run` the run's folder as seen from the manifest.
pub fn files_before_counts(
    request: &Request,
    recipes: &[&Recipe],
    with_tags: bool,
    run: &Path,
) -> Vec<ListedFile> {
    let mut files = vec![ListedFile::input("ingest", &request.corpus)];
    if let Some(corrections) = &request.corrections {
        files.push(ListedFile::input("ingest", corrections));
    }
    if let Some(test) = &request.test_of_study {
        files.push(ListedFile::input("ingest", test));
    }
    let reading = &request.recipe.ingest;
    for label_file in reading.hierarchy.iter().chain(&reading.vocabulary) {
        files.push(ListedFile::input("ingest", label_file));
    }
    files.push(ListedFile::output("ingest", run.join(StepName::Ingest.output())));
    if with_tags {
        if let Some(tagged) = imported_tags(request) {
            files.push(ListedFile::input("annotate", tagged));
        }
        files.push(ListedFile::output("annotate", run.join(StepName::Annotate.output())));
    }
    let word_lists: BTreeSet<_> = recipes.iter().flat_map(|recipe| recipe.word_lists()).collect();
    for word_list in word_lists {
        files.push(ListedFile::input("vectorize", word_list));
    }
    files
}

/// The forms of the report beside a manifest.
pub fn report_files(stage: &str) -> Vec<ListedFile> {
    let files = StepName::Evaluate.files().into_iter();
    files.map(|file| ListedFile::output(stage, file.path)).collect()
}
