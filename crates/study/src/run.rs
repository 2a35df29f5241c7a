//! Training a study's conditions. A file's name is a digest of all that went into it, so whatever
//! is in the folder can be trusted, and shards need no merging.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use lexcat_annotation::Annotations;
use lexcat_artifact::{Artifact, Block, Digest, Kind, Provenance, Shard, Writer, progress};
use lexcat_corpus::Corpus;
use lexcat_evaluation::{Run, Tally};
use lexcat_features::{Counts, vectorize};
use lexcat_model::{Splitter, Task, decide_split, group_by, map_within_budget};
use lexcat_output::{AtomicFile, digest_of_file};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::Study;
use crate::Recipe;

pub const COUNTS_FOLDER: &str = "counts";
pub const RESULTS_FOLDER: &str = "results";
const TALLY: &str = "tally";

/// The summary of one condition's result on one split.
#[derive(Serialize, Deserialize)]
pub struct SavedResult {
    pub labels: Vec<String>,
    pub split: usize,
}

impl SavedResult {
    pub fn run(artifact: &Artifact) -> Result<Run> {
        let saved: Self = artifact.summary()?;
        Ok(Run::new(
            format!("split {}", saved.split + 1),
            saved.labels,
            vec![artifact.get(TALLY, 0)?],
            artifact.provenance.clone(),
            &Default::default(),
        ))
    }
}

pub struct Workspace<'a> {
    study: &'a Study,
    folder: &'a Path,
    /// By condition.
    counts: Vec<PathBuf>,
    /// Whether each document has a term in every condition, where the study asks for that.
    is_kept: Vec<bool>,
    kept_digest: String,
}

pub struct Results {
    /// By condition.
    pub runs: Vec<Run>,
    pub empty_documents: usize,
}

impl<'a> Workspace<'a> {
    /// Counts the corpus once for each different `[vectorize]` table.
    pub fn prepare(
        study: &'a Study,
        corpus: &Corpus,
        annotations: Option<&Annotations>,
        folder: &'a Path,
    ) -> Result<Self> {
        let (mut counts, mut is_kept) = (Vec::new(), vec![true; corpus.summary.documents]);
        // Two builds may share a version number, so the program is known by its bytes.
        let program = digest_of_file(&std::env::current_exe()?)?;
        AtomicFile::sweep(&folder.join(RESULTS_FOLDER));
        for recipe in study.conditions.iter().map(|condition| &condition.recipe) {
            let tags = annotations
                .filter(|_| recipe.vectorize.needs_annotations())
                .map(|annotations| annotations.artifact.digest.to_string());
            let lists =
                recipe.word_lists().iter().map(std::fs::read).collect::<Result<Vec<_>, _>>()?;
            let key = Digest::of_json(&(
                &program,
                corpus.artifact.digest.to_string(),
                tags,
                &recipe.vectorize,
                Digest::of(&lists.concat()).short(),
            ));
            let path = folder.join(COUNTS_FOLDER).join(key.short() + ".bin");
            if Artifact::open(&path, Kind::Counts).is_err() {
                vectorize(corpus, annotations, &recipe.vectorize, &path)?;
            }
            if study.drops_empty_documents && !counts.contains(&path) {
                Counts::open(&path)?
                    .empty_documents()?
                    .into_iter()
                    .for_each(|document| is_kept[document as usize] = false);
            }
            counts.push(path);
        }
        Ok(Self {
            study,
            folder,
            counts,
            kept_digest: Digest::of(Block::encode(&is_kept).bytes()).to_string(),
            is_kept,
        })
    }

    fn recipe(&self, condition: usize) -> &Recipe {
        &self.study.conditions[condition].recipe
    }

    /// Where each of a condition's splits is saved.
    fn result_paths(&self, condition: usize) -> Vec<PathBuf> {
        let Recipe { train, validate, evaluate, .. } = self.recipe(condition);
        let key = Digest::of_json(&(
            self.counts[condition].file_name(),
            &self.kept_digest,
            train,
            validate,
            evaluate.precision,
        ))
        .short();
        (0..validate.count())
            .map(|split| self.folder.join(RESULTS_FOLDER).join(format!("{key}-{split}.bin")))
            .collect()
    }

    /// Trains what is missing of a shard. One unit of work is a split of all conditions with the
    /// same counts, documents and labels, since those can share passes.
    pub fn train(&self, shard: Shard) -> Result<()> {
        let paths: Vec<Vec<PathBuf>> =
            (0..self.counts.len()).map(|condition| self.result_paths(condition)).collect();
        let mut seen = std::collections::HashSet::new();
        let distinct = (0..paths.len()).filter(|&condition| seen.insert(&paths[condition][0]));
        let groups = group_by(distinct, |&condition| {
            (
                &self.counts[condition],
                self.recipe(condition).train.scope(),
                &self.recipe(condition).validate,
            )
        });
        let (mut unit, mut saved) = (0.., 0);
        let mut missing_of = |group: &Vec<usize>| {
            let splits =
                (0..paths[group[0]].len()).zip(&mut unit).filter(|&(_, unit)| shard.is_dealt(unit));
            let missing = splits.map(|(split, _)| {
                let (done, missing): (Vec<usize>, _) =
                    group.iter().partition(|&&condition| load(&paths[condition][split]).is_ok());
                saved += done.len();
                (split, missing)
            });
            missing.filter(|(_, missing)| !missing.is_empty()).collect::<Vec<_>>()
        };
        let work: Vec<_> =
            groups.iter().map(&mut missing_of).filter(|units| !units.is_empty()).collect();
        let total = work.iter().flatten().map(|(_, missing)| missing.len()).sum();
        log::info!(
            "{} conditions: {total} results to train, {saved} saved before",
            self.counts.len()
        );
        let bar = progress("results", Some(total));
        for units in work {
            let first = units[0].1[0];
            let counts = Counts::open(&self.counts[first])?;
            let mut task = Task::new(&counts, &self.recipe(first).train)?;
            task.documents.retain(|&document| self.is_kept[document as usize]);
            let splitter =
                Splitter::new(&task, &self.recipe(first).validate).with_context(|| {
                    format!("in the condition {}", self.study.conditions[first].name)
                })?;
            let truth = task.truth();
            map_within_budget(&units, task.bytes(), |(split, conditions)| {
                let recipes: Vec<_> =
                    conditions.iter().map(|&condition| &self.recipe(condition).train).collect();
                decide_split(&task, &splitter.split(*split)?, &recipes, |at, decided| {
                    let recipe = self.recipe(conditions[at]);
                    let tally = Tally::new(
                        &truth,
                        &decided,
                        recipe.evaluate.precision,
                        splitter.count() == 1,
                    );
                    let provenance = counts
                        .artifact
                        .as_input("counts")
                        .with_settings("train", &recipe.train)
                        .with_settings("validate", &recipe.validate);
                    bar.inc(1);
                    save(
                        &paths[conditions[at]][*split],
                        &tally,
                        &provenance,
                        &SavedResult { labels: task.labels.clone(), split: *split },
                    )
                })
            })?;
        }
        Ok(())
    }

    pub fn results(&self) -> Result<Results> {
        let run = |condition: usize| {
            let (name, paths) =
                (&self.study.conditions[condition].name, self.result_paths(condition));
            let load = |(split, path): (usize, &PathBuf)| {
                ensure!(
                    path.exists(),
                    "split {} of the condition {name} is missing; run every shard, or leave out --report-only",
                    split + 1
                );
                load(path)
            };
            let splits = paths.iter().enumerate().map(load).collect::<Result<_>>()?;
            let first = Artifact::open(&paths[0], Kind::StudyResult)?;
            Ok(Run::new(
                name.clone(),
                first.summary::<SavedResult>()?.labels,
                splits,
                first.provenance,
                &self.recipe(condition).evaluate,
            ))
        };
        let runs = (0..self.counts.len())
            .into_par_iter()
            .map(run)
            .collect::<Vec<_>>()
            .into_iter()
            .collect::<Result<_>>()?;
        Ok(Results {
            runs,
            empty_documents: self.is_kept.iter().filter(|is_kept| !**is_kept).count(),
        })
    }
}

fn load(path: &Path) -> Result<Tally> {
    Artifact::open(path, Kind::StudyResult)?.get(TALLY, 0)
}

fn save(path: &Path, tally: &Tally, provenance: &Provenance, summary: &SavedResult) -> Result<()> {
    let mut writer = Writer::new(AtomicFile::create_without_sweep(path)?, Kind::StudyResult)?;
    writer.push(TALLY, &Block::encode(tally))?;
    writer.finish(provenance, summary)
}
