//! What make needs to know to rerun only stale work: a digest of each stage's settings and sources.
//! It is printed as `key=value` words that hold no character special to make or the shell.

use std::path::{Path, PathBuf};

use anyhow::Result;
use lexcat_artifact::Digest;
use lexcat_corpus::{fingerprint, fold_accents};
use serde_json::{Value, json};

use crate::study::Study;
use crate::{Common, output};

#[derive(clap::Args)]
pub struct Plan {
    /// The training documents
    #[arg(long, required = true)]
    corpus: Vec<PathBuf>,
    /// Test documents
    #[arg(long)]
    test: Vec<PathBuf>,
    /// Documents to label
    #[arg(long)]
    new: Vec<PathBuf>,
    /// Tagged output to import or to learn from
    #[arg(long)]
    tagged: Vec<PathBuf>,
    /// All else that decides how documents are tagged
    #[arg(long, allow_hyphen_values = true)]
    tagging: Option<String>,
    /// All else that decides how predictions are written
    #[arg(long, allow_hyphen_values = true)]
    predicting: Option<String>,
    /// A study to run
    #[arg(long)]
    study: Vec<String>,
    /// As for lexcat study
    #[arg(long)]
    scale_thresholds: bool,
    /// Print only the run's name, without looking at any file
    #[arg(long)]
    name_only: bool,
}

/// A path's name without endings, in plain characters.
fn plain_name(path: &Path) -> String {
    let name = fold_accents(&path.file_name().unwrap_or_default().to_string_lossy());
    name.split('.')
        .next()
        .unwrap_or_default()
        .chars()
        .take(40)
        .map(|c| if c.is_ascii_alphanumeric() { c } else { '-' })
        .collect()
}

impl Plan {
    pub fn run(&self, common: &Common) -> Result<()> {
        // Many corpora are called "train", so their folder's name tells them apart by a digest.
        let first: PathBuf = self.corpus[0]
            .components()
            .filter(|part| *part != std::path::Component::CurDir)
            .collect();
        let place = &Digest::of(first.as_os_str().as_encoded_bytes()).short()[..4];
        let mut words = vec![format!(
            "name={}-{place}-{}",
            plain_name(&first),
            plain_name(Path::new(common.recipe.as_deref().unwrap_or("default")))
        )];
        if self.name_only {
            return output::print(&words[0]);
        }
        let recipe = common.recipe()?;
        let files = |paths: &[PathBuf]| fingerprint(paths).map(|digest| digest.to_string());
        let hierarchy =
            files(&recipe.ingest.hierarchy.iter().map(PathBuf::from).collect::<Vec<_>>())?;
        let mut stages = vec![
            ("ingest".to_owned(), json!([recipe.ingest, hierarchy, files(&self.corpus)?])),
            ("test".into(), json!([recipe.ingest, hierarchy, files(&self.test)?])),
            ("annotate".into(), json!([recipe.annotate, self.tagging, files(&self.tagged)?])),
            ("vectorize".into(), json!([recipe.vectorize, files(&recipe.word_lists())?])),
            ("train".into(), json!(recipe.train)),
            ("validate".into(), json!([json!(recipe.train), recipe.validate])),
            ("evaluate".into(), json!([recipe.evaluate, self.test.is_empty()])),
            ("predict".into(), json!([self.predicting, files(&self.new)?])),
            ("manifest".into(), json!([recipe, self.new.is_empty(), self.tagging])),
        ];
        words.extend(recipe.vectorize.needs_annotations().then(|| "tags=needed".into()));
        for (number, name) in (1..).zip(&self.study) {
            let study = Study::load(name, None, &common.set, self.scale_thresholds)?;
            let lists: Vec<PathBuf> = study
                .conditions
                .iter()
                .flat_map(|condition| condition.recipe.word_lists())
                .collect();
            let recipes: Vec<Value> =
                study.conditions.iter().map(|condition| json!(condition.recipe)).collect();
            stages.push((
                format!("study{number}"),
                json!([study.source.text, recipes, files(&lists)?, self.tagging]),
            ));
            words.push(format!(
                "study{number}-name={}",
                plain_name(Path::new(name)).trim_start_matches("study-")
            ));
            let need = if study.needs_annotations(false) {
                Some("needed")
            } else {
                study.needs_annotations(true).then_some("welcome")
            };
            words.extend(need.map(|need| format!("study{number}-tags={need}")));
        }
        words.extend(stages.into_iter().map(|(stage, facts)| {
            format!("{stage}={}", Digest::of_json(&(env!("CARGO_PKG_VERSION"), facts)).short())
        }));
        output::print(&words.join(" "))
    }
}
