//! The file that holds one condition's result on one split.

use std::path::Path;

use lexcat_artifact::{Artifact, Kind, Provenance, Storage, Writer};
use lexcat_evaluation::{EvaluateSettings, Run, Tally};
use lexcat_model::CopyCounts;
use lexcat_output::AtomicFile;
use serde::{Deserialize, Serialize};

use crate::error::Result;

const TALLY: &str = "tally";

/// The summary of one condition's result on one split.
#[derive(Serialize, Deserialize)]
pub struct SavedResult {
    pub labels: Vec<String>,
    /// Numbered from 0.
    pub split: usize,
    /// The threshold that the recipe came to, if it scales its own to the corpus.
    #[serde(default)]
    pub scaled_threshold: Option<u64>,
    #[serde(flatten)]
    pub copies: Option<CopyCounts>,
}

impl SavedResult {
    /// A single result as a run of its own.
    pub fn run(artifact: &Artifact) -> Result<Run> {
        let Self { labels, split, .. } = artifact.summary()?;
        let name = format!("split {}", split + 1);
        let splits = vec![tally_in(artifact)?];
        let provenance = artifact.provenance.clone();
        Ok(Run::new(name, labels, splits, provenance, &EvaluateSettings::default()))
    }

    pub(super) fn save(&self, tally: &Tally, provenance: &Provenance, path: &Path) -> Result<()> {
        let mut writer = Writer::new(&Storage::Memory, Kind::StudyResult)?;
        writer.push(TALLY, &tally.to_block())?;
        let artifact = writer.finish(provenance, self)?;
        // A sweep lists the folder, which holds very many results. The workspace sweeps it once.
        let mut file = AtomicFile::create_without_sweep(path)?;
        artifact.write_to(&mut file, path)?;
        Ok(file.commit()?)
    }
}

pub fn read_tally(path: &Path) -> Result<Tally> {
    tally_in(&Artifact::open(path, Kind::StudyResult)?)
}

pub fn tally_in(result: &Artifact) -> Result<Tally> {
    Ok(Tally::read(result, TALLY)?)
}
