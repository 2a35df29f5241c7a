//! The options of `lexcat export`.

use std::path::PathBuf;

use anyhow::Result;
use lexcat_export::{ArtifactExport, ExportForm};

use crate::common::Common;
use crate::output;
use crate::program::usage;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("form"))]
pub struct Export {
    /// Any file that a lexcat stage wrote
    file: PathBuf,
    /// Of a corpus: write a text file a document into DIR, or with -, print the texts with end marks
    #[arg(long, group = "form", value_name = "DIR")]
    for_tagger: Option<PathBuf>,
    /// Of counts: print each column's number, family and term
    #[arg(long, group = "form")]
    terms: bool,
    /// Of counts: print each label's number and name
    #[arg(long, group = "form")]
    labels: bool,
    /// Of counts: print the labelled documents as the recipe's [train] table weighs them
    #[arg(long, group = "form")]
    vectors: bool,
    /// With --vectors: learn the columns and weights from the training side of this split, from 0
    #[arg(long, requires = "vectors", value_name = "N")]
    split: Option<usize>,
    /// Of held-out decisions: print which ids each split trains, tunes and tests on
    #[arg(long, group = "form")]
    splits: bool,
    /// Write to a file, not to standard output
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Export {
    pub fn run(&self, common: &Common) -> Result<()> {
        let export = ArtifactExport::open(&self.file, self.form(common)?)?;
        let guard = common.guard(&[]);
        if let Some(folder) = self.for_tagger.as_ref().filter(|folder| *folder != "-") {
            if self.output.is_some() {
                return Err(usage("--for-tagger DIR writes no other file; leave out -o"));
            }
            return Ok(export.write_text_files(folder, guard)?);
        }
        let output = output::claim(self.output.as_deref(), export.output_kind(), guard)?;
        output::to(&output, |out| export.write(out))
    }

    fn form(&self, common: &Common) -> Result<ExportForm> {
        Ok(if self.for_tagger.is_some() {
            ExportForm::TextsForTagger
        } else if self.terms {
            ExportForm::Terms
        } else if self.labels {
            ExportForm::Labels
        } else if self.vectors {
            ExportForm::Vectors { recipe: Box::new(common.recipe()?), split: self.split }
        } else if self.splits {
            ExportForm::Splits
        } else {
            ExportForm::Whole
        })
    }
}
