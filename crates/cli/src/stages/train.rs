use std::path::PathBuf;

use anyhow::Result;
use lexcat_artifact::{Kind, Shard};
use lexcat_features::Counts;

use crate::{Common, Program, output};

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
        output::claim_artifact(&self.output, kind, self.shard, self.common.guard(&[]))?;
        let counts = Counts::open(&self.counts)?;
        match self.validate {
            true => lexcat_model::validate(
                &counts,
                &recipe.train,
                &recipe.validate,
                self.shard,
                &self.output,
            ),
            false => lexcat_model::train(&counts, &recipe.train, self.shard, &self.output),
        }
    }
}
