//! The options of `lexcat inspect`.

use std::path::PathBuf;

use anyhow::Result;
use lexcat_export::Description;

use crate::output;

#[derive(clap::Args)]
pub struct Inspect {
    /// Any file that a lexcat stage wrote
    file: PathBuf,
    /// Print JSON, with every row of every table
    #[arg(long)]
    json: bool,
    /// The most rows to show of each table
    #[arg(long, value_name = "N", default_value_t = 40)]
    rows: usize,
}

impl Inspect {
    pub fn run(&self) -> Result<()> {
        let description = Description::of_file(&self.file)?;
        if self.json {
            return output::print(&output::pretty(&description.to_json())?);
        }
        output::print(&description.into_text(self.rows))
    }
}
