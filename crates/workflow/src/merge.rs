//! Joining the shards of any stage into the files that it writes unsharded.

use std::path::{Path, PathBuf};

use lexcat_artifact::{Artifact, Kind, Save, ShardOf, Storage, open_shards};
use lexcat_model::{Model, merge_validation_shards};
use lexcat_output::{Guard, Output};
use serde::de::IgnoredAny;

use crate::corpus_lists::CorpusLists;
use crate::error::Result;

/// Joins every shard of one job, in any order, and saves the result as `target`. The shards say
/// which stage they are of; its crate has the function that gives the result as a value.
pub fn merge_shards(paths: &[PathBuf], target: &Path, guard: Guard) -> Result<()> {
    let shards = open_shards(paths)?;
    let ShardOf::<IgnoredAny> { stage, .. } = shards[0].summary()?;
    match stage.as_str() {
        "ingest" => merge_corpus(&shards, target, guard),
        "annotate" => {
            let output = Output::claim(target, &Kind::Annotations, guard)?;
            let storage = Storage::for_output(&output);
            Ok(lexcat_annotation::merge_shards(&shards, &storage)?.save_to(&output)?)
        }
        "train" => {
            let output = Output::claim(target, &Kind::Model, guard)?;
            Ok(Model::from_shards(shards)?.save_to(&output)?)
        }
        "validate" => {
            let output = Output::claim(target, &Kind::HeldOut, guard)?;
            let storage = Storage::for_output(&output);
            Ok(merge_validation_shards(&shards, &storage)?.save_to(&output)?)
        }
        _ => Err(shards[0].unknown_layout().into()),
    }
}

fn merge_corpus(shards: &[Artifact], target: &Path, guard: Guard) -> Result<()> {
    let output = Output::claim(target, &Kind::Corpus, guard)?;
    let lists = CorpusLists::claim(&output, guard)?;
    let storage = Storage::for_output(&output);
    lists.save_with(
        &lexcat_corpus::merge_shards(shards, &storage, lists.set_aside.as_ref())?,
        &output,
    )
}
