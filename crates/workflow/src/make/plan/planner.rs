//! Collecting steps, each with its command and the sources that it is made from.

use std::path::{Path, PathBuf};

use lexcat_artifact::Digest;
use lexcat_corpus::fingerprint;
use lexcat_recipe::Recipe;
use serde_json::Value;

use crate::error::Result;
use crate::make::action::Action;
use crate::make::command_line::CommandLine;
use crate::make::plan::programs::Programs;
use crate::make::plan::request::Request;
use crate::make::settings::MakeSettings;
use crate::make::step::Step;
use crate::run::remembered::{LearnedQueues, Remembered};
use crate::run::step_name::StepName;

/// These two are small enough for any cluster; help.txt states them.
const DEFAULT_SHARDS: &str = "4";
const DEFAULT_CPUS: &str = "4";

/// A step that runs one program, which takes the recipe and writes the step's output.
pub struct ProgramStep {
    pub name: StepName,
    pub after: Vec<StepName>,
    /// The settings and source files that decide what it writes.
    pub facts: Value,
    pub arguments: CommandLine,
    /// `None` if it runs where make does, also with `SLURM=1`.
    pub on_slurm: Option<Division>,
}

/// How a command's work is divided on Slurm.
#[derive(Clone, Copy, PartialEq)]
pub enum Division {
    OneTask,
    /// Shards, which are then merged.
    Merged,
    /// Shards that write into one folder.
    Shared,
}

pub struct Planner<'a> {
    pub request: &'a Request<'a>,
    pub programs: Programs<'a>,
    pub steps: Vec<Step>,
    /// The user's files that the steps read.
    pub inputs: Vec<PathBuf>,
    /// One for each condition.
    pub recipes_of_studies: Vec<Recipe>,
}

impl<'a> Planner<'a> {
    pub fn new(request: &'a Request<'a>, bin: &'a str) -> Self {
        Self {
            request,
            programs: Programs::new(bin),
            steps: Vec::new(),
            inputs: Vec::new(),
            recipes_of_studies: Vec::new(),
        }
    }

    pub fn has(&self, name: &StepName) -> bool {
        self.steps.iter().any(|step| step.name == *name)
    }

    pub fn output_of(&self, name: StepName) -> PathBuf {
        self.request.run.output_of(&name)
    }

    /// Notes the user's files as inputs, and returns what changes when they do.
    pub fn note_inputs(
        &mut self,
        paths: impl IntoIterator<Item = impl Into<PathBuf>>,
    ) -> Result<String> {
        let paths: Vec<PathBuf> = paths.into_iter().map(Into::into).collect();
        let fingerprint = fingerprint(&paths)?.to_string();
        self.inputs.extend(paths);
        Ok(fingerprint)
    }

    pub fn add(&mut self, step: ProgramStep) -> Result<()> {
        self.add_followed_by(step, Vec::new())
    }

    /// Adds a step that has more to do once its program has run.
    pub fn add_followed_by(&mut self, step: ProgramStep, afterwards: Vec<Action>) -> Result<()> {
        let sources = self.sources_of(&step)?;
        let output = self.output_of(step.name.clone());
        let mut actions = vec![Action::Run(self.command_of(&step, sources, &output)?)];
        actions.extend(afterwards);
        self.add_actions(step.name, step.after, sources, actions);
        Ok(())
    }

    /// A digest of its program and its facts.
    pub fn sources_of(&mut self, step: &ProgramStep) -> Result<Digest> {
        Ok(Digest::of_json(&(self.programs.digest(step.name.program())?, &step.facts)))
    }

    pub fn add_actions(
        &mut self,
        name: StepName,
        after: Vec<StepName>,
        sources: Digest,
        actions: Vec<Action>,
    ) {
        let remembered = Remembered::default();
        self.steps.push(Step { name, after, sources: sources.to_string(), actions, remembered });
    }

    /// The queues that the planned ingest learns.
    pub fn queues(&self) -> LearnedQueues {
        let ingest = self.steps.iter().find(|step| step.name == StepName::Ingest);
        ingest.map_or_default(|step| step.remembered.queues.clone())
    }

    /// Gives a planned step something to keep in its record.
    pub fn remember(&mut self, name: StepName, remembered: Remembered) {
        if let Some(step) = self.steps.iter_mut().find(|step| step.name == name) {
            step.remembered = remembered;
        }
    }

    pub fn command_of(
        &self,
        step: &ProgramStep,
        sources: Digest,
        output: &Path,
    ) -> Result<CommandLine> {
        let command = self
            .programs
            .command(step.name.program())
            .with(&step.arguments)
            .option("--recipe", &self.request.recipe_name)
            .with(&self.request.common_options(&self.request.assignments_for(&step.name)));
        Ok(match step.on_slurm {
            Some(division) if self.request.uses_slurm()? => {
                self.on_slurm(&command, division, sources, output)
            }
            _ => command.option("-o", output),
        })
    }

    /// Wraps a command so that it runs as a Slurm job. `sources` tells its tasks from older ones.
    pub fn on_slurm(
        &self,
        command: &CommandLine,
        division: Division,
        sources: Digest,
        output: &Path,
    ) -> CommandLine {
        let settings = self.request.settings;
        let shards = settings.get("SHARDS").unwrap_or(DEFAULT_SHARDS);
        let mut wrapper = self
            .programs
            .command("lexcat")
            .arg("slurm")
            .optional("--shards", (division != Division::OneTask).then_some(shards))
            .flag("--merge", division == Division::Merged)
            .option("--state", &self.request.run.path)
            .option("--stamp", sources.short())
            .option("-o", output);
        for option in sbatch_options(settings) {
            wrapper = wrapper.option("--sbatch", option);
        }
        wrapper.arg("--").with(command)
    }
}

fn sbatch_options(settings: &MakeSettings) -> Vec<String> {
    let cpus = settings.get("CPUS").unwrap_or(DEFAULT_CPUS);
    let mut options = vec![format!("--cpus-per-task={cpus}")];
    for (setting, option) in [("PARTITION", "--partition"), ("TIME", "--time"), ("MEMORY", "--mem")]
    {
        if let Some(value) = settings.get(setting) {
            options.push(format!("{option}={value}"));
        }
    }
    let more = settings.get("SBATCH").unwrap_or_default();
    options.extend(more.split_whitespace().map(str::to_owned));
    options
}
