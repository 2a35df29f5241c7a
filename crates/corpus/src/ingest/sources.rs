//! Reading files into a corpus.

use std::path::PathBuf;

use lexcat_artifact::{Shard, Storage};
use lexcat_output::Output;
use serde::{Deserialize, Serialize};

use super::intake::Intake;
use crate::corpus::Corpus;
use crate::error::Result;
use crate::read::inputs::read_with_corrections;
use crate::settings::IngestSettings;

/// What ingest reads, in this order: files, folders, corpora and `-` (standard input).
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Sources {
    pub inputs: Vec<PathBuf>,
    /// These become the split `dev`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub devs: Vec<PathBuf>,
    /// Test documents. With any, these become the split `test`, and the others `train` or `dev`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub tests: Vec<PathBuf>,
    /// Review queues and their documents. No folder's name is a label here, and ids may recur.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub corrections: Vec<PathBuf>,
    /// Where [`QueuedDocuments`](crate::QueuedDocuments) were kept. Those that a queue has labels
    /// for need not be among the inputs.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub queued: Option<PathBuf>,
}

impl Sources {
    /// All of them, in their order.
    pub fn paths(&self) -> Vec<PathBuf> {
        [&self.documents()[..], &self.corrections].concat()
    }

    /// All but the corrections.
    pub(super) fn documents(&self) -> Vec<PathBuf> {
        [&self.inputs[..], &self.devs, &self.tests].concat()
    }

    pub(super) fn intake<'a>(
        &self,
        settings: &'a IngestSettings,
        storage: &Storage,
        list: Option<&Output<'a>>,
    ) -> Result<Intake<'a>> {
        let documents = self.documents();
        let intake = Intake::new(&documents, &self.corrections, settings, storage, list)?;
        let first_test = documents.len() - self.tests.len();
        let intake = intake.with_parts(self.inputs.len()..first_test, first_test..documents.len());
        Ok(intake.with_queued(self.queued.clone()))
    }

    /// Reads them into a corpus, and writes what was set aside to `list`.
    pub fn ingest(
        &self,
        settings: &IngestSettings,
        storage: &Storage,
        list: Option<&Output>,
    ) -> Result<Corpus> {
        let mut intake = self.intake(settings, storage, list)?;
        let add = |batch| intake.add(batch);
        let missing = read_with_corrections(
            &self.documents(),
            &self.corrections,
            settings,
            Shard::WHOLE,
            Ok,
            add,
        )?;
        intake.finish(&missing)
    }
}

impl Corpus {
    /// Reads files and folders in any format that lexcat knows. [`Sources`] can do more.
    pub fn from_files(
        paths: impl IntoIterator<Item = impl Into<PathBuf>>,
        settings: &IngestSettings,
        storage: &Storage,
    ) -> Result<Self> {
        let inputs = paths.into_iter().map(Into::into).collect();
        Sources { inputs, ..Sources::default() }.ingest(settings, storage, None)
    }
}
