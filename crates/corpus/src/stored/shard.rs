//! The sections of a shard of ingest: its batches, and the named fields that it did not meet.

use std::collections::BTreeSet;
use std::sync::Arc;

use bincode::{Decode, Encode};
use lexcat_artifact::{Artifact, Block, Result, Writer};

use super::parts::{StoredPart, convert};
use super::record::StoredRecord;
use crate::batch::{Batch, Outcome};
use crate::place::Place;
use crate::read::census::MissingFields;
use crate::record::Record;
use crate::refusal::{Refusal, SetAsideReason};
use crate::spot_check::SpotChecks;

pub(crate) const BATCHES: &str = "batches";
/// A block beside each batch. Without any, no record has a source or a given split.
const SOURCES: &str = "sources of batches";
pub(crate) const MISSING_FIELDS: &str = "missing fields";

#[derive(Encode, Decode)]
struct StoredBatch {
    input: usize,
    outcomes: Vec<StoredOutcome>,
}

/// The group, the part and the spot check of each record in a batch.
type StoredSources = Vec<(Option<String>, Option<StoredPart>, Option<StoredSpotCheck>)>;

#[derive(Encode, Decode)]
struct StoredSpotCheck {
    promised: f64,
    /// Drawn, checked, accepted and right.
    counts: [u32; 4],
}

impl From<SpotChecks> for StoredSpotCheck {
    fn from(SpotChecks { promised, drawn, checked, accepted, right }: SpotChecks) -> Self {
        Self { promised, counts: [drawn, checked, accepted, right] }
    }
}

impl From<StoredSpotCheck> for SpotChecks {
    fn from(StoredSpotCheck { promised, counts }: StoredSpotCheck) -> Self {
        let [drawn, checked, accepted, right] = counts;
        Self { promised, drawn, checked, accepted, right }
    }
}

/// A batch, ready to be written.
pub(crate) struct BatchBlocks {
    outcomes: Block,
    sources: Block,
}

impl BatchBlocks {
    pub fn of(mut batch: Batch) -> Self {
        let mut sources = StoredSources::new();
        for record in records(&mut batch) {
            let spot_check = record.spot_check.take().map(|check| (*check).into());
            sources.push((record.group.take(), record.part.map(Into::into), spot_check));
        }
        let stored = StoredBatch { input: batch.input, outcomes: convert(batch.outcomes) };
        Self { outcomes: Block::encode(&stored), sources: Block::encode(&sources) }
    }

    pub fn write(&self, writer: &mut Writer) -> Result<()> {
        writer.push(BATCHES, &self.outcomes)?;
        writer.push(SOURCES, &self.sources)
    }
}

pub(crate) fn read_batch(shard: &Artifact, index: usize) -> Result<Batch> {
    let stored: StoredBatch = shard.get(BATCHES, index)?;
    let mut batch = Batch { input: stored.input, outcomes: convert(stored.outcomes) };
    if shard.blocks(SOURCES) > 0 {
        let sources: StoredSources = shard.get(SOURCES, index)?;
        for (record, (group, part, spot_check)) in records(&mut batch).zip(sources) {
            record.group = group;
            record.part = part.map(Into::into);
            record.spot_check = spot_check.map(|check| Box::new(check.into()));
        }
    }
    Ok(batch)
}

fn records(batch: &mut Batch) -> impl Iterator<Item = &mut Record> {
    batch.outcomes.iter_mut().filter_map(|outcome| outcome.record.as_mut().ok())
}

#[derive(Encode, Decode)]
struct StoredMissingFields {
    missing: Vec<String>,
    present: BTreeSet<String>,
}

pub(crate) fn missing_fields_block(MissingFields { missing, present }: MissingFields) -> Block {
    Block::encode(&StoredMissingFields { missing, present })
}

/// `None` for a shard of 0.1.0, which does not say.
pub(crate) fn read_missing_fields(shard: &Artifact) -> Result<Option<MissingFields>> {
    if shard.blocks(MISSING_FIELDS) == 0 {
        return Ok(None);
    }
    let StoredMissingFields { missing, present } = shard.get(MISSING_FIELDS, 0)?;
    Ok(Some(MissingFields { missing, present }))
}

#[derive(Encode, Decode)]
struct StoredOutcome {
    file: Arc<str>,
    line: u64,
    record: std::result::Result<StoredRecord, StoredRefusal>,
}

impl From<Outcome> for StoredOutcome {
    fn from(Outcome { place, record }: Outcome) -> Self {
        let record = record.map(Into::into).map_err(Into::into);
        Self { file: place.file, line: place.line, record }
    }
}

impl From<StoredOutcome> for Outcome {
    fn from(StoredOutcome { file, line, record }: StoredOutcome) -> Self {
        let record = record.map(Into::into).map_err(Into::into);
        Self { place: Place { file, line }, record }
    }
}

#[derive(Encode, Decode)]
struct StoredRefusal {
    reason: StoredReason,
    detail: String,
    lines_in: u64,
}

impl From<Refusal> for StoredRefusal {
    fn from(Refusal { reason, detail, lines_in }: Refusal) -> Self {
        Self { reason: reason.into(), detail, lines_in }
    }
}

impl From<StoredRefusal> for Refusal {
    fn from(StoredRefusal { reason, detail, lines_in }: StoredRefusal) -> Self {
        Self { reason: reason.into(), detail, lines_in }
    }
}

#[derive(Encode, Decode)]
enum StoredReason {
    NoText,
    Empty,
    OtherFile,
    Corrupt,
    Encoding,
    OverLimit,
    Repeated,
    OlderVersion,
    Unchecked,
    Ambiguous,
}

impl From<SetAsideReason> for StoredReason {
    fn from(reason: SetAsideReason) -> Self {
        match reason {
            SetAsideReason::NoText => Self::NoText,
            SetAsideReason::Empty => Self::Empty,
            SetAsideReason::OtherFile => Self::OtherFile,
            SetAsideReason::Corrupt => Self::Corrupt,
            SetAsideReason::Encoding => Self::Encoding,
            SetAsideReason::OverLimit => Self::OverLimit,
            SetAsideReason::Repeated => Self::Repeated,
            SetAsideReason::OlderVersion => Self::OlderVersion,
            SetAsideReason::Unchecked => Self::Unchecked,
            SetAsideReason::Ambiguous => Self::Ambiguous,
        }
    }
}

impl From<StoredReason> for SetAsideReason {
    fn from(stored: StoredReason) -> Self {
        match stored {
            StoredReason::NoText => Self::NoText,
            StoredReason::Empty => Self::Empty,
            StoredReason::OtherFile => Self::OtherFile,
            StoredReason::Corrupt => Self::Corrupt,
            StoredReason::Encoding => Self::Encoding,
            StoredReason::OverLimit => Self::OverLimit,
            StoredReason::Repeated => Self::Repeated,
            StoredReason::OlderVersion => Self::OlderVersion,
            StoredReason::Unchecked => Self::Unchecked,
            StoredReason::Ambiguous => Self::Ambiguous,
        }
    }
}
