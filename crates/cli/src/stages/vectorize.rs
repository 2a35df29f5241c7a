use std::path::PathBuf;

use anyhow::Result;
use lexcat_annotation::Annotations;
use lexcat_artifact::Kind;
use lexcat_corpus::Corpus;

use crate::{Common, Program, output};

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
        output::claim_artifact(&self.output, &Kind::Counts, None, self.common.guard(&[]))?;
        let corpus = Corpus::open(&self.corpus)?;
        let annotations = self.annotations.as_deref().map(Annotations::open).transpose()?;
        if let Some(annotations) = annotations.as_ref().filter(|_| !settings.needs_annotations()) {
            annotations.check_belongs_to(&corpus)?;
            log::warn!(
                "the recipe makes no use of the annotations; set vectorize.form=lemma, vectorize.pos or vectorize.suffix"
            );
        }
        let summary =
            lexcat_features::vectorize(&corpus, annotations.as_ref(), &settings, &self.output)?;
        let families: Vec<_> = summary
            .families
            .iter()
            .map(|(family, size)| format!("{}: {}", family.name(), size.terms))
            .collect();
        log::info!(
            "counted the terms of {} documents ({})",
            summary.documents,
            families.join(", ")
        );
        Ok(())
    }
}
