//! The subcommands of `lexcat`.

use std::path::PathBuf;

use anyhow::Result;
use clap::CommandFactory;

use super::{
    export, fetch, init, inspect, labels, make, manual, merge, mistakes, serve, slurm, study,
    verify, vocabulary,
};
use crate::common::Common;
use crate::program::{Program, usage};

/// Learn to file legal documents under their categories.
///
/// The stages are programs of their own: lexcat-ingest, lexcat-annotate, lexcat-vectorize,
/// lexcat-train, lexcat-evaluate and lexcat-predict. The Makefile that `lexcat init` writes chains them.
#[derive(clap::Parser)]
#[command(
    name = "lexcat",
    version,
    after_help = "Example:\n  lexcat init work --sample && make -C work"
)]
pub struct Tool {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    common: Common,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Write a Makefile, a commented recipe and the studies into a folder
    #[command(after_help = "Example:\n  lexcat init work --sample")]
    Init(init::Init),
    /// Check an artifact and describe it
    #[command(after_help = "Example:\n  lexcat inspect corpus.bin")]
    Inspect(inspect::Inspect),
    /// Print an artifact as text
    ///
    /// A corpus, a model and held-out decisions become JSON Lines, annotations CoNLL-U, counts
    /// svmlight, and a learned tagger its lexicon.
    #[command(after_help = "Example:\n  lexcat export corpus.bin --for-tagger texts/")]
    Export(export::Export),
    /// Check a controlled vocabulary, or draft one
    #[command(subcommand, after_help = "Example:\n  lexcat vocabulary check thesaurus.ttl")]
    Vocabulary(vocabulary::VocabularyCommand),
    /// List the final labels of a queue's documents, after their review
    #[command(
        after_help = "Example:\n  lexcat labels run/review.csv --corpus run/corpus.bin -o labels.csv"
    )]
    Labels(labels::Labels),
    /// Write an archive's likely labelling mistakes as a review queue
    #[command(
        after_help = "Example:\n  lexcat mistakes heldout.bin --corpus corpus.bin -o mistakes.csv --page mistakes.html"
    )]
    Mistakes(mistakes::MistakesOptions),
    /// Download rulings from the Rechtspraak open-data service, or update those downloaded
    #[command(
        after_help = "Example:\n  lexcat fetch --from 2024-01-01 --to 2024-01-31 --law-area Belastingrecht -o rulings/"
    )]
    Fetch(fetch::Fetch),
    /// Give suggestions over Annif's REST API
    #[command(after_help = "Example:\n  lexcat serve --model model.bin --port 5000")]
    Serve(serve::Serve),
    /// Run a study's conditions and report on them
    #[command(after_help = "Example:\n  lexcat study intro corpus.bin -o study-intro/")]
    Study(study::StudyOptions),
    /// Join the shards of a stage into what it writes unsharded
    #[command(after_help = "Example:\n  lexcat merge part-1.bin part-2.bin -o corpus.bin")]
    Merge(merge::Merge),
    /// Check a run against its manifest, and name the first stage that differs
    #[command(after_help = "Example:\n  lexcat verify out/manifest.json")]
    Verify(verify::Verify),
    /// Print completions for all of lexcat's programs
    #[command(after_help = "Example:\n  lexcat completions bash >> ~/.bash_completion")]
    Completions { shell: clap_complete::Shell },
    /// Write man pages for all of lexcat's programs
    #[command(after_help = "Example:\n  lexcat man ~/.local/share/man/man1")]
    Man { folder: PathBuf },
    #[command(hide = true, subcommand)]
    Make(make::Make),
    /// The first thing that the Makefile of release 0.1.0 runs.
    #[command(hide = true, disable_help_flag = true)]
    Plan {
        #[arg(allow_hyphen_values = true)]
        arguments: Vec<String>,
    },
    /// Run a stage as a Slurm job array and wait for it (for the Makefile)
    #[command(
        hide = true,
        after_help = "Example:\n  lexcat slurm --shards 8 --merge --state out -o out/model.bin -- lexcat-train out/counts.bin"
    )]
    Slurm(slurm::Slurm),
    #[command(name = "ingest", hide = true, disable_help_flag = true, aliases = ["annotate", "vectorize", "train", "evaluate", "predict"])]
    StageWithoutHyphen {
        #[arg(allow_hyphen_values = true)]
        arguments: Vec<String>,
    },
}

impl Program for Tool {
    fn common(&self) -> &Common {
        &self.common
    }

    fn run(&self) -> Result<()> {
        let guard = self.common.guard(&[]);
        match &self.command {
            Command::Init(options) => options.run(guard),
            Command::Inspect(options) => options.run(),
            Command::Export(options) => options.run(&self.common),
            Command::Vocabulary(command) => command.run(guard),
            Command::Labels(options) => options.run(guard),
            Command::Mistakes(options) => options.run(guard),
            Command::Fetch(options) => options.run(guard),
            Command::Serve(options) => options.run(&self.common),
            Command::Study(options) => options.run(&self.common),
            Command::Merge(options) => options.run(guard),
            Command::Verify(options) => options.run(),
            Command::Completions { shell } => manual::completions(Self::command(), *shell),
            Command::Man { folder } => manual::pages(Self::command(), folder, guard),
            Command::Make(options) => options.run(),
            Command::Plan { .. } => Err(usage(
                "this Makefile was written by an older lexcat; upgrade it with: lexcat init . --upgrade",
            )),
            Command::Slurm(options) => options.run(),
            Command::StageWithoutHyphen { .. } => Err(usage(
                "each stage is a program of its own, with a hyphen: lexcat-ingest, lexcat-train and so on",
            )),
        }
    }
}
