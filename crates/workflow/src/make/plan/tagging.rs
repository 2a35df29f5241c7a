//! Where a run gets its tags from.

use std::path::PathBuf;

use lexcat_annotation::tagger_version;
use serde_json::{Value, json};

use crate::make::command_line::CommandLine;
use crate::make::plan::request::Request;
use crate::make::sample::tags_of_sample;
use crate::make::settings::as_path;

pub const DEFAULT_TAGGER: &str = lexcat_annotation::SPACY;

/// How a step runs an outside tagger. By default it runs none.
#[derive(Default)]
pub struct TaggerCall {
    pub options: CommandLine,
    /// What changes with the tagger.
    pub facts: Value,
}

impl TaggerCall {
    pub fn of(tagger: &str, request: &Request) -> Self {
        let options =
            CommandLine::default().option("--tagger", tagger).option("--cache", cache(request));
        let version = tagger_version(tagger, &request.recipe.annotate);
        Self { options, facts: json!([tagger, version]) }
    }

    /// How a model on tagged words gets the tags of other documents.
    pub fn for_model(request: &Request) -> Self {
        let has_own_tagger = request.settings.is_set("LEARN_FROM");
        if !request.needs_tags() || has_own_tagger {
            return Self::default();
        }
        match request.settings.get("TAGGER") {
            Some(tagger) => Self::of(tagger, request),
            None if imported_tags(request).is_some() => Self::default(),
            None => Self::of(DEFAULT_TAGGER, request),
        }
    }
}

/// The runs in `out/` share one cache.
fn cache(request: &Request) -> PathBuf {
    match request.settings.path("CACHE") {
        Some(cache) => cache,
        None if request.settings.is_set("OUT") => request.run.join("tagger-cache"),
        None => PathBuf::from("out/tagger-cache"),
    }
}

/// The tagged output to import: what was given, or else the sample's own.
pub fn imported_tags(request: &Request) -> Option<PathBuf> {
    if let Some(tagged) = request.settings.peek("TAGGED") {
        return Some(as_path(tagged));
    }
    // The sample's tags do not cover the documents that corrections or a test corpus bring.
    if names_tagger(request) || request.corrections.is_some() || request.test_of_study.is_some() {
        return None;
    }
    tags_of_sample(&request.corpus).filter(|tags| tags.exists())
}

/// Whether there are tags without turning to the default tagger.
pub fn has_source_of_tags(request: &Request) -> bool {
    imported_tags(request).is_some() || names_tagger(request)
}

/// Whether the user has said where tags come from.
pub fn names_source_of_tags(request: &Request) -> bool {
    request.settings.is_set("TAGGED") || names_tagger(request)
}

fn names_tagger(request: &Request) -> bool {
    request.settings.is_set("TAGGER") || request.settings.is_set("LEARN_FROM")
}
