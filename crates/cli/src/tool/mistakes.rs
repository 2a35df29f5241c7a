//! The options of `lexcat mistakes`.

use std::path::PathBuf;

use anyhow::Result;
use lexcat_corpus::Corpus;
use lexcat_export::write_mistakes;
use lexcat_model::{HeldOut, Model};
use lexcat_output::Guard;

use crate::review::ReviewOptions;

#[derive(clap::Args)]
pub struct MistakesOptions {
    /// The output of lexcat-train --validate
    decisions: PathBuf,
    /// The corpus that was validated
    #[arg(long, value_name = "FILE")]
    corpus: PathBuf,
    /// A model of that corpus, by which the page marks the words behind each label
    #[arg(long, value_name = "FILE", requires = "page")]
    model: Option<PathBuf>,
    /// Write the queue to a file, not to standard output
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    review: ReviewOptions,
}

impl MistakesOptions {
    pub fn run(&self, guard: Guard) -> Result<()> {
        let files = self.review.claim(self.output.as_deref(), guard)?;
        let held_out = HeldOut::open(&self.decisions)?;
        let corpus = Corpus::open(&self.corpus)?;
        let model = self.model.as_ref().map(Model::open).transpose()?;
        Ok(write_mistakes(&held_out, &corpus, model.as_ref(), &files)?)
    }
}
