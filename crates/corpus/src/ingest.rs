//! The ingest stage, whole or in shards.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use lexcat_artifact::{
    Artifact, Block, Kind, Provenance, Shard, ShardOf, Storage, Writer, map_in_order, progress,
};
use lexcat_output::Output;
use serde::{Deserialize, Serialize};

use crate::builder::{Builder, Input};
use crate::hierarchy_file::HierarchyFile;
use crate::read::{MissingFields, read_with_corrections};
use crate::{
    Account, Batch, Catalogue, Corpus, CorpusSummary, IngestSettings, fingerprint, language,
};

const BATCHES: &str = "batches";
const MISSING_FIELDS: &str = "missing fields";

/// What ingest reads, in this order.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Sources {
    pub inputs: Vec<PathBuf>,
    /// Review queues and their documents. No folder's name is a label here, and ids may recur.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub corrections: Vec<PathBuf>,
}

impl Sources {
    pub fn paths(&self) -> Vec<PathBuf> {
        [&self.inputs[..], &self.corrections].concat()
    }
}

impl Sources {
    /// Reads them into a corpus, and writes what was set aside to `list`.
    pub fn ingest(
        &self,
        settings: &IngestSettings,
        storage: &Storage,
        list: Option<&Output>,
    ) -> crate::Result<Corpus> {
        Ok(build(self, settings, storage, list, |add| {
            read_with_corrections(&self.inputs, &self.corrections, settings, Shard::WHOLE, Ok, add)
        })?)
    }

    /// Reads every n-th batch of records, for [`merge_shards`] to join.
    pub fn ingest_shard(
        &self,
        settings: &IngestSettings,
        shard: Shard,
        storage: &Storage,
    ) -> crate::Result<Artifact> {
        Ok(ingest_shard(self, settings, shard, storage)?)
    }
}

impl Corpus {
    /// Reads files and folders in any format.
    pub fn from_files(
        paths: impl IntoIterator<Item = impl Into<PathBuf>>,
        settings: &IngestSettings,
        storage: &Storage,
    ) -> crate::Result<Self> {
        let inputs = paths.into_iter().map(Into::into).collect();
        Sources { inputs, corrections: Vec::new() }.ingest(settings, storage, None)
    }

    pub fn from_documents(
        documents: impl IntoIterator<Item = crate::Document>,
        settings: &IngestSettings,
        storage: &Storage,
    ) -> crate::Result<Self> {
        let sources = Sources { inputs: vec!["memory".into()], corrections: Vec::new() };
        Ok(build(&sources, settings, storage, None, |add| {
            for (number, document) in (1..).zip(documents) {
                let mut record = crate::Record {
                    id: document.id,
                    text: document.text,
                    labels: document.labels,
                    ..Default::default()
                };
                record.date = document
                    .date
                    .and_then(|date| crate::date::WrittenDate::parse(&date, settings.date_order));
                add(Batch {
                    input: 0,
                    outcomes: vec![crate::Outcome::new(
                        &"memory".into(),
                        number,
                        record.with_text(),
                    )],
                })?;
            }
            Ok(MissingFields::default())
        })?)
    }
}

#[derive(Serialize, Deserialize)]
struct Job {
    #[serde(flatten)]
    sources: Sources,
    fingerprint: String,
}

/// Reads every n-th batch of records. Joining records across batches is left to [`merge_shards`].
fn ingest_shard(
    sources: &Sources,
    settings: &IngestSettings,
    shard: Shard,
    storage: &Storage,
) -> Result<Artifact> {
    let paths = sources.paths();
    ensure!(
        !paths.iter().any(|path| path == "-"),
        "shards cannot share standard input; save it as a file"
    );
    let job = Job { sources: sources.clone(), fingerprint: fingerprint(&paths)?.to_string() };
    let mut writer = Writer::new(storage, Kind::Shard)?;
    let missing = read_with_corrections(
        &sources.inputs,
        &sources.corrections,
        settings,
        shard,
        |batch| Ok(Block::encode(&batch)),
        |block| anyhow::Ok(writer.push(BATCHES, &block)?),
    )?;
    writer.push(MISSING_FIELDS, &Block::encode(&missing))?;
    let provenance = Provenance::default().with_settings("ingest", settings);
    Ok(writer.finish(&provenance, &ShardOf { stage: "ingest".into(), shard, job })?)
}

pub fn merge_shards(
    shards: &[Artifact],
    storage: &Storage,
    list: Option<&Output>,
) -> crate::Result<Corpus> {
    let ShardOf::<Job> { job, .. } = shards[0].summary()?;
    let batches = 0..shards.iter().map(|shard| shard.blocks(BATCHES)).sum();
    let batch =
        |number: usize| Ok(shards[number % shards.len()].get(BATCHES, number / shards.len())?);
    // The shards of 0.1.0 do not say which fields they missed.
    let counted = shards.iter().filter(|shard| shard.blocks(MISSING_FIELDS) > 0);
    let missing: Vec<MissingFields> =
        counted.map(|shard| shard.get(MISSING_FIELDS, 0)).collect::<Result<_, _>>()?;
    Ok(build(&job.sources, &shards[0].settings("ingest")?, storage, list, |add| {
        map_in_order(batches, batch, add)?;
        Ok(missing.into_iter().reduce(MissingFields::merge).unwrap_or_default())
    })?)
}

fn build(
    sources: &Sources,
    settings: &IngestSettings,
    storage: &Storage,
    list: Option<&Output>,
    feed: impl FnOnce(&mut dyn FnMut(Batch) -> Result<()>) -> Result<MissingFields>,
) -> Result<Corpus> {
    let inputs = &sources.paths();
    let language = settings.language.as_deref().map(language::code).transpose()?.map(str::to_owned);
    let hierarchy = settings.hierarchy.as_deref().map(HierarchyFile::load).transpose()?;
    let mut builder = Builder::create(storage)?;
    for link in hierarchy.iter().flat_map(|file| &file.links) {
        builder.add_parent(link.child.clone(), link.parent.clone());
    }
    let mut account = Account::new(inputs, settings, list)?;
    let bar = progress("records", None);
    let missing = feed(&mut |batch| {
        bar.inc(batch.outcomes.len() as u64);
        let input = Input {
            number: batch.input,
            group: account.group(batch.input),
            is_corrections: batch.input >= sources.inputs.len(),
        };
        for (place, record) in account.admit(batch)? {
            builder.add(input, place, record, &mut account)?;
        }
        Ok(())
    })?;
    drop(bar);
    // A wrong name explains why records were unreadable. If no fields were met, it is the reverse.
    if missing.met_fields() {
        missing.check()?;
    }
    account.check()?;
    missing.check()?;
    builder.apply_corrections(&mut account)?;
    let provenance = Provenance::default().with_settings("ingest", settings);
    let summary = CorpusSummary {
        language,
        set_aside: account.set_aside.clone(),
        ..CorpusSummary::default()
    };
    let corpus = builder.complete(&provenance, summary)?;
    if let Some(hierarchy) = hierarchy {
        hierarchy.compare_with(&corpus.catalogue);
    }
    account.close()?;
    describe(&corpus.catalogue, &corpus.summary);
    Ok(corpus)
}

fn describe(catalogue: &Catalogue, summary: &CorpusSummary) {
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
            "{} documents are unlabelled; if an empty label cell means that no label applies, set ingest.empty_labels=negative; if N/A or - is a label, set ingest.literal_labels=true",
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
