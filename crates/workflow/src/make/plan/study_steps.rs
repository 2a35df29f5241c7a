//! The step of a study, which has a folder, a report and a manifest of its own.

use std::path::Path;

use lexcat_artifact::Digest;
use lexcat_recipe::{Recipe, assigned_name};
use lexcat_study::Study;

use crate::error::{RequestError, Result};
use crate::make::action::Action;
use crate::make::command_line::CommandLine;
use crate::make::defaults::plain_name;
use crate::make::plan::corpus_steps;
use crate::make::plan::manifest_steps::{
    files_before_counts, report_files, tagger_used, with_settings,
};
use crate::make::plan::planner::{Division, Planner};
use crate::make::plan::request::Request;
use crate::make::plan::tagging::has_source_of_tags;
use crate::make::sample::is_sample;
use crate::manifest::circumstances::RunCircumstances;
use crate::manifest::contents::{MANIFEST_FILE, Manifest};
use crate::run::step_name::{REPORT_PAGE_FILE, STUDY_PREFIX, StepName, TABLES_FOLDER};

/// Plans the study of a name, or else the one in `STUDY`.
pub fn study(planner: &mut Planner, name: Option<&str>) -> Result<()> {
    let request = planner.request;
    let file = study_file(request, name)?;
    let step = step_of(&file);
    if planner.has(&step) {
        return Err(RequestError::StudiesCollide { folder: step.to_string() }.into());
    }
    // The samples are too small for thresholds that are not scaled.
    let scales = request.settings.switch("SCALE")?.unwrap_or(is_sample(&request.corpus));
    let mut assignments = request.recalled.assignments.for_study();
    if request.test_of_study.is_some() {
        ensure_no_scheme(request)?;
        assignments.push("validate.scheme=given".into());
    }
    let study = Study::load(&file, None, &assignments, scales)?;
    let recipes = study.conditions.iter().map(|condition| condition.recipe.clone());
    planner.recipes_of_studies.extend(recipes);
    let with_tags = study.needs_annotations(false)
        || (study.needs_annotations(true) && has_source_of_tags(request));
    let corpus = corpus_steps::corpus(planner, with_tags)?;

    let manifest = manifest_of(&study, &file, request, with_tags);
    let sources = sources_of(planner, &study, &manifest, &corpus.steps)?;
    let command = planner
        .programs
        .command(step.program())
        .args(["study", &file])
        .with(&corpus.arguments)
        .flag("--scale-thresholds", scales)
        .with(&request.common_options(&assignments));
    let folder = request.run.join(step.to_string());
    let mut actions = run_study(planner, command, sources, &folder)?;
    let path = folder.join(MANIFEST_FILE);
    actions.push(Action::WriteManifest { path, manifest: Box::new(manifest) });
    actions.push(Action::Say(where_to_look(&folder)));
    planner.add_actions(step, corpus.steps, sources, actions);
    Ok(())
}

/// A user's own study goes before the built-in one of its name.
fn study_file(request: &Request, name: Option<&str>) -> Result<String> {
    let Some(name) = name else {
        let file = request.settings.path("STUDY").ok_or(RequestError::NoStudy)?;
        return Ok(file.to_string_lossy().into_owned());
    };
    let own = format!("studies/{name}.toml");
    Ok(if Path::new(&own).exists() { own } else { name.to_owned() })
}

fn step_of(file: &str) -> StepName {
    let name = plain_name(Path::new(file));
    StepName::Study(name.trim_start_matches(STUDY_PREFIX).to_owned())
}

/// A test corpus is the study's one split.
fn ensure_no_scheme(request: &Request) -> Result<()> {
    match request.typed_assignments().iter().find(|one| assigned_name(one) == "validate.scheme") {
        Some(idle) => Err(RequestError::UnusedAssignment { assignment: idle.clone() }.into()),
        None => Ok(()),
    }
}

fn manifest_of(study: &Study, file: &str, request: &Request, with_tags: bool) -> Manifest {
    let recipes: Vec<&Recipe> =
        study.conditions.iter().map(|condition| &condition.recipe).collect();
    let mut files = files_before_counts(request, &recipes, with_tags, Path::new(".."));
    files.extend(report_files("study"));
    let assignments = request.recalled.assignments.for_study();
    let command = CommandLine::new("make").args(["study", &format!("STUDY={file}")]);
    let command = with_settings(command, request, &assignments, &["TEST", "SCALE"]);
    let circumstances = RunCircumstances::new(command, &recipes, tagger_used(request, with_tags));
    Manifest::new(recipes[0], circumstances, files).with_study(&study.source.text, &assignments)
}

fn sources_of(
    planner: &mut Planner,
    study: &Study,
    manifest: &Manifest,
    after: &[StepName],
) -> Result<Digest> {
    let recipes: Vec<&Recipe> =
        study.conditions.iter().map(|condition| &condition.recipe).collect();
    let word_lists = planner.note_inputs(recipes.iter().flat_map(|recipe| recipe.word_lists()))?;
    let build = planner.programs.digest("lexcat")?;
    let earlier = planner.steps.iter().filter(|step| after.contains(&step.name));
    let earlier_sources: Vec<&String> = earlier.map(|step| &step.sources).collect();
    Ok(Digest::of_json(&(build, manifest, recipes, word_lists, earlier_sources)))
}

/// On Slurm the conditions run as tasks, and the report is then made where make runs.
fn run_study(
    planner: &Planner,
    command: CommandLine,
    sources: Digest,
    folder: &Path,
) -> Result<Vec<Action>> {
    if !planner.request.uses_slurm()? {
        return Ok(vec![Action::Run(command.option("-o", folder))]);
    }
    let conditions = planner.on_slurm(&command, Division::Shared, sources, folder);
    let report = command.arg("--report-only").option("-o", folder);
    Ok(vec![Action::Run(conditions), Action::Run(report)])
}

fn where_to_look(folder: &Path) -> String {
    let folder = folder.display();
    format!(
        "\nThe whole report is in {folder}/{REPORT_PAGE_FILE}, and its tables and plots are in {folder}/{TABLES_FOLDER}."
    )
}
