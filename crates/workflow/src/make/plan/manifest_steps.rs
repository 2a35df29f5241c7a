//! Plain `make`: every stage, and then the manifest that lists their files.

use std::path::Path;

use lexcat_artifact::Digest;
use lexcat_recipe::Recipe;

use crate::error::Result;
use crate::make::action::Action;
use crate::make::plan::planner::Planner;
use crate::make::plan::request::Request;
use crate::make::plan::tagging::{has_source_of_tags, imported_tags, names_source_of_tags};
use crate::make::plan::{corpus_steps, model_steps, result_steps};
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
    add_manifest(planner, Manifest::new(&request.recipe, files));
    Ok(())
}

fn add_manifest(planner: &mut Planner, manifest: Manifest) {
    let mut after = Vec::new();
    let mut earlier_sources = Vec::new();
    for step in &planner.steps {
        let is_listed = !matches!(step.name, StepName::Review | StepName::Study(_));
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
    let mut files = files_before_counts(request, &request.recipe, with_tags, Path::new(""));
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

/// What the manifests of runs and studies begin with. `recipe` is the one that counts the terms,
/// and `run` the run's folder as seen from the manifest.
pub fn files_before_counts(
    request: &Request,
    recipe: &Recipe,
    with_tags: bool,
    run: &Path,
) -> Vec<ListedFile> {
    let mut files = vec![ListedFile::input("ingest", &request.corpus)];
    if let Some(corrections) = &request.corrections {
        files.push(ListedFile::input("ingest", corrections));
    }
    if let Some(hierarchy) = &request.recipe.ingest.hierarchy {
        files.push(ListedFile::input("ingest", hierarchy));
    }
    files.push(ListedFile::output("ingest", run.join(StepName::Ingest.output())));
    if with_tags {
        if let Some(tagged) = imported_tags(request) {
            files.push(ListedFile::input("annotate", tagged));
        }
        files.push(ListedFile::output("annotate", run.join(StepName::Annotate.output())));
    }
    for word_list in recipe.word_lists() {
        files.push(ListedFile::input("vectorize", word_list));
    }
    files
}

/// The forms of the report beside a manifest.
pub fn report_files(stage: &str) -> Vec<ListedFile> {
    let files = StepName::Evaluate.files().into_iter();
    files.map(|file| ListedFile::output(stage, file.path)).collect()
}
