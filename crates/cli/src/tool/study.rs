//! `lexcat study`: run a study's conditions and report on them.

use std::path::PathBuf;

use anyhow::Result;
use lexcat_annotation::Annotations;
use lexcat_artifact::Shard;
use lexcat_corpus::Corpus;
use lexcat_evaluation::{ReportFiles, ReportPaths};
use lexcat_export::ConditionExport;
use lexcat_output::digest_of_file;
use lexcat_study::{Study, StudyReport, Workspace};

use crate::common::Common;

const TERMINAL_ROWS: usize = 30;

#[derive(clap::Args)]
pub struct StudyOptions {
    /// A built-in study (linguistic, intro, intro-variants, learning-curve) or a TOML file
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
    /// Write no report, but one condition's decisions, splits and vectors, into DIR/conditions/NAME
    #[arg(long, conflicts_with_all = ["shard", "report_only"], value_name = "NAME")]
    export: Option<String>,
    /// With --export: the split whose training side weighs the vectors, from 0
    #[arg(long, requires = "export", default_value_t = 0, value_name = "N")]
    split: usize,
}

enum Outputs<'a> {
    Report(ReportFiles<'a>),
    Condition(&'a str, ConditionExport),
}

impl StudyOptions {
    pub fn run(&self, common: &Common) -> Result<()> {
        let mut study =
            Study::load(&self.study, common.recipe.as_deref(), &common.set, self.scale_thresholds)?;
        let outputs = match &self.export {
            Some(name) => {
                let folder = self.output.join("conditions").join(name.replace('/', "-"));
                Outputs::Condition(name, ConditionExport::claim(&folder, common.guard(&[]))?)
            }
            None => Outputs::Report(ReportFiles::claim(&self.report_paths(), common.guard(&[]))?),
        };
        let corpus = Corpus::open(&self.corpus)?;
        study.check_ingest_of(&corpus)?;
        let annotations = self.annotations.as_deref().map(Annotations::open).transpose()?;
        study.keep_possible(&corpus, annotations.as_ref())?;

        // Two builds may share a version number, so the program is known by its bytes.
        let program = digest_of_file(&std::env::current_exe()?)?;
        let workspace =
            Workspace::prepare(&study, &corpus, annotations.as_ref(), &self.output, &program)?;
        let outputs = match outputs {
            Outputs::Report(files) => files,
            Outputs::Condition(name, files) => {
                return Ok(files.write(
                    &workspace.condition(name)?,
                    self.split,
                    common.memory(),
                )?);
            }
        };
        if !self.report_only {
            workspace.train(self.shard.unwrap_or(Shard::WHOLE), common.memory())?;
        }
        if self.shard.is_some() {
            return Ok(());
        }
        let results = workspace.results()?;
        let findings = StudyReport::new(&study, &corpus, &results)?;
        Ok(outputs.write(&findings.report, || findings.to_json(), TERMINAL_ROWS)?)
    }

    fn report_paths(&self) -> ReportPaths {
        ReportPaths {
            text: vec![self.output.join("report.txt"), "-".into()],
            json: vec![self.output.join("report.json")],
            page: Some(self.output.join("report.html")),
            tables: Some(self.output.join("tables")),
        }
    }
}
