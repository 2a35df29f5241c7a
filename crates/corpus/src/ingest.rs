//! The ingest stage, whole or in shards.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use lexcat_artifact::{
    Artifact, Block, Kind, Provenance, Shard, ShardOf, Writer, map_in_order, progress,
};
use lexcat_output::Output;
use serde::{Deserialize, Serialize};

use crate::builder::Builder;
use crate::{
    Account, Batch, Catalogue, IngestSettings, Summary, fingerprint, hierarchy, language, read,
};

const BATCHES: &str = "batches";

/// Reads the inputs into a corpus, and writes what was set aside to `list`.
pub fn ingest(
    inputs: &[PathBuf],
    settings: &IngestSettings,
    output: &Path,
    list: Option<&Output>,
) -> Result<()> {
    build(inputs, settings, output, list, |add| read(inputs, settings, Shard::WHOLE, Ok, add))
}

#[derive(Serialize, Deserialize)]
struct Job {
    inputs: Vec<PathBuf>,
    fingerprint: String,
}

/// Reads every n-th batch of records. Joining records across batches is left to [`merge_shards`].
pub fn ingest_shard(
    inputs: &[PathBuf],
    settings: &IngestSettings,
    shard: Shard,
    output: &Path,
) -> Result<()> {
    ensure!(
        !inputs.iter().any(|input| input == "-"),
        "shards cannot share standard input; save it as a file"
    );
    let job = Job { inputs: inputs.to_vec(), fingerprint: fingerprint(inputs)?.to_string() };
    let mut writer = Writer::create(output, Kind::Shard)?;
    read(
        inputs,
        settings,
        shard,
        |batch| Ok(Block::encode(&batch)),
        |block| writer.push(BATCHES, &block),
    )?;
    let provenance = Provenance::default().with_settings("ingest", settings);
    writer.finish(&provenance, &ShardOf { stage: "ingest".into(), shard, job })
}

pub fn merge_shards(shards: &[Artifact], output: &Path, list: Option<&Output>) -> Result<()> {
    let ShardOf::<Job> { job, .. } = shards[0].summary()?;
    let batches = 0..shards.iter().map(|shard| shard.blocks(BATCHES)).sum();
    let batch = |number: usize| shards[number % shards.len()].get(BATCHES, number / shards.len());
    build(&job.inputs, &shards[0].settings("ingest")?, output, list, |add| {
        map_in_order(batches, batch, add)
    })
}

fn build(
    inputs: &[PathBuf],
    settings: &IngestSettings,
    output: &Path,
    list: Option<&Output>,
    feed: impl FnOnce(&mut dyn FnMut(Batch) -> Result<()>) -> Result<()>,
) -> Result<()> {
    let language = settings.language.as_deref().map(language::code).transpose()?.map(str::to_owned);
    let mut builder = Builder::create(output)?;
    for (child, parent) in
        settings.hierarchy.as_deref().map(hierarchy::load).transpose()?.unwrap_or_default()
    {
        builder.add_parent(child, parent);
    }
    let mut account = Account::new(inputs, settings, list)?;
    let bar = progress("records", None);
    feed(&mut |batch| {
        bar.inc(batch.outcomes.len() as u64);
        account
            .admit(batch)?
            .into_iter()
            .try_for_each(|(place, record)| builder.add(place, record, &mut account))
    })?;
    drop(bar);
    account.check()?;
    builder.end_input(&mut account)?;
    let provenance = Provenance::default().with_settings("ingest", settings);
    let summary = Summary { language, set_aside: account.set_aside.clone(), ..Summary::default() };
    let (file, catalogue, summary) = builder.complete(&provenance, summary)?;
    account.close()?;
    file.commit()?;
    describe(&catalogue, &summary);
    Ok(())
}

fn describe(catalogue: &Catalogue, summary: &Summary) {
    let fields: Vec<_> = summary
        .texts_from
        .iter()
        .map(|(field, count)| format!("{}: {count}", field.name()))
        .collect();
    let language = summary.language.as_deref().map_or("unknown", language::name);
    let (documents, labels) = (summary.documents, summary.labels);
    log::info!(
        "kept {documents} documents ({}) with {labels} labels; language: {language}",
        fields.join(", ")
    );
    if summary.unlabelled > 0 {
        log::info!(
            "{} documents are unlabelled; if an empty label cell means that no label applies, set ingest.empty_labels=negative",
            summary.unlabelled
        );
    }
    let is_list = |label: &&String| label.contains([',', '/']);
    if let Some(example) =
        catalogue.labels.iter().find(is_list).filter(|_| {
            labels >= 10 && 2 * catalogue.labels.iter().filter(is_list).count() > labels
        })
    {
        log::warn!(
            "most labels look like lists, such as '{example}'; if they are, set ingest.label_separator to ',' or '/'"
        );
    }
    if !catalogue.merges.is_empty() {
        let merge = |(spelling, label): &(String, u32)| {
            format!("'{spelling}' into '{}'", catalogue.labels[*label as usize])
        };
        let some: Vec<_> = catalogue.merges.iter().take(5).map(merge).collect();
        log::info!(
            "merged {} label spellings (lexcat inspect lists all): {}",
            catalogue.merges.len(),
            some.join(", ")
        );
    }
}
