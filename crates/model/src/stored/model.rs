//! Saving and opening a model.

use std::borrow::Cow;
use std::path::Path;

use bincode::{Decode, Encode};
use lexcat_annotation::Tagger;
use lexcat_artifact::{Artifact, Block, Kind, Result, Save, ShardOf, Storage, Writer};
use lexcat_corpus::LabelConcepts;
use lexcat_features::{Analysis, Terms, Weigher};
use lexcat_output::Output;
use rayon::prelude::*;

use super::rule::{read_rule, write_rule};
use super::weights::{read_linear, write_linear};
use crate::classifier::Classifier;
use crate::model::{ColumnTerms, DocumentDigests, EmbeddedTagger, Model, ModelSummary, TrainedOn};
use crate::svms::linear::{LabelWeights, Linear};

const LABELS: &str = "labels";
const TERMS: &str = "terms";
const WEIGHER: &str = "weigher";
const TRAINED_ON: &str = "trained on";
/// A digest for each of those. There is no block in a model of release 0.1.0.
const LABELLED_AS: &str = "labelled as";

#[derive(Encode, Decode)]
struct StoredLabels {
    names: Vec<String>,
    sizes: Vec<u32>,
    parents: Vec<(u32, u32)>,
}

#[derive(Encode, Decode)]
struct StoredDigests {
    text: u128,
    id: u128,
}

impl Model {
    /// Opens what this or any earlier release saved.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let artifact = Artifact::open(path.as_ref(), Kind::Model)?;
        let (linear, columns) = rayon::join(
            || read_linear(&artifact),
            || read_terms(&artifact).map(ColumnTerms::indexed),
        );
        let summary = artifact.summary()?;
        let digest = Some(artifact.digest);
        Ok(Self { digest, ..read_rest(artifact, summary, columns?, linear?)? })
    }
}

impl Save for Model {
    fn kind(&self) -> Kind {
        Kind::Model
    }

    fn save_to(&self, output: &Output) -> Result<()> {
        let mut writer = Writer::new(&Storage::for_output(output), Kind::Model)?;
        write_all_but_weights(self, &mut writer)?;
        write_linear(&self.classifier.linear, &mut writer)?;
        writer.finish(&self.provenance, &self.summary)?.save_to(output)
    }
}

/// A shard of release 0.1.0 has all sections of its model but the weights.
pub fn read_in_shard(first: Artifact, labels: &[LabelWeights]) -> Result<Model> {
    let mut summary = first.summary::<ShardOf<ModelSummary>>()?.job;
    summary.count_weights(labels);
    let columns = ColumnTerms::unindexed(read_terms(&first)?);
    let linear = Linear::new(summary.columns, labels);
    read_rest(first, summary, columns, linear)
}

fn write_all_but_weights(model: &Model, writer: &mut Writer) -> Result<()> {
    model.analysis.write(writer)?;
    if let Some(tagger) = &model.tagger {
        writer.push(Tagger::SECTION, &tagger.block)?;
    }
    let labels = StoredLabels {
        names: model.labels.clone(),
        sizes: model.label_sizes.clone(),
        parents: model.parents.clone(),
    };
    writer.push(LABELS, &Block::encode(&labels))?;
    if let Some(concepts) = &model.concepts {
        concepts.write(writer)?;
    }
    for terms in model.columns.terms() {
        writer.push(TERMS, &terms.to_block())?;
    }
    writer.push(WEIGHER, &model.weigher.to_block())?;
    write_rule(&model.classifier.rule, writer)?;
    let documents = trained_on(model)?;
    let stored = |&DocumentDigests { text, id, .. }| StoredDigests { text, id };
    writer.push(TRAINED_ON, &Block::encode(&Vec::from_iter(documents.iter().map(stored))))?;
    match documents.iter().map(|digests| digests.labelled).collect::<Option<Vec<u64>>>() {
        Some(labelled) => writer.push(LABELLED_AS, &Block::encode(&labelled)),
        None => Ok(()),
    }
}

fn read_terms(artifact: &Artifact) -> Result<Vec<Terms>> {
    let families = (0..artifact.blocks(TERMS)).into_par_iter();
    families.map(|family| Terms::read(artifact, TERMS, family)).collect()
}

fn read_rest(
    artifact: Artifact,
    summary: ModelSummary,
    columns: ColumnTerms,
    linear: Linear,
) -> Result<Model> {
    let labels: StoredLabels = artifact.get(LABELS, 0)?;
    let settings = artifact.settings("train")?;
    let word_columns = columns.word_columns(&summary.chosen.terms);
    Ok(Model {
        name: artifact.name.clone(),
        digest: None,
        provenance: artifact.provenance.clone(),
        classifier: Classifier::new(linear, read_rule(&artifact)?, word_columns, &settings),
        settings,
        summary,
        labels: labels.names,
        concepts: LabelConcepts::read(&artifact)?,
        label_sizes: labels.sizes,
        parents: labels.parents,
        analysis: Analysis::read(&artifact)?,
        weigher: Weigher::read(&artifact, WEIGHER)?,
        columns,
        tagger: EmbeddedTagger::in_artifact(&artifact)?,
        trained_on: TrainedOn::Unread(Box::new(artifact)),
    })
}

/// The digests of each training document.
pub(crate) fn trained_on(model: &Model) -> Result<Cow<'_, [DocumentDigests]>> {
    match &model.trained_on {
        TrainedOn::Digests(digests) => Ok(Cow::Borrowed(digests)),
        TrainedOn::Unread(artifact) => {
            let stored: Vec<StoredDigests> = artifact.get(TRAINED_ON, 0)?;
            let has_labels = artifact.blocks(LABELLED_AS) > 0;
            let labelled: Vec<u64> =
                if has_labels { artifact.get(LABELLED_AS, 0)? } else { Vec::new() };
            let digests = |(at, StoredDigests { text, id })| DocumentDigests {
                text,
                id,
                labelled: labelled.get(at).copied(),
            };
            Ok(stored.into_iter().enumerate().map(digests).collect())
        }
    }
}
