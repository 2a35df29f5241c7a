//! The options of the commands that write a review queue.

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use lexcat_export::{PredictionFormat, ReviewFiles};
use lexcat_output::Guard;

/// Of the cells in a CSV file.
#[derive(Clone, Copy)]
pub struct Separator(pub u8);

impl Separator {
    pub fn parser() -> impl TypedValueParser<Value = Self> {
        let names = PossibleValuesParser::new([",", ";", "tab"]);
        names.map(|name| Self(if name == "tab" { b'\t' } else { name.as_bytes()[0] }))
    }
}

#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub struct ReviewOptions {
    /// The CSV's separator; Dutch and Portuguese Excel expect ';'
    #[arg(long, value_name = "CHAR", value_parser = Separator::parser())]
    pub separator: Option<Separator>,
    /// Also write the queue as a page for a browser; both then have the most useful documents first
    #[arg(long, value_name = "FILE")]
    page: Option<PathBuf>,
    /// Keep copies of the queue's documents here, for lexcat-ingest --queued
    #[arg(long, value_name = "DIR", requires = "page")]
    queued: Option<PathBuf>,
}

impl ReviewOptions {
    pub fn is_wanted(&self) -> bool {
        self.page.is_some()
    }

    /// Without a path, the queue goes to standard output.
    pub fn claim(&self, queue: Option<&Path>, guard: Guard) -> Result<ReviewFiles> {
        let queue = queue.unwrap_or(Path::new("-"));
        PredictionFormat::ensure_no_workbook(queue)?;
        let mut files = ReviewFiles::claim(queue, self.page.as_deref(), guard)?;
        files.separator = self.separator.map_or(files.separator, |separator| separator.0);
        files.queued = self.queued.clone();
        Ok(files)
    }
}
