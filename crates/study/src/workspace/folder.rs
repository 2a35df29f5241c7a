//! Where each condition's work lies, and reading it back.

use std::path::{Path, PathBuf};

use lexcat_annotation::Annotations;
use lexcat_artifact::{Artifact, Block, Digest, Kind, Provenance, Shard};
use lexcat_corpus::Corpus;
use lexcat_evaluation::Run;
use lexcat_evaluation::statistics::mean;
use lexcat_features::Counts;
use lexcat_model::MemoryBudget;
use lexcat_output::AtomicFile;
use lexcat_recipe::Recipe;
use rayon::prelude::*;

use super::counts::CountsCache;
use super::saved_result::{SavedResult, tally_in};
use super::training::{ConditionData, ConditionFiles, train_missing};
use crate::definition::study::Study;
use crate::error::{Error, Result};

/// Within a study's folder.
pub const RESULTS_FOLDER: &str = "results";

/// A study's folder, with the counts of all its conditions in it.
pub struct Workspace<'a> {
    conditions: Vec<ConditionFiles<'a>>,
    /// By document. A study may drop those that have no term in some condition.
    is_kept: Vec<bool>,
}

pub struct StudyResults {
    /// By condition.
    pub runs: Vec<Run>,
    /// How many documents were dropped.
    pub empty_documents: usize,
}

impl<'a> Workspace<'a> {
    /// Makes the counts that `folder` lacks. Saved work is reused only by the same `program`, which
    /// must therefore change whenever results might: the digest of the executable does.
    pub fn prepare(
        study: &'a Study,
        corpus: &Corpus,
        annotations: Option<&Annotations>,
        folder: &Path,
        program: &str,
    ) -> Result<Self> {
        let results_folder = folder.join(RESULTS_FOLDER);
        AtomicFile::sweep(&results_folder);

        let cache = CountsCache { corpus, annotations, folder, program };
        let mut counts_paths = Vec::new();
        let mut is_kept = vec![true; corpus.summary.documents];
        for condition in &study.conditions {
            let path = cache.counts_for(&condition.recipe)?;
            if study.drops_empty_documents && !counts_paths.contains(&path) {
                for document in Counts::open(&path)?.empty_documents()? {
                    is_kept[document as usize] = false;
                }
            }
            counts_paths.push(path);
        }

        let kept = Block::encode(&is_kept).digest();
        let mut conditions = Vec::new();
        for (condition, counts) in study.conditions.iter().zip(counts_paths) {
            let results = result_paths(&results_folder, &condition.recipe, corpus, &counts, kept);
            conditions.push(ConditionFiles { condition, counts, results });
        }
        Ok(Self { conditions, is_kept })
    }

    /// Trains and saves what is missing of a shard.
    pub fn train(&self, shard: Shard, memory: MemoryBudget) -> Result<()> {
        train_missing(&self.conditions, &self.is_kept, shard, memory)
    }

    /// The condition of a name. Where experiments share a name, the first's.
    pub fn condition(&self, name: &str) -> Result<ConditionData<'_>> {
        let Some(files) = self.conditions.iter().find(|files| files.condition.name == name) else {
            let first = self.conditions[0].condition.name.clone();
            return Err(Error::UnknownCondition { condition: name.into(), first });
        };
        ConditionData::open(files, &self.is_kept)
    }

    /// Fails unless every shard has been trained.
    pub fn results(&self) -> Result<StudyResults> {
        // All are read before an error is picked, so that it is always the first condition's.
        let runs: Vec<Result<Run>> = self.conditions.par_iter().map(read_run).collect();
        Ok(StudyResults {
            runs: runs.into_iter().collect::<Result<_>>()?,
            empty_documents: self.is_kept.iter().filter(|&&is_kept| !is_kept).count(),
        })
    }
}

/// By split. `kept` is a digest of which documents take part.
fn result_paths(
    folder: &Path,
    recipe: &Recipe,
    corpus: &Corpus,
    counts: &Path,
    kept: Digest,
) -> Vec<PathBuf> {
    let Recipe { train, validate, evaluate, .. } = recipe;
    let inputs = (counts.file_name(), kept.to_string(), train, validate, evaluate.precision);
    let key = Digest::of_json(&inputs).short();
    (0..validate.count(&corpus.catalogue))
        .map(|split| folder.join(format!("{key}-{split}.bin")))
        .collect()
}

fn read_run(files: &ConditionFiles) -> Result<Run> {
    let name = files.condition.name.clone();
    let mut splits = Vec::new();
    let mut summaries = Vec::<SavedResult>::new();
    let mut provenance = Provenance::default();
    for (split, path) in (1..).zip(&files.results) {
        if !path.exists() {
            return Err(Error::MissingResult { condition: name, split });
        }
        let artifact = Artifact::open(path, Kind::StudyResult)?;
        splits.push(tally_in(&artifact)?);
        summaries.push(artifact.summary()?);
        provenance = artifact.provenance;
    }
    let thresholds: Option<Vec<f64>> =
        summaries.iter().map(|summary| Some(summary.scaled_threshold? as f64)).collect();
    let SavedResult { labels, copies, .. } = summaries.swap_remove(0);
    let mut run = Run::new(name, labels, splits, provenance, &files.condition.recipe.evaluate);
    run.copies = copies;
    run.scaled_threshold = thresholds.map(|thresholds| mean(&thresholds));
    Ok(run)
}
