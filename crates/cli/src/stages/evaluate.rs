use std::path::PathBuf;

use anyhow::Result;
use lexcat_annotation::Part;
use lexcat_corpus::Corpus;
use lexcat_evaluation::{EvaluateSettings, Run, compare, report, to_json};
use lexcat_model::{HeldOut, Model};

use crate::report_files::{ReportFiles, ReportPaths};
use crate::tagging::TagOptions;
use crate::{Common, Program, usage};

const TERMINAL_ROWS: usize = 40;

/// Score held-out decisions, or a model on a test corpus, and compare later runs with the first.
#[derive(clap::Parser)]
#[command(
    name = "lexcat-evaluate",
    version,
    after_help = "Example:\n  lexcat-evaluate baseline.bin stems.bin --html report.html\n  lexcat-evaluate --model model.bin test-corpus.bin --json"
)]
pub struct Evaluate {
    /// Held-out decisions; with --model, one corpus
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// A model to test; repeat it to compare models
    #[arg(long, value_name = "FILE")]
    model: Vec<PathBuf>,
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
        let outputs = ReportFiles::claim(&self.report_paths(), self.common.guard(&self.files))?;
        let runs = match &self.files[..] {
            files if self.model.is_empty() => named(files)
                .map(|(name, path)| Run::of_held_out(name, &HeldOut::open(path)?, &settings))
                .collect::<Result<Vec<_>>>()?,
            [corpus] => {
                let corpus = Corpus::open(corpus)?;
                named(&self.model)
                    .map(|(name, path)| self.test(name, &Model::open(path)?, &corpus, &settings))
                    .collect::<Result<_>>()?
            }
            _ => {
                return Err(usage(
                    "--model takes one corpus; join test documents with lexcat-ingest",
                ));
            }
        };
        let comparisons = compare(runs[1..].iter().map(|run| (run, &runs[0])), settings.measure)?;
        let report = report::runs::report(&runs, &comparisons);
        outputs.write(&report, || to_json(&runs, &comparisons), TERMINAL_ROWS)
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

    fn test(
        &self,
        name: String,
        model: &Model,
        corpus: &Corpus,
        settings: &EvaluateSettings,
    ) -> Result<Run> {
        let tags = self.tags.tags_for(model, &self.common.set, |tagger, cache| {
            tagger.tag_corpus(corpus, Part::new(corpus, None, None), cache)
        })?;
        let tested = lexcat_model::test(model, corpus, tags.as_ref())?;
        let provenance =
            model.artifact.as_input("model").with_input("test corpus", corpus.artifact.digest);
        Ok(Run::of_test(name, tested, provenance, settings))
    }
}

/// Runs go by their file's name where that tells them apart, so that a report is the same in any folder.
fn named(paths: &[PathBuf]) -> impl Iterator<Item = (String, &PathBuf)> {
    let is_enough = paths
        .iter()
        .enumerate()
        .all(|(at, path)| paths[..at].iter().all(|other| other.file_stem() != path.file_stem()));
    paths.iter().map(move |path| {
        (
            path.file_stem()
                .filter(|_| is_enough)
                .unwrap_or(path.as_os_str())
                .to_string_lossy()
                .into_owned(),
            path,
        )
    })
}
