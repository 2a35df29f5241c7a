//! Taggers that run as other programs: spaCy, Frog, or any command.

mod named_files;
mod pipe;
mod process;
mod version;
mod watch;
mod worker;

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, anyhow};
use lexcat_artifact::{Digest, progress};
use lexcat_corpus::{Corpus, language, text_digest};

pub use self::version::tagger_version;
use self::watch::Request;
use self::worker::TaggerPool;
use crate::store::Store;
use crate::tags::Origin;
use crate::{AnnotateSettings, END_MARK, Part, Tags};

const SPACY_ADAPTER: &str = include_str!("../../adapters/spacy_tagger.py");
/// Names the Python that has spaCy.
const PYTHON_VARIABLE: &str = "LEXCAT_PYTHON";

fn python() -> String {
    std::env::var(PYTHON_VARIABLE).unwrap_or("python3".into())
}

pub struct External<'a> {
    /// As the user gave it.
    tagger: String,
    name: &'static str,
    program: String,
    arguments: Vec<String>,
    install: String,
    /// The one that the settings name, else the usual one for the language.
    spacy_model: Option<String>,
    settings: &'a AnnotateSettings,
}

/// Hands a document's id and text to the tagger.
type Submit<'a> = &'a mut dyn FnMut(&str, &str) -> Result<()>;

impl<'a> External<'a> {
    /// `tagger` is `spacy`, `frog` or a shell command. `texts` is the language of the documents.
    pub fn new(tagger: &str, settings: &'a AnnotateSettings, texts: Option<&str>) -> Result<Self> {
        let external = |name, program: &str, arguments: &[&str], install: String| {
            let arguments = arguments.iter().map(|&argument| argument.to_owned()).collect();
            Self {
                tagger: tagger.to_owned(),
                name,
                program: program.to_owned(),
                arguments,
                install,
                spacy_model: None,
                settings,
            }
        };
        Ok(match tagger {
            "spacy" => {
                let usual = |code: &str| {
                    format!(
                        "{code}_core_{}_md",
                        if ["en", "zh"].contains(&code) { "web" } else { "news" }
                    )
                };
                let model = (settings.spacy_model.clone())
                    .or(settings.language_for(texts)?.map(usual))
                    .context("the language of the texts is not known; set annotate.language")?;
                let install = format!(
                    "install spaCy with: micromamba create -y -p DIR -c conda-forge spacy click spacy-model-{model}, and set {PYTHON_VARIABLE}=DIR/bin/python"
                );
                let arguments = ["-X", "utf8", "-c", SPACY_ADAPTER, &model, END_MARK];
                let spacy = external("spacy", &python(), &arguments, install);
                Self { spacy_model: Some(model), ..spacy }
            }
            "frog" => {
                settings.check_language("Frog", Some(language::code("dutch")?), texts)?;
                let skip = if settings.chunks { "--skip=mpna" } else { "--skip=mpnac" };
                external(
                    "frog",
                    "frog",
                    &[skip],
                    "install Frog with: apt-get install frog frogdata ucto uctodata".into(),
                )
            }
            command => {
                let hint = "--tagger takes spacy, frog, or a command that tags its standard input (see docs/taggers.md)";
                external("command", "sh", &["-c", command], hint.into())
            }
        })
    }

    fn command(&self, scratch: &Path) -> Command {
        let mut command = Command::new(&self.program);
        // There is a worker for each thread already.
        command
            .args(&self.arguments)
            .envs(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"].map(|name| (name, "1")));
        // Frog writes and deletes debug files where it runs.
        if self.name == "frog" {
            command.current_dir(scratch);
        }
        command
    }

    fn store(&self, cache: Option<&Path>) -> Result<Store> {
        let Some(cache) = cache else { return Store::temporary() };
        // Installing a spaCy model for another language must not empty the cache.
        let settings =
            AnnotateSettings { spacy_model: self.spacy_model.clone(), ..self.settings.clone() };
        let identity = Digest::of_json(&(
            lexcat_artifact::FORMAT_VERSION,
            &self.arguments,
            &settings.tag_map,
            tagger_version(&self.tagger, &settings),
        ));
        Store::open(&cache.join(format!("{}-{}", self.name, identity.short())))
    }

    pub fn tag_corpus(&self, corpus: &Corpus, part: Part, cache: Option<&Path>) -> Result<Tags> {
        let documents = part
            .blocks(corpus)
            .flat_map(|block| &corpus.catalogue.documents[corpus.block_range(block)]);
        self.tag(
            Some(documents.filter(|document| part.includes(document)).count()),
            cache,
            |submit| {
                part.blocks(corpus).try_for_each(|block| {
                    part.visit(corpus, block, |document, text| submit(&document.id, text))
                })
            },
        )
    }

    /// Tags the texts that `feed` submits, unless the cache has them.
    pub fn tag(
        &self,
        total: Option<usize>,
        cache: Option<&Path>,
        feed: impl FnOnce(Submit) -> Result<()>,
    ) -> Result<Tags> {
        let store = self.store(cache)?;
        let bar = progress("documents", total);
        let (sender, receiver) = crossbeam_channel::bounded(0);
        let pool = TaggerPool::new(self, &store, &bar, receiver);
        let (mut sent, mut cached) = (foldhash::HashSet::default(), 0);
        let outcome = std::thread::scope(|scope| {
            let mut workers = Vec::new();
            let fed = feed(&mut |id, text| {
                let digest = text_digest(text);
                if sent.contains(&digest) || store.contains(digest) {
                    cached += 1;
                    bar.inc(1);
                    return Ok(());
                }
                sent.insert(digest);
                // A tagger takes seconds to start, so none does until it has work.
                if workers.len() < rayon::current_num_threads() {
                    workers.push(scope.spawn(|| pool.work()));
                }
                pool.hand_over(
                    &sender,
                    Request { id: id.to_owned(), digest, text: text.to_owned() },
                )
            });
            drop(sender);
            let finished = workers
                .into_iter()
                .map(|worker| worker.join().unwrap_or_else(|_| Err(anyhow!("a worker failed"))));
            finished.collect::<Vec<_>>().into_iter().collect::<Result<()>>().and(fed)
        });
        outcome.map_err(|error| match cache {
            Some(cache) => {
                anyhow!("{error:#} (finished documents are kept in {})", cache.display())
            }
            None => error,
        })?;
        bar.finish_and_clear();
        log::info!("tagged {} texts with {}; {cached} were known already", sent.len(), self.name);
        Ok(Tags { source: self.name.into(), origin: Origin::Store(store) })
    }
}
