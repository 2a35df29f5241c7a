//! `lexcat verify`: checking a run against its manifest.

use std::path::PathBuf;

use anyhow::Result;
use lexcat_workflow::verify;

use crate::output;

#[derive(clap::Args)]
pub struct Verify {
    /// A manifest.json, or the folder that has it
    manifest: PathBuf,
    /// Check another run's outputs, such as a repeat, not those beside the manifest
    #[arg(long, value_name = "DIR")]
    run: Option<PathBuf>,
}

impl Verify {
    pub fn run(&self) -> Result<()> {
        let verified = verify(&self.manifest, self.run.as_deref())?;
        output::print(&format!("{verified}\n"))
    }
}
