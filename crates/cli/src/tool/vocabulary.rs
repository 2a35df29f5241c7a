//! `lexcat vocabulary`.

use std::path::{Path, PathBuf};

use anyhow::Result;
use lexcat_corpus::{Corpus, DRAFT, VocabularyDraft, VocabularyFile};
use lexcat_export::PredictionFormat;
use lexcat_output::Guard;

use crate::output;
use crate::review::Separator;

#[derive(clap::Subcommand)]
pub enum VocabularyCommand {
    /// Read a vocabulary, say what it holds, and list all its faults
    #[command(after_help = "Example:\n  lexcat vocabulary check thesaurus.ttl")]
    Check {
        /// A table, SKOS, or Rechtspraak's list of law areas
        file: PathBuf,
    },
    /// Draft a vocabulary from a corpus's labels, with their counts and likely duplicates
    #[command(after_help = "Example:\n  lexcat vocabulary draft corpus.bin -o vocabulary.csv")]
    Draft {
        /// The output of lexcat-ingest
        corpus: PathBuf,
        /// The CSV's separator; Dutch and Portuguese Excel expect ';'
        #[arg(long, value_name = "CHAR", default_value = ",", value_parser = Separator::parser())]
        separator: Separator,
        /// Write to a file, not to standard output
        #[arg(long, short, value_name = "FILE")]
        output: Option<PathBuf>,
    },
}

impl VocabularyCommand {
    pub fn run(&self, guard: Guard) -> Result<()> {
        match self {
            Self::Check { file } => output::print(&VocabularyFile::open(file)?.to_string()),
            Self::Draft { corpus, separator, output } => {
                draft(corpus, *separator, output.as_deref(), guard)
            }
        }
    }
}

fn draft(corpus: &Path, separator: Separator, path: Option<&Path>, guard: Guard) -> Result<()> {
    // It refuses the name of a workbook.
    path.map(PredictionFormat::of_file).transpose()?;
    let output = output::claim(path, &DRAFT, guard)?;
    let draft = VocabularyDraft::of(&Corpus::open(corpus)?.catalogue);
    log::info!(
        "drafted {} terms; the first {} are likely duplicates, so put an x in 'confirmed' where they are",
        draft.labels(),
        draft.likely_duplicates
    );
    Ok(output.write(draft.into_csv(separator.0))?)
}
