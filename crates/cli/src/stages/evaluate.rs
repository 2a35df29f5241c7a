//! `lexcat-evaluate`: score and compare runs.

use std::collections::HashSet;
use std::path::PathBuf;

use anyhow::{Result, bail};
use lexcat_annotation::Part;
use lexcat_corpus::Corpus;
use lexcat_evaluation::report::Report;
use lexcat_evaluation::{
    ComparisonVerdict, EvaluateSettings, ReportFiles, ReportPaths, Run, compare, to_json,
};
use lexcat_model::Model;

use crate::common::Common;
use crate::program::{Program, usage};
use crate::tagging::TagOptions;

const TERMINAL_ROWS: usize = 40;

/// Score held-out decisions, or a model on a test corpus, and compare later runs with the first.
#[derive(clap::Parser)]
#[command(
    name = "lexcat-evaluate",
    version,
    after_help = "Example:\n  lexcat-evaluate baseline.bin stems.bin --html report.html\n  lexcat-evaluate --model model.bin test-corpus.bin --json"
)]
pub struct Evaluate {
    /// Held-out decisions, or another model's as JSON Lines; with --model, one corpus
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// A model to test; repeat it to compare models
    #[arg(long, value_name = "FILE")]
    model: Vec<PathBuf>,
    /// Exit with 1 if a later run is worse than the first
    #[arg(long)]
    fail_if_worse: bool,
    /// Print JSON, not tables
    #[arg(long)]
    json: bool,
    /// Also write the JSON to a file
    #[arg(long, value_name = "FILE")]
    json_file: Option<PathBuf>,
    /// Also write the report as one self-contained page
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Also write each table as CSV and LaTeX, and each plot as SVG
    #[arg(long, value_name = "DIR")]
    tables: Option<PathBuf>,
    /// Write to a file what would be printed
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    tags: TagOptions,
    #[command(flatten)]
    common: Common,
}

impl Program for Evaluate {
    fn common(&self) -> &Common {
        &self.common
    }

    fn run(&self) -> Result<()> {
        let settings = self.common.recipe()?.evaluate;
        if self.fail_if_worse && self.files.len().max(self.model.len()) < 2 {
            return Err(usage("--fail-if-worse needs two runs or more, the old one first"));
        }
        let outputs = ReportFiles::claim(&self.report_paths(), self.common.guard(&self.files))?;
        let runs = if self.model.is_empty() {
            self.held_out_runs(&settings)?
        } else {
            self.test_runs(&settings)?
        };
        let comparisons = compare(runs[1..].iter().map(|run| (run, &runs[0])), settings.measure)?;
        let report = Report::of_runs(&runs, &comparisons)?;
        outputs.write(&report, || to_json(&runs, &comparisons), TERMINAL_ROWS)?;
        match comparisons.iter().find(|it| it.verdict == ComparisonVerdict::Worse) {
            Some(worse) if self.fail_if_worse => {
                bail!("{} is worse than {} on {}", worse.run, worse.against, worse.measure.name())
            }
            _ => Ok(()),
        }
    }
}

impl Evaluate {
    fn report_paths(&self) -> ReportPaths {
        let mut paths = ReportPaths {
            text: Vec::new(),
            json: self.json_file.iter().cloned().collect(),
            page: self.html.clone(),
            tables: self.tables.clone(),
        };
        let printed = if self.json { &mut paths.json } else { &mut paths.text };
        printed.push(self.output.clone().unwrap_or("-".into()));
        paths
    }

    fn held_out_runs(&self, settings: &EvaluateSettings) -> Result<Vec<Run>> {
        let files: Vec<_> = self.files.iter().cloned().zip(run_names(&self.files)).collect();
        Ok(Run::of_files(&files, settings)?)
    }

    fn test_runs(&self, settings: &EvaluateSettings) -> Result<Vec<Run>> {
        let [corpus] = &self.files[..] else {
            return Err(usage("--model takes one corpus; join test documents with lexcat-ingest"));
        };
        let corpus = Corpus::open(corpus)?;
        let mut runs = Vec::new();
        for (path, name) in self.model.iter().zip(run_names(&self.model)) {
            let model = Model::open(path)?;
            let tags = self.tags.tags_for(&model, &self.common.set, |tagger, cache| {
                Ok(tagger.tag_corpus(&corpus, Part::new(&corpus, None, None), cache)?)
            })?;
            let decisions = lexcat_model::test(&model, &corpus, tags.as_ref())?;
            runs.push(Run::of_test(name, decisions, settings)?);
        }
        Ok(runs)
    }
}

/// Runs go by their file's name where that tells them apart, so that a report is the same in any folder.
fn run_names(paths: &[PathBuf]) -> Vec<String> {
    let stems: HashSet<_> = paths.iter().map(|path| path.file_stem()).collect();
    let stems_differ = stems.len() == paths.len();
    let name = |path: &PathBuf| match path.file_stem() {
        Some(stem) if stems_differ => stem.to_string_lossy().into_owned(),
        _ => path.to_string_lossy().into_owned(),
    };
    paths.iter().map(name).collect()
}
