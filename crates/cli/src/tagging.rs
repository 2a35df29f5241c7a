//! Getting the tags that a model's terms need.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use lexcat_annotation::{AnnotateSettings, Annotations, External, Tagger, Tags};
use lexcat_features::Suffix;
use lexcat_model::Model;

#[derive(clap::Args)]
#[command(next_help_heading = "For a model trained with an outside tagger")]
pub struct TagOptions {
    /// The documents' annotations
    #[arg(long, value_name = "FILE", conflicts_with = "tagger")]
    annotations: Option<PathBuf>,
    /// spacy, frog, or a command to tag the documents with
    #[arg(long, value_name = "NAME")]
    tagger: Option<String>,
    /// A folder that keeps the tagger's work between runs
    #[arg(long, value_name = "DIR", requires = "tagger")]
    cache: Option<PathBuf>,
}

impl TagOptions {
    /// `run` applies an outside tagger to the documents. `assignments` may change its settings.
    pub fn tags_for(
        &self,
        model: &Model,
        assignments: &[String],
        run: impl FnOnce(&External, Option<&Path>) -> Result<Tags>,
    ) -> Result<Option<Tags>> {
        let Some(trained_with) = &model.analysis.tagger else { return Ok(None) };
        let (path, needs_chunks) =
            (model.artifact.path.display(), model.analysis.settings.suffix == Suffix::Chunk);
        let tags = if let Some(file) = &self.annotations {
            let annotations = Annotations::open(file)?;
            anyhow::ensure!(
                annotations.summary.has_chunks || !needs_chunks,
                "{path} needs chunks, and {} has none; give --tagger frog",
                file.display()
            );
            Tags::from_annotations(annotations)?
        } else if let Some(tagger) = &self.tagger {
            // A model says how to tag, but never what to run: spaCy's model is a Python package.
            let stored: AnnotateSettings = model.artifact.settings("annotate")?;
            let annotate =
                AnnotateSettings { spacy_model: None, chunks: needs_chunks, ..stored.clone() };
            let settings = crate::Recipe { annotate, ..Default::default() }
                .with_assignments(assignments)?
                .annotate;
            if let Some(name) =
                stored.spacy_model.filter(|_| tagger == "spacy" && settings.spacy_model.is_none())
            {
                bail!(
                    "{path} was trained with the spaCy model {name:?}; to use it, name it with --set annotate.spacy_model=NAME"
                );
            }
            run(
                &External::new(tagger, &settings, model.summary.language.as_deref())?,
                self.cache.as_deref(),
            )?
        } else if let Some(tagger) = Tagger::embedded_in(&model.artifact)? {
            tagger.into()
        } else {
            let name = if ["spacy", "frog"].contains(&trained_with.as_str()) {
                trained_with
            } else {
                "NAME"
            };
            bail!(
                "{path} was trained on tagged words; give --tagger {name}, or the documents' --annotations"
            )
        };
        if tags.source != *trained_with
            && ![&tags.source, trained_with].contains(&&"imported".to_owned())
        {
            log::warn!(
                "the model was trained with the tagger '{trained_with}', and these tags are from '{}'",
                tags.source
            );
        }
        Ok(Some(tags))
    }
}
