use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Mutex;

use anyhow::{Context, Result};
use lexcat_annotation::Tags;
use lexcat_artifact::{Shard, progress};
use lexcat_corpus::{Account, Batch, IngestSettings, language, read, text_digest};
use lexcat_model::{Model, Predictor};

use super::ingest::ReadOptions;
use crate::kinds::{PREDICTIONS, QUEUE};
use crate::predictions::Layout;
use crate::tagging::TagOptions;
use crate::{Common, Program, output, usage};

/// Label new documents: one line of JSON or one row of CSV each, in input order.
#[derive(clap::Parser)]
#[command(
    name = "lexcat-predict",
    version,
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
        let recipe = self.common.recipe()?;
        let kind = if self.csv_separator()?.is_some() { &QUEUE } else { &PREDICTIONS };
        let output = output::claim(self.output.as_deref(), kind, self.common.guard(&self.inputs))?;
        let model = Model::open(&self.model)?;
        let settings =
            self.reading.over(recipe.ingest)?.after_training(model.artifact.settings("ingest")?);
        let layout = self.layout(&model)?;
        // An outside tagger needs a pass of its own, and standard input can be read only once.
        let (mut inputs, mut spool) = (self.inputs.clone(), None);
        let tags = self.tags.tags_for(&model, &self.common.set, |tagger, cache| {
            if let Some(input) = inputs.iter_mut().find(|input| *input == "-") {
                *input = spool.insert(tempfile::tempdir()?).path().join("stdin");
                std::io::copy(&mut std::io::stdin(), &mut std::fs::File::create(input)?)?;
            }
            tagger.tag(None, cache, |submit| {
                read(&inputs, &settings, Shard::WHOLE, Ok, |batch| {
                    batch.records().try_for_each(|record| submit(&record.id, &record.text))
                })
            })
        })?;
        output::to(&output, |out| predict(&model, tags.as_ref(), &inputs, &settings, &layout, out))
    }
}

impl Predict {
    fn layout<'a>(&self, model: &'a Model) -> Result<Layout<'a>> {
        let cutoff = |precision: f64| {
            let curve = model.precision_curve().with_context(|| {
                format!(
                    "{} gives no probabilities to review by; train it with the default recipe",
                    self.model.display()
                )
            })?;
            let cutoff = curve.cutoff(precision);
            if cutoff > 1.0 {
                log::warn!(
                    "this model never reached a precision of {precision} in training, so every label goes to review"
                );
            }
            anyhow::Ok(cutoff)
        };
        Ok(Layout {
            labels: &model.labels,
            top: self.top.map(|top| (top as usize).min(model.labels.len())),
            explain: self.explain,
            cutoff: self.precision.map(cutoff).transpose()?,
            csv_separator: self.csv_separator()?,
        })
    }

    /// `None` for JSON Lines.
    fn csv_separator(&self) -> Result<Option<u8>> {
        let ending = self.output.as_ref().and_then(|path| path.extension()).unwrap_or_default();
        if ending.eq_ignore_ascii_case("xlsx") {
            return Err(usage(
                "lexcat writes no workbooks; give a name that ends in .csv, which Excel opens",
            ));
        }
        Ok(match self.separator.as_deref() {
            Some("tab") => Some(b'\t'),
            Some(separator) => separator.bytes().next(),
            None => (self.csv || ending.eq_ignore_ascii_case("csv")).then_some(b','),
        })
    }
}

fn predict(
    model: &Model,
    tags: Option<&Tags>,
    inputs: &[PathBuf],
    settings: &IngestSettings,
    layout: &Layout,
    out: &mut dyn std::io::Write,
) -> Result<()> {
    let (idle, mut account, mut fields) =
        (Mutex::default(), Account::new(inputs, settings, None)?, BTreeMap::new());
    let work = |batch: Batch| {
        let mut lines = Vec::new();
        let records = batch.records().take(if settings.strict {
            batch.outcomes.iter().take_while(|outcome| outcome.record.is_ok()).count()
        } else {
            usize::MAX
        });
        Predictor::lend(&idle, model, tags, |predictor| {
            records.into_iter().try_for_each(|record| layout.write(predictor, record, &mut lines))
        })?;
        Ok((batch, lines))
    };
    let mut sample = language::Sample::default();
    out.write_all(&layout.header()?)?;
    let bar = progress("documents", None);
    read(inputs, settings, Shard::WHOLE, work, |(batch, lines)| {
        bar.suspend(|| out.write_all(&lines).and_then(|()| out.flush()))?;
        bar.inc(batch.outcomes.len() as u64);
        for (_, record) in account.admit(batch)? {
            *fields.entry(record.field).or_default() += 1;
            sample.offer(text_digest(&record.id), &record.text);
        }
        Ok(())
    })?;
    drop(bar);
    account.check()?;
    model.warn_of_other_texts(&fields, sample.language());
    account.close()
}
