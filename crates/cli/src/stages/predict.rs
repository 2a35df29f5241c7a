//! The options of `lexcat-predict`.

use std::path::PathBuf;

use anyhow::Result;
use lexcat_corpus::IngestSettings;
use lexcat_export::{
    NewDocuments, PredictionFormat, PredictionSettings, PredictionWriter, ReviewFiles,
};
use lexcat_model::{Model, Offer, PredictorPool};
use lexcat_output::Output;
use lexcat_recipe::ensure_all_for_prediction;

use super::ingest::ReadOptions;
use crate::common::Common;
use crate::output;
use crate::program::{Program, usage};
use crate::review::{ReviewOptions, Separator};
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
    /// Neither give nor list a label with a lower score than this
    #[arg(long, value_name = "SCORE", value_parser = finite, allow_negative_numbers = true)]
    min_score: Option<f32>,
    /// Never give this label; may be repeated
    #[arg(long, value_name = "LABEL")]
    exclude: Vec<String>,
    /// Say of each document why it does not get this label; may be repeated
    #[arg(long, value_name = "LABEL")]
    why_not: Vec<String>,
    /// Write CSV, which lexcat-ingest reads again once its labels column is corrected
    #[arg(long)]
    csv: bool,
    /// Answer each JSON line of standard input at once; one that cannot be labelled gets an error
    #[arg(long, conflicts_with_all = ["csv", "output", "separator", "page", "queued", "strict", "tagger", "encoding"])]
    stream: bool,
    /// Write to a file, not to standard output
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    review: ReviewOptions,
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

fn finite(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|score: &f32| score.is_finite()).ok_or("write a number, such as 0.2")
}

impl Program for Predict {
    fn common(&self) -> &Common {
        &self.common
    }

    fn run(&self) -> Result<()> {
        self.ensure_no_idle_option()?;
        let recipe = self.common.recipe()?;
        let format = self.format()?;
        let destination = self.destination(format)?;

        let model = Model::open(&self.model)?;
        let reading = self.reading.over(recipe.ingest)?;
        let offer = self.offer(&model, &reading)?;
        let mut documents = NewDocuments::new(&self.inputs, reading, &model)?;
        let writer = PredictionWriter::new(&model, &offer, &self.settings())?;
        let tags = self.tags.tags_for(&model, &self.common.set, |tagger, cache| {
            Ok(documents.tag(tagger, cache)?)
        })?;
        let predictors = PredictorPool::new(&model, tags.as_ref())?;

        match destination {
            Destination::InOrder(output) if self.stream => {
                output::to(&output, |out| writer.write_stream(&documents, &predictors, out))
            }
            Destination::InOrder(output) => {
                output::to(&output, |out| writer.write(&documents, &predictors, format, out))
            }
            Destination::Review(files) => {
                Ok(writer.write_review(&documents, &predictors, &files)?)
            }
        }
    }
}

enum Destination {
    /// That of the input.
    InOrder(Output<'static>),
    Review(Box<ReviewFiles>),
}

impl Predict {
    fn ensure_no_idle_option(&self) -> Result<()> {
        if !self.reading.label_field.is_empty() {
            return Err(usage("predict reads no labels; leave out --label-field"));
        }
        if self.stream && self.inputs != [PathBuf::from("-")] {
            return Err(usage("--stream reads standard input; give - as the only input"));
        }
        Ok(ensure_all_for_prediction(&self.common.set)?)
    }

    fn destination(&self, format: PredictionFormat) -> Result<Destination> {
        let guard = self.common.guard(&self.inputs);
        let path = self.output.as_deref();
        Ok(if self.review.is_wanted() {
            Destination::Review(Box::new(self.review.claim(path, guard)?))
        } else {
            Destination::InOrder(output::claim(path, format.output_kind(), guard)?)
        })
    }

    fn offer(&self, model: &Model, reading: &IngestSettings) -> Result<Offer> {
        let mut offer = model.offer_under(reading)?.without(&self.exclude)?;
        let is_probability = |score: f32| (0.0..=1.0).contains(&score);
        if model.review_rule().is_some() && !self.min_score.is_none_or(is_probability) {
            return Err(usage(
                "this model's scores are probabilities; give a --min-score from 0 to 1",
            ));
        }
        offer.min_score = self.min_score;
        Ok(offer)
    }

    fn settings(&self) -> PredictionSettings {
        PredictionSettings {
            top: self.top.map(|top| top as usize),
            explain: self.explain,
            precision: self.precision,
            why_not: self.why_not.clone(),
        }
    }

    /// The options go before the output's name.
    fn format(&self) -> Result<PredictionFormat> {
        let by_name = match &self.output {
            Some(path) => PredictionFormat::of_file(path)?,
            None => None,
        };
        Ok(match self.review.separator {
            Some(Separator(separator)) => PredictionFormat::Queue { separator },
            None if self.csv => PredictionFormat::CSV,
            None => by_name.unwrap_or(PredictionFormat::JsonLines),
        })
    }
}
