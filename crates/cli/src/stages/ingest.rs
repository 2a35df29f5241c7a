//! `lexcat-ingest`: from the users' files to a corpus.

use std::path::PathBuf;

use anyhow::Result;
use lexcat_artifact::{Kind, Save, Shard, Storage};
use lexcat_corpus::{IngestSettings, Sources};
use lexcat_workflow::CorpusLists;

use crate::common::Common;
use crate::output;
use crate::program::{Program, usage};

/// Read documents into a corpus.
///
/// Reads Rechtspraak XML and its zips, Akoma Ntoso, dgsi.pt pages and exports, PDF, docx, ODT, HTML and
/// text files, JSON, JSON Lines, CSV, TSV, xlsx, Parquet, ARFF, and the files of other classifiers and of
/// annotation tools, plain or compressed. Records that are set aside are listed beside the corpus, in
/// NAME.set-aside.tsv.
#[derive(clap::Parser)]
#[command(
    name = "lexcat-ingest",
    version,
    after_help = "Example:\n  lexcat-ingest rulings/ --corrections reviewed/ -o corpus.bin"
)]
pub struct Ingest {
    /// Files, folders, or - for standard input
    #[arg(required = true, value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    /// Test documents, which become the split "test" for validate.scheme=given; may be repeated
    #[arg(long, value_name = "PATH")]
    test: Vec<PathBuf>,
    /// Documents that become the split "dev"; may be repeated
    #[arg(long, value_name = "PATH", requires = "test")]
    dev: Vec<PathBuf>,
    /// A review queue, or a folder of queues and their documents; may be repeated
    #[arg(long, value_name = "PATH")]
    corrections: Vec<PathBuf>,
    /// Where predict kept the documents of those queues
    #[arg(long, value_name = "DIR", requires = "corrections")]
    queued: Option<PathBuf>,
    /// The corpus to write
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
    /// Read part I of N; join the parts with lexcat merge
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    #[command(flatten)]
    reading: ReadOptions,
    #[command(flatten)]
    common: Common,
}

/// Short ways to give the most used settings of `[ingest]`.
#[derive(clap::Args)]
#[command(next_help_heading = "Reading", about = None, long_about = None)]
pub struct ReadOptions {
    /// The column or field of the ids
    #[arg(long, alias = "id-column", value_name = "NAME")]
    id_field: Option<String>,
    /// The column or field of the texts, or several that are joined, as in title,body
    #[arg(long, alias = "text-column", value_name = "NAME")]
    text_field: Vec<String>,
    /// The column or field of the labels, or one for each label, as in tax,lease
    #[arg(long, alias = "label-column", value_name = "NAME")]
    pub(super) label_field: Vec<String>,
    /// The tables have no header, and their columns are named by number from 1
    #[arg(long)]
    no_header: bool,
    /// The controlled vocabulary: a table, SKOS, or Rechtspraak's list of law areas
    #[arg(long, value_name = "FILE")]
    vocabulary: Option<String>,
    /// The encoding of files that are not UTF-8, such as windows-1252
    #[arg(long, value_name = "NAME")]
    encoding: Option<String>,
    /// Fail at the first record that would be set aside
    #[arg(long)]
    strict: bool,
}

impl ReadOptions {
    pub fn over(&self, recipe: IngestSettings) -> Result<IngestSettings> {
        let joined = |names: &[String]| (!names.is_empty()).then(|| names.join(","));
        let settings = IngestSettings {
            id_field: self.id_field.clone().or(recipe.id_field),
            text_field: joined(&self.text_field).or(recipe.text_field),
            label_field: joined(&self.label_field).or(recipe.label_field),
            no_header: self.no_header || recipe.no_header,
            vocabulary: self.vocabulary.clone().or(recipe.vocabulary),
            encoding: self.encoding.clone().or(recipe.encoding),
            strict: self.strict || recipe.strict,
            typed_fields: self.id_field.iter().chain(&self.text_field).cloned().collect(),
            ..recipe
        };
        settings.validate().map_err(usage)?;
        Ok(settings)
    }
}

impl Program for Ingest {
    fn common(&self) -> &Common {
        &self.common
    }

    fn run(&self) -> Result<()> {
        let settings = self.reading.over(self.common.recipe()?.ingest)?;
        let sources = Sources {
            inputs: self.inputs.clone(),
            devs: self.dev.clone(),
            tests: self.test.clone(),
            corrections: self.corrections.clone(),
            queued: self.queued.clone(),
        };
        // The output may be an input too: a corpus is read whole before the new one takes its name.
        let guard = self.common.guard(&[]);
        let output = output::claim_artifact(&self.output, &Kind::Corpus, self.shard, guard)?;
        let storage = Storage::for_output(&output);
        if let Some(shard) = self.shard {
            sources.ingest_shard(&settings, shard, &storage)?.save_to(&output)?;
            return Ok(());
        }
        let lists = CorpusLists::claim(&output, self.common.guard(&sources.paths()))?;
        let corpus = sources.ingest(&settings, &storage, lists.set_aside.as_ref())?;
        Ok(lists.save_with(&corpus, &output)?)
    }
}
