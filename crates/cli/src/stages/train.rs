//! `lexcat-train`.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use lexcat_artifact::{Kind, Save, Shard, Storage};
use lexcat_evaluation::{CHANGES_TEXT, ChangeReport};
use lexcat_features::Counts;
use lexcat_model::{ChangesSince, Model, TrainSettings, validate, validate_shard};
use lexcat_output::Output;
use lexcat_recipe::Recipe;

use crate::common::Common;
use crate::output;
use crate::program::Program;

/// Train a model, or validate a recipe on held-out documents.
#[derive(clap::Parser)]
#[command(
    name = "lexcat-train",
    version,
    after_help = "Example:\n  lexcat-train counts.bin --validate -o heldout.bin\n  lexcat-train counts.bin -o model.bin"
)]
pub struct Train {
    /// The output of lexcat-vectorize
    counts: PathBuf,
    /// Write held-out decisions on the recipe's [validate] splits, not a model
    #[arg(long)]
    validate: bool,
    /// Report what has changed in the documents since this model, and whether learning that helps
    #[arg(long, value_name = "MODEL", conflicts_with_all = ["validate", "shard"])]
    changes_since: Option<PathBuf>,
    /// With --changes-since: exit with 1 if it is clearly worse
    #[arg(long, requires = "changes_since")]
    fail_if_worse: bool,
    /// The model, the held-out decisions or the report to write
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
    /// Do part I of N of the labels, or of the splits; join the parts with lexcat merge
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    #[command(flatten)]
    common: Common,
}

impl Program for Train {
    fn common(&self) -> &Common {
        &self.common
    }

    fn run(&self) -> Result<()> {
        let recipe = self.common.recipe()?;
        if let Some(previous) = &self.changes_since {
            return self.report_changes(previous, &recipe);
        }
        let kind = if self.validate { &Kind::HeldOut } else { &Kind::Model };
        let output =
            output::claim_artifact(&self.output, kind, self.shard, self.common.guard(&[]))?;
        let counts = Counts::open(&self.counts)?;
        if self.validate {
            self.write_decisions(&counts, &recipe, &output)
        } else {
            self.write_model(&counts, &recipe.train, &output)
        }
    }
}

impl Train {
    fn report_changes(&self, previous: &Path, recipe: &Recipe) -> Result<()> {
        let output = output::claim(Some(&self.output), &CHANGES_TEXT, self.common.guard(&[]))?;
        let counts = Counts::open(&self.counts)?;
        let changes = ChangesSince::of(&Model::open(previous)?, &counts, &recipe.train)?;
        let report = ChangeReport::new(changes, &recipe.evaluate, self.common.memory())?;
        output.write(report.to_string())?;
        if self.fail_if_worse && report.is_clearly_worse() {
            bail!("with these changes, a model is clearly worse than {}", previous.display());
        }
        Ok(())
    }

    fn write_model(
        &self,
        counts: &Counts,
        settings: &TrainSettings,
        output: &Output,
    ) -> Result<()> {
        let memory = self.common.memory();
        let storage = Storage::for_output(output);
        match self.shard {
            Some(shard) => {
                Model::fit_shard(counts, settings, memory, shard, &storage)?.save_to(output)?
            }
            None => Model::fit(counts, settings, memory)?.save_to(output)?,
        }
        Ok(())
    }

    fn write_decisions(&self, counts: &Counts, recipe: &Recipe, output: &Output) -> Result<()> {
        let Recipe { train, validate: splits, .. } = recipe;
        let memory = self.common.memory();
        let storage = Storage::for_output(output);
        match self.shard {
            Some(shard) => {
                validate_shard(counts, train, splits, memory, shard, &storage)?.save_to(output)?
            }
            None => validate(counts, train, splits, memory, &storage)?.save_to(output)?,
        }
        Ok(())
    }
}
