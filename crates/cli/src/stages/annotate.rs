//! `lexcat-annotate`.

use std::path::{Path, PathBuf};

use anyhow::Result;
use lexcat_annotation::{
    AnnotateSettings, External, Part, Tagger, Tags, annotate, annotate_shard, import, learn,
};
use lexcat_artifact::{Kind, Save, Shard, Storage};
use lexcat_corpus::Corpus;
use lexcat_output::Output;

use crate::common::Common;
use crate::output::{claim_artifact, print};
use crate::program::Program;

/// Give a corpus lemmas and parts of speech, or learn a fast tagger from a slow one.
#[derive(clap::Parser)]
#[command(
    name = "lexcat-annotate",
    version,
    group = clap::ArgGroup::new("source").required(true),
    after_help = "Example:\n  lexcat-annotate corpus.bin --tagger spacy --sample 1000000 -o sample.bin\n  lexcat-annotate --learn sample.bin -o tagger.bin\n  lexcat-annotate corpus.bin --learned tagger.bin -o annotations.bin"
)]
pub struct Annotate {
    /// The corpus to annotate
    #[arg(required_unless_present = "learn", conflicts_with = "learn")]
    corpus: Option<PathBuf>,
    /// Import CoNLL-U, or output of Frog, PALAVRAS or TreeTagger
    #[arg(long, group = "source", num_args = 1.., value_name = "TAGGED")]
    from: Vec<PathBuf>,
    /// Run spacy, frog, or a command that prints one of those formats
    #[arg(long, group = "source", value_name = "NAME")]
    tagger: Option<String>,
    /// Learn a tagger from tagged output or annotations
    #[arg(long, group = "source", num_args = 1.., value_name = "TAGGED", conflicts_with_all = ["shard", "sample"])]
    learn: Vec<PathBuf>,
    /// Apply a learned tagger
    #[arg(long, group = "source", value_name = "FILE")]
    learned: Option<PathBuf>,
    /// The annotations or tagger to write
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
    /// Tag only a random sample of about this many words, to learn from
    #[arg(long, value_name = "WORDS")]
    sample: Option<u64>,
    /// Where the tagger's work is kept between runs [default: tagger-cache beside the corpus]
    #[arg(long, value_name = "DIR", requires = "tagger")]
    cache: Option<PathBuf>,
    /// Annotate part I of N; join the parts with lexcat merge
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    #[command(flatten)]
    common: Common,
}

impl Program for Annotate {
    fn common(&self) -> &Common {
        &self.common
    }

    fn run(&self) -> Result<()> {
        let settings = self.common.recipe()?.annotate;
        let inputs = self.corpus.iter().chain(&self.from).chain(&self.learn).chain(&self.learned);
        let inputs: Vec<PathBuf> = inputs.cloned().collect();
        let kind = if self.corpus.is_some() { &Kind::Annotations } else { &Kind::Tagger };
        let output = claim_artifact(&self.output, kind, self.shard, self.common.guard(&inputs))?;
        match &self.corpus {
            Some(path) => self.annotate(path, &settings, &output),
            None => self.learn(&settings, &output),
        }
    }
}

impl Annotate {
    fn learn(&self, settings: &AnnotateSettings, output: &Output) -> Result<()> {
        let learned = learn(&self.learn, settings)?;
        learned.save_to(output)?;
        let agreement = &learned.agreement;
        let verdict = format!(
            "Taught on {} words. Agreement with the teacher on {} held-out words: {:.2}% of tags, {:.2}% of lemmas.",
            agreement.taught_words,
            agreement.held_out_words,
            100.0 * agreement.tags,
            100.0 * agreement.lemmas
        );
        if output.is_stream() {
            log::info!("{verdict}");
            return Ok(());
        }
        print(&(verdict + "\n"))
    }

    fn annotate(&self, path: &Path, settings: &AnnotateSettings, output: &Output) -> Result<()> {
        let corpus = Corpus::open(path)?;
        let tags = self.tags(&corpus, path, settings)?;
        let storage = Storage::for_output(output);
        let artifact = match self.shard {
            Some(shard) => annotate_shard(&corpus, &tags, self.sample, shard, settings, &storage)?,
            None => annotate(&corpus, &tags, self.sample, settings, &storage)?.artifact,
        };
        Ok(artifact.save_to(output)?)
    }

    fn tags(&self, corpus: &Corpus, path: &Path, settings: &AnnotateSettings) -> Result<Tags> {
        let language = corpus.summary.language.as_deref();
        if let Some(tagger) = &self.tagger {
            let cache = self.cache.clone().unwrap_or_else(|| path.with_file_name("tagger-cache"));
            let part = Part::new(corpus, self.shard, self.sample);
            let tagger = External::new(tagger, settings, language)?;
            return Ok(tagger.tag_corpus(corpus, part, Some(&cache))?);
        }
        if let Some(file) = &self.learned {
            let tagger = Tagger::open(file)?;
            settings.check_language(
                &file.to_string_lossy(),
                tagger.language.as_deref(),
                language,
            )?;
            return Ok(tagger.into());
        }
        Ok(import(corpus, &self.from, settings)?)
    }
}
