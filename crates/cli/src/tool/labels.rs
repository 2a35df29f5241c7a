//! The options of `lexcat labels`.

use std::path::PathBuf;

use anyhow::Result;
use lexcat_corpus::Corpus;
use lexcat_export::{FINAL_LABELS, PredictionFormat, final_labels};
use lexcat_output::Guard;

use crate::output;

#[derive(clap::Args)]
pub struct Labels {
    /// The queue that make review wrote
    queue: PathBuf,
    /// The corpus that has learned your review of it
    #[arg(long, value_name = "FILE")]
    corpus: PathBuf,
    /// Write the CSV to a file, not to standard output
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Labels {
    pub fn run(&self, guard: Guard) -> Result<()> {
        self.output.as_deref().map(PredictionFormat::ensure_no_workbook).transpose()?;
        let output = output::claim(self.output.as_deref(), &FINAL_LABELS, guard)?;
        let table = final_labels(&self.queue, &Corpus::open(&self.corpus)?.catalogue)?;
        Ok(output.write(&table)?)
    }
}
