//! Tagging documents with an outside tagger, unless its cache has them.

use std::path::Path;

use lexcat_artifact::{Digest, FORMAT_VERSION, progress};
use lexcat_corpus::Corpus;

use super::pool::TaggerPool;
use super::program::TaggerProgram;
use super::version::tagger_version;
use super::worker::Worker;
use crate::cache::Cache;
use crate::error::{Error, Result};
use crate::part::Part;
use crate::settings::AnnotateSettings;
use crate::tags::Tags;

/// A tagger that runs as another program.
pub struct External<'a> {
    /// As the user gave it.
    tagger: String,
    program: TaggerProgram,
    settings: &'a AnnotateSettings,
}

impl<'a> External<'a> {
    /// `tagger` is `spacy`, `frog` or a shell command. `texts` is the language of the documents.
    pub fn new(tagger: &str, settings: &'a AnnotateSettings, texts: Option<&str>) -> Result<Self> {
        let program = TaggerProgram::new(tagger, settings, texts)?;
        Ok(Self { tagger: tagger.to_owned(), program, settings })
    }

    /// [`Self::tag`] for the documents of a corpus.
    pub fn tag_corpus(&self, corpus: &Corpus, part: Part, cache: Option<&Path>) -> Result<Tags> {
        self.tag(Some(part.count_documents(corpus)), cache, |submit| {
            let mut buffer = Vec::new();
            for block in part.blocks(corpus) {
                for (document, text) in part.texts(corpus, block, &mut buffer)? {
                    submit(&document.id, text)?;
                }
            }
            Ok(())
        })
    }

    /// Tags the documents whose ids and texts `produce` submits; `total` is their number, if it is
    /// known. The folder `cache` keeps the tagger's work between runs. With one, whatever stops the
    /// run comes back inside [`Error::Interrupted`].
    ///
    /// `produce` runs on the calling thread. As many taggers run as the current rayon pool has
    /// threads, but they need no work from that pool.
    pub fn tag<E>(
        &self,
        total: Option<usize>,
        cache: Option<&Path>,
        produce: impl FnOnce(&mut dyn FnMut(&str, &str) -> Result<(), E>) -> Result<(), E>,
    ) -> Result<Tags, E>
    where
        E: From<Error> + Into<Box<dyn std::error::Error + Send + Sync>>,
    {
        let finished = match cache {
            Some(folder) => Cache::open(&folder.join(self.cache_name()))?,
            None => Cache::temporary()?,
        };
        let bar = progress("documents", total);
        let worker =
            Worker { program: &self.program, settings: self.settings, cache: &finished, bar: &bar };
        let counts = TaggerPool::run(worker, produce).map_err(|error| match cache {
            Some(folder) => {
                Error::Interrupted { cause: error.into(), cache: folder.to_owned() }.into()
            }
            None => error,
        })?;
        bar.finish_and_clear();
        let name = self.program.name;
        log::info!("tagged {} texts with {name}; {} were known already", counts.new, counts.known);
        Ok(Tags::from_cache(name, finished))
    }

    /// Changes with anything that could change the tags.
    fn cache_name(&self) -> String {
        // Installing a spaCy model for another language must not empty the cache.
        let spacy_model = self.program.spacy_model.clone();
        let settings = AnnotateSettings { spacy_model, ..self.settings.clone() };
        let version = tagger_version(&self.tagger, &settings);
        let identity = (FORMAT_VERSION, &self.program.arguments, &settings.tag_map, version);
        format!("{}-{}", self.program.name, Digest::of_json(&identity).short())
    }
}
