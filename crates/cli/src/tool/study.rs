//! Studies: many conditions on shared splits, each result saved as it is finished.

mod definition;
mod report;
mod run;

use std::path::PathBuf;

use anyhow::Result;
use lexcat_annotation::Annotations;
use lexcat_artifact::Shard;
use lexcat_corpus::Corpus;

pub use self::definition::Study;
use self::run::Workspace;
pub use self::run::{COUNTS_FOLDER, RESULTS_FOLDER, SavedResult};
use crate::Common;
use crate::report_files::{ReportFiles, ReportPaths};

const TERMINAL_ROWS: usize = 30;

#[derive(clap::Args)]
pub struct StudyOptions {
    /// A built-in study (linguistic, intro, intro-variants) or a TOML file
    study: String,
    /// The output of lexcat-ingest
    corpus: PathBuf,
    /// The corpus's annotations, for conditions with lemmas or parts of speech
    #[arg(long, value_name = "FILE")]
    annotations: Option<PathBuf>,
    /// The folder for the report, and for the results that a later run reuses
    #[arg(long, short, value_name = "DIR")]
    output: PathBuf,
    /// Scale the study's frequency thresholds to the size of this corpus
    #[arg(long)]
    scale_thresholds: bool,
    /// Do part I of N of the conditions and splits, and write no report
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Train nothing: report on saved results, and fail if one is missing
    #[arg(long, conflicts_with = "shard")]
    report_only: bool,
}

impl StudyOptions {
    pub fn run(&self, common: &Common) -> Result<()> {
        let mut study =
            Study::load(&self.study, common.recipe.as_deref(), &common.set, self.scale_thresholds)?;
        let paths = ReportPaths {
            text: vec![self.output.join("report.txt"), "-".into()],
            json: vec![self.output.join("report.json")],
            page: Some(self.output.join("report.html")),
            tables: Some(self.output.join("tables")),
        };
        let outputs = ReportFiles::claim(&paths, common.guard(&[]))?;
        let corpus = Corpus::open(&self.corpus)?;
        study.check_ingest_of(&corpus)?;
        let annotations = self.annotations.as_deref().map(Annotations::open).transpose()?;
        study.keep_possible(&corpus, annotations.as_ref())?;
        let workspace = Workspace::prepare(&study, &corpus, annotations.as_ref(), &self.output)?;
        if !self.report_only {
            workspace.train(self.shard.unwrap_or(Shard::WHOLE))?;
        }
        if self.shard.is_some() {
            return Ok(());
        }
        let (report, json) = report::of(&study, &corpus, &workspace.results()?)?;
        outputs.write(&report, || json.clone(), TERMINAL_ROWS)
    }
}
