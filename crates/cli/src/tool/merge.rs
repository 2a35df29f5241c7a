//! `lexcat merge`: joining the shards of a stage.

use std::path::PathBuf;

use anyhow::Result;
use lexcat_output::Guard;
use lexcat_workflow::merge_shards;

#[derive(clap::Args)]
pub struct Merge {
    /// Every shard, in any order
    #[arg(required = true, value_name = "SHARD")]
    shards: Vec<PathBuf>,
    /// The artifact to write
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
}

impl Merge {
    pub fn run(&self, guard: Guard) -> Result<()> {
        Ok(merge_shards(&self.shards, &self.output, guard)?)
    }
}
