//! The lists that lie beside a corpus.

use lexcat_artifact::Save;
use lexcat_corpus::{Corpus, OUTSIDE_LABELS, SET_ASIDE_LIST, report_outside_labels};
use lexcat_output::{Guard, Output};

use crate::error::Result;

/// A corpus in a pipe has none.
pub struct CorpusLists {
    /// For ingest to write as it reads.
    pub set_aside: Option<Output<'static>>,
    outside_labels: Option<Output<'static>>,
}

impl CorpusLists {
    pub fn claim(corpus: &Output, guard: Guard) -> Result<Self> {
        let claim = |ending, kind| {
            let path = corpus.path().with_extension(ending);
            (!corpus.is_stream()).then(|| Output::claim(&path, kind, guard)).transpose()
        };
        Ok(Self {
            set_aside: claim("set-aside.tsv", &SET_ASIDE_LIST)?,
            outside_labels: claim("outside-labels.tsv", &OUTSIDE_LABELS)?,
        })
    }

    /// Lists the labels that the corpus's vocabulary lacks, and saves the corpus.
    pub fn save_with(&self, corpus: &Corpus, output: &Output) -> Result<()> {
        report_outside_labels(&corpus.catalogue, self.outside_labels.as_ref())?;
        Ok(corpus.save_to(output)?)
    }
}
