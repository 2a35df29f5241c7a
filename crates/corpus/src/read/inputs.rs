//! Reading a list of inputs, with the parsing spread over the thread pool.

use std::cell::Cell;
use std::path::{Path, PathBuf};

use lexcat_artifact::{Jobs, Shard, in_order};

use super::census::{Census, MissingFields};
use super::containers::{read_input, read_standard_input_by_line};
use super::encoding::encoding_named;
use super::feed::{Feed, Halt, Job, Reading};
use super::fields::names::{Fields, names_in};
use super::rules::Rules;
use crate::batch::Batch;
use crate::error::{Error, Result};
use crate::settings::IngestSettings;

/// Reads files, folders, corpora and `-` (standard input). `work` runs on the thread pool, and
/// `consume` gets its results in input order.
pub fn read<T: Send, E: From<Error> + Send>(
    inputs: &[PathBuf],
    settings: &IngestSettings,
    shard: Shard,
    work: impl Fn(Batch) -> Result<T, E> + Sync,
    consume: impl FnMut(T) -> Result<(), E>,
) -> Result<(), E> {
    let missing = read_with_corrections(inputs, &[], settings, shard, work, consume)?;
    // One shard cannot tell what the others hold.
    if shard == Shard::WHOLE && missing.met_fields() {
        missing.check()?;
    }
    Ok(())
}

/// As [`read`]. Batches number the corrections after the inputs.
pub(crate) fn read_with_corrections<T: Send, E: From<Error> + Send>(
    inputs: &[PathBuf],
    corrections: &[PathBuf],
    settings: &IngestSettings,
    shard: Shard,
    work: impl Fn(Batch) -> Result<T, E> + Sync,
    consume: impl FnMut(T) -> Result<(), E>,
) -> Result<MissingFields, E> {
    if inputs.is_empty() {
        return Err(Error::NoInput.into());
    }
    let encoding = settings.encoding.as_deref().map(encoding_named).transpose()?;
    let fields =
        if settings.for_prediction { Fields::lenient(settings) } else { Fields::exact(settings) };
    let census = Census::new(required_names(settings, &fields));
    let queue_fields = &Fields::lenient(&IngestSettings::default());
    let input_rules =
        Rules { settings, fields, queue_fields, census: &census, encoding, is_quiet: false };
    // The documents that go with a queue were read by predict, and are read here as they were there.
    let correction_rules = Rules { fields: Fields::lenient(settings), ..input_rules };

    let mut all = Vec::new();
    all.extend(inputs.iter().map(|path| (path, &input_rules)));
    all.extend(corrections.iter().map(|path| (path, &correction_rules)));
    read_all(&all, read_input, shard, work, consume)?;
    Ok(census.finish())
}

/// Reads JSON Lines from standard input, with one outcome for every line, as soon as it has come.
pub fn read_each_line<T: Send, E: From<Error> + Send>(
    settings: &IngestSettings,
    work: impl Fn(Batch) -> Result<T, E> + Sync,
    consume: impl FnMut(T) -> Result<(), E>,
) -> Result<(), E> {
    read_quietly(Path::new("-"), read_standard_input_by_line, settings, work, consume)
}

/// Reads corrections as ingest will, without its messages.
pub(crate) fn read_corrections_quietly(
    path: &Path,
    settings: &IngestSettings,
    consume: impl FnMut(Batch) -> Result<()>,
) -> Result<()> {
    read_quietly(path, read_input, settings, Ok, consume)
}

/// How an input is cut into jobs.
type Cutter = fn(&Path, &Feed) -> Reading;

fn read_quietly<T: Send, E: From<Error> + Send>(
    path: &Path,
    cut: Cutter,
    settings: &IngestSettings,
    work: impl Fn(Batch) -> Result<T, E> + Sync,
    consume: impl FnMut(T) -> Result<(), E>,
) -> Result<(), E> {
    let rules = Rules {
        settings,
        fields: Fields::lenient(settings),
        queue_fields: &Fields::lenient(&IngestSettings::default()),
        census: &Census::new(Vec::new()),
        encoding: settings.encoding.as_deref().map(encoding_named).transpose()?,
        is_quiet: true,
    };
    read_all(&[(&path.to_owned(), &rules)], cut, Shard::WHOLE, work, consume)
}

fn read_all<T: Send, E: From<Error> + Send>(
    inputs: &[(&PathBuf, &Rules)],
    cut: Cutter,
    shard: Shard,
    work: impl Fn(Batch) -> Result<T, E> + Sync,
    mut consume: impl FnMut(T) -> Result<(), E>,
) -> Result<(), E> {
    in_order(
        |jobs| match deal_jobs(inputs, cut, shard, &work, jobs) {
            Ok(()) | Err(Halt::Unwanted) => Ok(()),
            Err(Halt::Failed(error)) => Err(error.into()),
        },
        |result| consume(result?),
    )
}

/// The fields that some record must have.
fn required_names(settings: &IngestSettings, fields: &Fields) -> Vec<String> {
    if settings.for_prediction {
        return settings
            .typed_fields
            .iter()
            .flat_map(|it| names_in(it))
            .map(str::to_owned)
            .collect();
    }
    fields.required.iter().map(|field| field.name.clone()).collect()
}

/// Cuts all inputs into jobs, and runs those that fall to the shard.
fn deal_jobs<'a, T: Send + 'a, E: From<Error> + Send + 'a>(
    inputs: &[(&PathBuf, &'a Rules<'a>)],
    cut: Cutter,
    shard: Shard,
    work: &'a (impl Fn(Batch) -> Result<T, E> + Sync),
    jobs: &Jobs<'_, 'a, Result<T, E>>,
) -> Reading {
    let dealt = Cell::new(0);
    for (input, &(path, rules)) in inputs.iter().enumerate() {
        let submit = |job: Job| {
            let number = dealt.get();
            dealt.set(number + 1);
            if shard.is_dealt(number) {
                jobs.push(move || work(Batch { input, outcomes: job(rules)? }))?;
            }
            Ok(())
        };
        cut(path, &Feed { rules, submit: &submit })?;
    }
    Ok(())
}
