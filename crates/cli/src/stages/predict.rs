//! The options of `lexcat-predict`.

use std::path::PathBuf;

use anyhow::Result;
use lexcat_export::{NewDocuments, PredictionFormat, PredictionSettings, PredictionWriter};
use lexcat_model::{Model, PredictorPool};
use lexcat_recipe::ensure_all_for_prediction;

use super::ingest::ReadOptions;
use crate::common::Common;
use crate::output;
use crate::program::{Program, usage};
use crate::tagging::TagOptions;

/// Label new documents: one line of JSON or one row of CSV each, in input order.
#[derive(clap::Parser)]
#[command(
    name = "lexcat-predict",
    version,
    mut_arg("label_field", |option| option.hide(true)),
    after_help = "Example:\n  lexcat-predict --model model.bin new-rulings/ --top 3 --explain\n  lexcat-predict --model model.bin new-rulings/ --precision 0.95 --csv -o queue.csv"
)]
pub struct Predict {
    /// Whatever lexcat-ingest reads, a corpus, or - for standard input
    #[arg(required = true, value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    /// The output of lexcat-train
    #[arg(long, value_name = "FILE")]
    model: PathBuf,
    /// Give the scores of the K best labels, not just of the predicted ones
    #[arg(long, value_name = "K", value_parser = clap::value_parser!(u32).range(1..))]
    top: Option<u32>,
    /// Give the words behind each label
    #[arg(long)]
    explain: bool,
    /// Accept the labels that reach this precision, such as 0.95, and queue the rest for review
    #[arg(long, value_name = "P", value_parser = share)]
    precision: Option<f64>,
    /// Write CSV, which lexcat-ingest reads again once its labels column is corrected
    #[arg(long)]
    csv: bool,
    /// The CSV's separator; Dutch and Portuguese Excel expect ';'
    #[arg(long, value_name = "CHAR", value_parser = [",", ";", "tab"])]
    separator: Option<String>,
    /// Write to a file, not to standard output
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    reading: ReadOptions,
    #[command(flatten)]
    tags: TagOptions,
    #[command(flatten)]
    common: Common,
}

fn share(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|&share| share > 0.0 && share <= 1.0)
        .ok_or("write a number above 0 and at most 1, such as 0.95")
}

impl Program for Predict {
    fn common(&self) -> &Common {
        &self.common
    }

    fn run(&self) -> Result<()> {
        self.ensure_no_idle_option()?;
        let recipe = self.common.recipe()?;
        let format = self.format()?;
        let guard = self.common.guard(&self.inputs);
        let output = output::claim(self.output.as_deref(), format.output_kind(), guard)?;

        let model = Model::open(&self.model)?;
        let reading = self.reading.over(recipe.ingest)?;
        let mut documents = NewDocuments::new(&self.inputs, reading, &model)?;
        let writer = PredictionWriter::new(&model, format, self.settings())?;
        let tags = self.tags.tags_for(&model, &self.common.set, |tagger, cache| {
            Ok(documents.tag(tagger, cache)?)
        })?;
        let predictors = PredictorPool::new(&model, tags.as_ref())?;

        output::to(&output, |out| writer.write(&documents, &predictors, out))
    }
}

impl Predict {
    fn ensure_no_idle_option(&self) -> Result<()> {
        if self.reading.label_field.is_some() {
            return Err(usage("predict reads no labels; leave out --label-field"));
        }
        Ok(ensure_all_for_prediction(&self.common.set)?)
    }

    fn settings(&self) -> PredictionSettings {
        PredictionSettings {
            top: self.top.map(|top| top as usize),
            explain: self.explain,
            precision: self.precision,
        }
    }

    /// The options go before the output's name.
    fn format(&self) -> Result<PredictionFormat> {
        let by_name = match &self.output {
            Some(path) => PredictionFormat::of_file(path)?,
            None => None,
        };
        Ok(match self.separator.as_deref() {
            Some("tab") => PredictionFormat::Queue { separator: b'\t' },
            Some(character) => PredictionFormat::Queue { separator: character.as_bytes()[0] },
            None if self.csv => PredictionFormat::CSV,
            None => by_name.unwrap_or(PredictionFormat::JsonLines),
        })
    }
}
