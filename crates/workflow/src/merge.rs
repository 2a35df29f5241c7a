//! Joining the shards of any stage into the files that it writes unsharded.

use std::path::{Path, PathBuf};

use lexcat_artifact::{Artifact, Kind, Save, ShardOf, Storage, open_shards};
use lexcat_corpus::SET_ASIDE_LIST;
use lexcat_model::{Model, merge_validation_shards};
use lexcat_output::{Guard, Output};
use serde::de::IgnoredAny;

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
    let list = claim_list_beside(&output, guard)?;
    let corpus = lexcat_corpus::merge_shards(shards, &Storage::for_output(&output), list.as_ref())?;
    Ok(corpus.save_to(&output)?)
}

/// The list beside a corpus of what was set aside. A corpus in a pipe has none.
pub fn claim_list_beside(corpus: &Output, guard: Guard) -> Result<Option<Output<'static>>> {
    if corpus.is_stream() {
        return Ok(None);
    }
    let path = corpus.path().with_extension("set-aside.tsv");
    Ok(Some(Output::claim(&path, &SET_ASIDE_LIST, guard)?))
}
