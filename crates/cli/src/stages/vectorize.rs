//! `lexcat-vectorize`.

use std::path::PathBuf;

use anyhow::Result;
use lexcat_annotation::Annotations;
use lexcat_artifact::{Kind, Save, Storage};
use lexcat_corpus::Corpus;
use lexcat_features::{CountsSummary, vectorize};

use crate::common::Common;
use crate::output::claim_artifact;
use crate::program::Program;

/// Count the terms of a corpus.
#[derive(clap::Parser)]
#[command(
    name = "lexcat-vectorize",
    version,
    after_help = "Example:\n  lexcat-vectorize corpus.bin --set vectorize.form=stem -o counts.bin"
)]
pub struct Vectorize {
    /// The output of lexcat-ingest
    corpus: PathBuf,
    /// The corpus's annotations, for lemmas and parts of speech
    #[arg(long, value_name = "FILE")]
    annotations: Option<PathBuf>,
    /// The counts to write
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    common: Common,
}

impl Program for Vectorize {
    fn common(&self) -> &Common {
        &self.common
    }

    fn run(&self) -> Result<()> {
        let settings = self.common.recipe()?.vectorize;
        let output = claim_artifact(&self.output, &Kind::Counts, None, self.common.guard(&[]))?;
        let corpus = Corpus::open(&self.corpus)?;
        let annotations = self.annotations.as_deref().map(Annotations::open).transpose()?;
        if let Some(annotations) = &annotations
            && !settings.needs_annotations()
        {
            annotations.check_belongs_to(&corpus)?;
            log::warn!(
                "the recipe makes no use of the annotations; set vectorize.form=lemma, vectorize.pos or vectorize.suffix"
            );
        }
        let storage = Storage::for_output(&output);
        let counts = vectorize(&corpus, annotations.as_ref(), &settings, &storage)?;
        counts.save_to(&output)?;
        log_summary(&counts.summary);
        Ok(())
    }
}

fn log_summary(summary: &CountsSummary) {
    let mut sizes = Vec::new();
    for (family, size) in &summary.families {
        sizes.push(format!("{}: {}", family.name(), size.terms));
    }
    log::info!("counted the terms of {} documents ({})", summary.documents, sizes.join(", "));
}
