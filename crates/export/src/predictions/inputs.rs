//! The files that hold the documents to label.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use lexcat_annotation::{External, Tags};
use lexcat_artifact::Shard;
use lexcat_corpus::{Batch, IngestSettings, read};
use lexcat_model::Model;
use tempfile::TempDir;

use crate::error::{Error, Result};

/// Anything that ingest reads, a corpus, or `-` for standard input.
pub struct NewDocuments {
    pub(crate) paths: Vec<PathBuf>,
    pub(crate) settings: IngestSettings,
    /// Holds the copy of standard input, if one was needed.
    spool: Option<TempDir>,
}

impl NewDocuments {
    /// What `settings` leave open is read as the model's training documents were.
    pub fn new(paths: &[PathBuf], settings: IngestSettings, model: &Model) -> Result<Self> {
        let settings = settings.after_training(model.settings_of("ingest")?);
        Ok(Self { paths: paths.to_vec(), settings, spool: None })
    }

    /// Runs an outside tagger over the documents, which takes a pass of its own.
    pub fn tag(&mut self, tagger: &External, cache: Option<&Path>) -> Result<Tags> {
        self.spool_standard_input().map_err(Error::Spool)?;
        tagger.tag(None, cache, |submit| {
            read(&self.paths, &self.settings, Shard::WHOLE, Ok, |batch: Batch| {
                batch.records().try_for_each(|record| submit(&record.id, &record.text))
            })
        })
    }

    /// Standard input can be read only once, so a copy takes its place.
    fn spool_standard_input(&mut self) -> io::Result<()> {
        let Some(input) = self.paths.iter_mut().find(|path| *path == "-") else { return Ok(()) };
        let spool = tempfile::tempdir()?;
        let copy = spool.path().join("stdin");
        io::copy(&mut io::stdin(), &mut File::create(&copy)?)?;
        *input = copy;
        self.spool = Some(spool);
        Ok(())
    }
}
