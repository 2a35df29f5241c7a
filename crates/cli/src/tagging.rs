//! Getting the tags that a model's terms need.

use std::path::{Path, PathBuf};

use anyhow::Result;
use lexcat_annotation::{Annotations, External, Tags};
use lexcat_model::Model;
use lexcat_recipe::Recipe;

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
    /// Without these options, a model uses its own tagger or says that it has none.
    pub fn tags_for(
        &self,
        model: &Model,
        assignments: &[String],
        run: impl FnOnce(&External, Option<&Path>) -> Result<Tags>,
    ) -> Result<Option<Tags>> {
        if !model.needs_tags() {
            return Ok(None);
        }
        let tags = if let Some(file) = &self.annotations {
            model.tags_from(Annotations::open(file)?)?
        } else if let Some(tagger) = &self.tagger {
            let recipe = Recipe { annotate: model.tagger_settings()?, ..Recipe::default() };
            let settings = recipe.with_assignments(assignments)?.annotate;
            run(&model.outside_tagger(tagger, &settings)?, self.cache.as_deref())?
        } else {
            return Ok(None);
        };
        model.warn_of_other_tagger(&tags);
        Ok(Some(tags))
    }
}
