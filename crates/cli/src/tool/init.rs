//! `lexcat init`: setting up a working folder.

use std::path::PathBuf;

use anyhow::Result;
use lexcat_output::Guard;
use lexcat_workflow::{init, upgrade_makefile};

#[derive(clap::Args)]
pub struct Init {
    /// The folder, which is made if need be
    folder: PathBuf,
    /// Add the invented sample documents, so that make runs at once
    #[arg(long)]
    sample: bool,
    /// Replace only the Makefile, and keep the old one as Makefile.old
    #[arg(long, conflicts_with = "sample")]
    upgrade: bool,
}

impl Init {
    pub fn run(&self, guard: Guard) -> Result<()> {
        if self.upgrade {
            return Ok(upgrade_makefile(&self.folder, guard)?);
        }
        let count = init(&self.folder, self.sample, guard)?;
        let folder = self.folder.display();
        let first_command = if self.sample { "make" } else { "make CORPUS=PATH" };
        log::info!("wrote {count} files in {folder}; there, run {first_command}, or make help");
        Ok(())
    }
}
