//! `lexcat-train`.

use std::path::PathBuf;

use anyhow::Result;
use lexcat_artifact::{Kind, Save, Shard, Storage};
use lexcat_features::Counts;
use lexcat_model::{Model, TrainSettings, validate, validate_shard};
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
    /// The model or held-out decisions to write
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
