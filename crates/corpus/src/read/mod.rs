//! Reading records from any input, in parallel and in input order.
//!
//! One thread walks the inputs and cuts them into jobs; the pool parses those. A new format is a
//! module here and an arm in [`source`].

mod binary;
mod census;
mod decode;
mod delimited;
mod fields;
mod fingerprint;
mod html;
mod json;
mod label_cell;
mod lines;
mod queue;
mod quotes;
mod rechtspraak;
mod source;
mod table;
mod text;
mod walk;
mod xlsx;
mod zip;

use std::cell::Cell;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use bincode::{Decode, Encode};
use lexcat_artifact::{Artifact, Shard, in_order};

use self::census::Census;
pub(crate) use self::census::MissingFields;
pub(crate) use self::decode::encoding_named;
pub use self::decode::{open_text, read_text};
use self::fields::Fields;
pub use self::fingerprint::fingerprint;
pub(crate) use self::source::is_one_document;
pub use self::walk::{documents_in, files_in, is_task_log};
use crate::date::WrittenDate;
use crate::record::Refusal;
use crate::{Corpus, IngestSettings, Outcome, Record};

/// Input bytes in one job.
const JOB_BYTES: usize = 256 << 10;
/// Single documents in one job.
const JOB_FILES: usize = 64;

/// Consecutive records of one input.
#[derive(Encode, Decode)]
pub struct Batch {
    pub input: usize,
    pub outcomes: Vec<Outcome>,
}

impl Batch {
    pub fn records(&self) -> impl Iterator<Item = &Record> {
        self.outcomes.iter().filter_map(|outcome| outcome.record.as_ref().ok())
    }
}

/// What every parser needs to know.
struct Rules<'a> {
    settings: &'a IngestSettings,
    fields: Fields,
    /// A review queue has the usual names, whatever the user's own files have.
    queue_fields: &'a Fields,
    census: &'a Census,
    encoding: Option<&'static encoding_rs::Encoding>,
}

type Job = Box<dyn FnOnce(&Rules) -> Result<Vec<Outcome>> + Send>;

/// Where readers hand in their parsing work.
struct Feed<'a> {
    rules: &'a Rules<'a>,
    submit: &'a dyn Fn(Job) -> Result<()>,
    allowance: zip::Allowance,
}

impl Feed<'_> {
    fn push(&self, job: impl FnOnce(&Rules) -> Vec<Outcome> + Send + 'static) -> Result<()> {
        (self.submit)(Box::new(|rules| Ok(job(rules))))
    }

    fn refuse(&self, file: &Arc<str>, line: u64, refusal: Refusal) -> Result<()> {
        let outcome = Outcome::new(file, line, Err(refusal));
        self.push(|_| vec![outcome])
    }
}

/// Reads files, folders, corpora and `-` (standard input). `work` runs on the thread pool, and
/// `consume` gets its results in input order.
pub fn read<T: Send, E: From<crate::Error> + Send>(
    inputs: &[PathBuf],
    settings: &IngestSettings,
    shard: Shard,
    work: impl Fn(Batch) -> Result<T, E> + Sync,
    consume: impl FnMut(T) -> Result<(), E>,
) -> Result<(), E> {
    let missing = read_with_corrections(inputs, &[], settings, shard, work, consume)?;
    // One shard cannot tell what the others hold.
    if shard == Shard::WHOLE && missing.met_fields() {
        Ok(missing.check().map_err(crate::Error::from)?)
    } else {
        Ok(())
    }
}

/// As [`read`]. Batches number the corrections after the inputs.
pub(crate) fn read_with_corrections<T: Send, E: From<crate::Error> + Send>(
    inputs: &[PathBuf],
    corrections: &[PathBuf],
    settings: &IngestSettings,
    shard: Shard,
    work: impl Fn(Batch) -> Result<T, E> + Sync,
    mut consume: impl FnMut(T) -> Result<(), E>,
) -> Result<MissingFields, E> {
    if inputs.is_empty() {
        return Err(crate::Error::from(anyhow::anyhow!("no input was given")).into());
    }
    let encoding =
        settings.encoding.as_deref().map(encoding_named).transpose().map_err(crate::Error::from)?;
    let fields = Fields::new(settings, settings.for_prediction);
    let census = Census::new(match settings.for_prediction {
        true => settings.typed_fields.clone(),
        false => fields.named.iter().map(|(_, name)| name.clone()).collect(),
    });
    let queue_fields = &Fields::new(&IngestSettings::default(), true);
    let input_rules = Rules { settings, fields, queue_fields, census: &census, encoding };
    // The documents that go with a queue were read by predict, and are read here as they were there.
    let correction_rules = Rules { fields: Fields::new(settings, true), ..input_rules };
    let work = &work;
    in_order(
        |jobs| {
            let dealt = Cell::new(0);
            for (input, path) in inputs.iter().chain(corrections).enumerate() {
                let rules = if input < inputs.len() { &input_rules } else { &correction_rules };
                let submit = |job: Job| match shard.is_dealt(dealt.replace(dealt.get() + 1)) {
                    true => Ok(jobs.push(move || {
                        work(Batch { input, outcomes: job(rules).map_err(crate::Error::from)? })
                    })?),
                    false => Ok(()),
                };
                let feed = Feed { rules, submit: &submit, allowance: Default::default() };
                if Artifact::is_one(path) {
                    // Its fields were found when it was made.
                    census.waive();
                    corpus(path, &feed).map_err(crate::Error::from)?;
                } else {
                    source::input(path, &feed).map_err(crate::Error::from)?;
                }
            }
            Ok(())
        },
        |result| consume(result?),
    )?;
    Ok(census.finish())
}

fn corpus(path: &Path, feed: &Feed) -> Result<()> {
    let corpus = Arc::new(Corpus::open(path)?);
    let file: Arc<str> = path.to_string_lossy().into();
    (0..corpus.blocks()).try_for_each(|block| {
        let (corpus, file) = (corpus.clone(), file.clone());
        (feed.submit)(Box::new(move |_| {
            let (catalogue, mut buffer) = (&corpus.catalogue, Vec::new());
            let name = |label: u32| catalogue.labels[label as usize].clone();
            let outcome = |(at, text): (usize, crate::Text)| {
                let document = &catalogue.documents[at];
                let parents = catalogue.parents.iter().filter(|_| at == 0);
                let record = Record {
                    id: document.id.clone(),
                    text: text.text.to_owned(),
                    field: document.field,
                    sections: text.sections,
                    labels: document
                        .labels
                        .as_ref()
                        .map(|labels| labels.iter().copied().map(name).collect()),
                    parents: parents.map(|&(child, parent)| (name(child), name(parent))).collect(),
                    date: document.date.map(WrittenDate::Clear),
                    modified: document.modified.clone(),
                    ..Record::default()
                };
                Outcome::new(&file, at as u64 + 1, Ok(record))
            };
            Ok(corpus
                .block_range(block)
                .zip(corpus.texts(block, &mut buffer)?)
                .map(outcome)
                .collect())
        }))
    })
}
