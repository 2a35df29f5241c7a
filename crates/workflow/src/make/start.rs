//! The two calls of the Makefile: starting a run, and running one of its stages.

use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use lexcat_output::write_atomically;
use rustix::io::{FdFlags, fcntl_setfd};
use serde::{Deserialize, Serialize};

use super::clean::clean;
use super::flags::Flags;
use super::folder::{RunFolder, STUDY_PREFIX, names_in};
use super::manifest::Manifest;
use super::memory;
use super::plan::{self, Plan};
use super::settings::Settings;
use super::step::{Action, Step};
use super::targets::Target;

/// Names the file of the [`Work`] for the second make, which knows itself by it.
const PLAN_VARIABLE: &str = "LEXCAT_PLAN";
/// Lists the stages that have work.
const STALE_VARIABLE: &str = "LEXCAT_STALE";

/// What a start that handed no work to make has to tell.
pub enum Outcome {
    Text(String),
    /// The answer to `make -q`.
    Stale,
}

/// The stale steps of a run.
#[derive(Serialize, Deserialize)]
struct Work {
    run: RunFolder,
    steps: Vec<Step>,
}

/// `bin` stands before the names of lexcat's programs. If there is work, this process becomes the
/// command `make`, which inherits the folder's lock.
pub fn start(goals: &[String], bin: &str, make: &[String]) -> Result<Outcome> {
    let goals = if goals.is_empty() { &["all".to_owned()] } else { goals };
    let targets: Vec<Target> =
        goals.iter().map(|goal| Target::named(goal)).collect::<Result<_>>()?;
    if targets.contains(&Target::Help) {
        return Ok(Outcome::Text(include_str!("help.txt").to_owned()));
    }
    let flags = Flags::from_environment();
    ensure!(!flags.touch, "make -t cannot mark a stage as done, since file times play no part");
    let mut settings = Settings::from_environment()?;
    let run = plan::folder_for(&settings)?;
    if !targets.iter().all(Target::makes_something) {
        ensure!(targets.len() == 1, "run make clean and make verify by themselves");
        return look_after(&run, &targets[0], flags).map(Outcome::Text);
    }

    // A make that is refused for its settings must not leave a folder behind.
    let lock_if = |wanted: bool| (wanted && !flags.only_looks()).then(|| run.lock()).transpose();
    let early_lock = lock_if(run.state().exists())?;
    memory::recall(&run, &targets, &mut settings)?;
    let plan = plan::plan(&run, &targets, &settings, bin)?;
    settings.ensure_all_used(&goals.join(" "))?;
    let steps = stale_steps(&run, plan, flags)?;
    if flags.question {
        return Ok(if steps.is_empty() { Outcome::Text(String::new()) } else { Outcome::Stale });
    }
    if steps.is_empty() {
        return up_to_date(&run, &targets, goals).map(Outcome::Text);
    }
    let Some(lock) = lock_if(early_lock.is_none())?.or(early_lock) else {
        return Ok(Outcome::Text(
            steps.iter().flat_map(Step::commands).map(|line| line + "\n").collect(),
        ));
    };
    fcntl_setfd(&lock, FdFlags::empty())?;
    let error = second_make(&Work { run, steps }, bin, make)?.exec();
    Err(error).with_context(|| format!("cannot start {}", make[0]))
}

/// The steps that are stale, or that follow one which is.
fn stale_steps(run: &RunFolder, plan: Plan, flags: Flags) -> Result<Vec<Step>> {
    let mut stale: Vec<Step> = Vec::new();
    for step in plan.steps {
        let follows_stale = stale.iter().any(|earlier| step.after.contains(&earlier.name));
        if flags.always || follows_stale || !step.is_fresh(run) {
            step.check_outputs(run, &plan.inputs)?;
            stale.push(step);
        }
    }
    Ok(stale)
}

fn up_to_date(run: &RunFolder, targets: &[Target], goals: &[String]) -> Result<String> {
    if targets.contains(&Target::Report) {
        Action::ShowFile(run.output_of("evaluate")).perform(false)?;
        return Ok(String::new());
    }
    Ok(format!(
        "Nothing to be done for '{}': {} is up to date.\n",
        goals.join(" "),
        run.0.display()
    ))
}

fn second_make(work: &Work, bin: &str, make: &[String]) -> Result<Command> {
    let path = work.run.state().join("plan");
    write_atomically(&path, serde_json::to_vec(work)?)?;
    let mut stages: Vec<&str> = Vec::new();
    for step in &work.steps {
        if !stages.contains(&step.stage.as_str()) {
            stages.push(&step.stage);
        }
    }
    let mut command = Command::new(&make[0]);
    command.args(&make[1..]).args(["--no-print-directory", &format!("BIN={bin}"), "stale"]);
    command.env(PLAN_VARIABLE, path).env(STALE_VARIABLE, stages.join(" "));
    Ok(command)
}

/// Runs the steps of one stage of the plan that [`start`] made.
pub fn run_stage(stage: &str) -> Result<()> {
    let path =
        std::env::var_os(PLAN_VARIABLE).context("only the Makefile runs a stage this way")?;
    let plan = std::fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?;
    let Work { run, steps } = serde_json::from_slice(&plan)?;
    let flags = Flags::from_environment();
    for step in steps.iter().filter(|step| step.stage == stage) {
        // An earlier step may have come out as it was, and then this one has nothing to do.
        if flags.always || !step.is_fresh(&run) {
            step.run(&run, flags.silent)?;
        } else if stage == "evaluate" {
            Action::ShowFile(run.output_of(stage)).perform(flags.silent)?;
        }
    }
    Ok(())
}

/// Cleans or verifies. Both take the settings of the run, and use only those that name its folder.
fn look_after(run: &RunFolder, target: &Target, flags: Flags) -> Result<String> {
    if flags.only_looks() {
        return Ok(String::new());
    }
    if *target == Target::Clean {
        clean(run)?;
        return Ok(String::new());
    }
    let studies = names_in(&run.0).into_iter().filter(|name| name.starts_with(STUDY_PREFIX));
    let folders = [PathBuf::new()].into_iter().chain(studies.map(PathBuf::from));
    let mut manifests: Vec<PathBuf> =
        folders.map(|folder| run.join(folder).join("manifest.json")).collect();
    if manifests.iter().any(|path| path.exists()) {
        manifests.retain(|path| path.exists());
    }
    manifests.iter().map(|path| verdict(path, None)).collect()
}

pub fn verdict(manifest: &Path, run: Option<&Path>) -> Result<String> {
    let count = Manifest::verify(manifest, run)?;
    Ok(format!("All {count} inputs and outputs are as the manifest records.\n"))
}
