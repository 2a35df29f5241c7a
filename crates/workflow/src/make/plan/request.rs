//! What the user asked for: make's settings, with the recipe and the documents that they name.

use std::path::{Path, PathBuf};

use lexcat_recipe::{Recipe, is_for_prediction};

use crate::error::{RequestError, Result};
use crate::make::command_line::CommandLine;
use crate::make::defaults::{corpus_path, recipe_name};
use crate::make::memory::recall::Recalled;
use crate::make::places::{is_same_place, lies_in};
use crate::make::settings::{MakeSettings, NONE, as_path};
use crate::make::targets::Target;
use crate::run::folder::RunFolder;
use crate::run::step_name::StepName;

/// The settings that name other documents than the corpus's, and the harm if they lie in it.
const APART_FROM_CORPUS: [(&str, &str); 3] = [
    ("NEW", "its documents would be trained on, with their folder's name for a label"),
    ("TEST", "the model would be tested on what it was trained on"),
    ("CORRECTIONS", "it would be read twice, and even with CORRECTIONS=none"),
];

pub struct Request<'a> {
    pub run: &'a RunFolder,
    pub targets: &'a [Target],
    pub settings: &'a MakeSettings,
    pub recipe_name: String,
    /// With the assignments applied.
    pub recipe: Recipe,
    pub recalled: &'a Recalled,
    pub corpus: PathBuf,
    pub corrections: Option<PathBuf>,
    /// A study's test documents are ingested with the corpus, so that they are tagged and counted alike.
    pub test_of_study: Option<PathBuf>,
}

impl<'a> Request<'a> {
    pub fn new(
        run: &'a RunFolder,
        targets: &'a [Target],
        settings: &'a MakeSettings,
        recalled: &'a Recalled,
    ) -> Result<Self> {
        // A study names its own base.
        if !targets.iter().all(Target::is_study) {
            settings.mark_used("RECIPE");
        }
        let recipe_name = recipe_name(settings);
        let assignments = recalled.assignments.for_recipe();
        let recipe = Recipe::load(&recipe_name)?.with_assignments(&assignments)?;
        let corpus = corpus_path(settings)?;
        ensure_apart_from(&corpus, settings)?;
        let corrections = settings.path("CORRECTIONS").filter(|path| path != NONE);
        let test_of_study = test_of_study(targets, settings)?;
        Ok(Self {
            run,
            targets,
            settings,
            recipe_name,
            recipe,
            recalled,
            corpus,
            corrections,
            test_of_study,
        })
    }

    pub fn needs_tags(&self) -> bool {
        self.recipe.vectorize.needs_annotations()
    }

    pub fn uses_slurm(&self) -> Result<bool> {
        Ok(self.settings.switch("SLURM")? == Some(true))
    }

    /// Those on this make's command line.
    pub fn typed_assignments(&self) -> &[String] {
        if self.settings.is_typed("SET") { &self.recalled.assignments.given } else { &[] }
    }

    /// Without those that the step's program would refuse as idle.
    pub fn assignments_for(&self, step: &StepName) -> Vec<String> {
        let mut assignments = self.recalled.assignments.for_recipe();
        assignments.retain(|assignment| self.recipe.reads(assignment));
        if matches!(step, StepName::Predict | StepName::Review) {
            assignments.retain(|assignment| is_for_prediction(assignment));
        }
        assignments
    }

    /// The options that every program of the run gets.
    pub fn common_options(&self, assignments: &[String]) -> CommandLine {
        let mut options = CommandLine::default();
        for assignment in assignments {
            options = options.option("--set", assignment);
        }
        options.optional("--threads", self.settings.get("THREADS"))
    }
}

fn test_of_study(targets: &[Target], settings: &MakeSettings) -> Result<Option<PathBuf>> {
    if !targets.iter().any(Target::is_study) || !settings.is_set("TEST") {
        return Ok(None);
    }
    if targets.iter().any(|target| target.makes_something() && !target.is_study()) {
        return Err(RequestError::TestOfStudyAndModel.into());
    }
    Ok(settings.path("TEST"))
}

fn ensure_apart_from(corpus: &Path, settings: &MakeSettings) -> Result<()> {
    for (name, harm) in APART_FROM_CORPUS {
        let Some(path) = settings.peek(name).map(as_path) else { continue };
        // To label the corpus itself shows its mistakes, and adds nothing to it.
        let labels_corpus = name == "NEW" && is_same_place(&path, corpus);
        if path.exists() && lies_in(&path, corpus) && !labels_corpus {
            let corpus = corpus.to_owned();
            return Err(RequestError::InsideCorpus { name, path, corpus, harm }.into());
        }
    }
    Ok(())
}
