//! What the user asked for: make's settings, with the recipe and the documents that they name.

use std::path::PathBuf;

use lexcat_recipe::Recipe;

use crate::error::Result;
use crate::make::command_line::CommandLine;
use crate::make::defaults::{corpus_path, recipe_name};
use crate::make::memory::NO_CORRECTIONS;
use crate::make::settings::MakeSettings;
use crate::make::targets::Target;
use crate::run::folder::RunFolder;

pub struct Request<'a> {
    pub run: &'a RunFolder,
    pub targets: &'a [Target],
    pub settings: &'a MakeSettings,
    pub recipe_name: String,
    /// With the assignments applied.
    pub recipe: Recipe,
    pub assignments: Vec<String>,
    pub corpus: PathBuf,
    pub corrections: Option<PathBuf>,
}

impl<'a> Request<'a> {
    pub fn new(
        run: &'a RunFolder,
        targets: &'a [Target],
        settings: &'a MakeSettings,
    ) -> Result<Self> {
        // A study names its own base.
        if targets.iter().any(|target| !matches!(target, Target::Study(_))) {
            settings.mark_used("RECIPE");
        }
        let recipe_name = recipe_name(settings);
        let assignments = settings.get("SET").unwrap_or_default().split_whitespace();
        let assignments: Vec<String> = assignments.map(str::to_owned).collect();
        let recipe = Recipe::load(&recipe_name)?.with_assignments(&assignments)?;
        let corpus = corpus_path(settings)?;
        let corrections = settings.path("CORRECTIONS").filter(|path| path != NO_CORRECTIONS);
        Ok(Self { run, targets, settings, recipe_name, recipe, assignments, corpus, corrections })
    }

    pub fn needs_tags(&self) -> bool {
        self.recipe.vectorize.needs_annotations()
    }

    pub fn uses_slurm(&self) -> Result<bool> {
        Ok(self.settings.switch("SLURM")? == Some(true))
    }

    /// The options that every program of the run gets.
    pub fn common_options(&self) -> CommandLine {
        let mut options = CommandLine::default();
        for assignment in &self.assignments {
            options = options.option("--set", assignment);
        }
        options.optional("--threads", self.settings.get("THREADS"))
    }
}
