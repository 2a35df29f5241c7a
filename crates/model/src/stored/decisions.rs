//! Held-out decisions: the truth and the sources, then the blocks of each split.

use bincode::{Decode, Encode};
use lexcat_artifact::{Artifact, Block, Digest, Result, Writer};

use super::review::{REVIEW, StoredCurve, review_block};
use crate::classifier::LabelScore;
use crate::split::Side;
use crate::validation::decisions::{SplitDecisions, Truth};

const TRUTH: &str = "truth";
/// Without a block, no document has a source.
const SOURCES: &str = "sources";
const SPLITS: &str = "splits";
/// For each split, a byte for each document: one more than its place in [`SIDES_IN_ORDER`], or 0.
const SIDES: &str = "sides";
const SIDES_IN_ORDER: [Side; 3] = [Side::Train, Side::Dev, Side::Test];

pub fn is_of_truth(section: &str) -> bool {
    [TRUTH, SOURCES].contains(&section)
}

#[derive(Encode, Decode)]
struct StoredTruth {
    labels: Vec<String>,
    ids: Vec<String>,
    true_labels: Vec<Vec<u32>>,
    unrefined_parents: Vec<(u32, u32)>,
}

#[derive(Encode, Decode)]
struct StoredSplit {
    digest: [u8; 32],
    training_documents: usize,
    training_sizes: Vec<u32>,
    features: usize,
    terms_per_document: [f64; 2],
    unconverged: usize,
    chosen: String,
    curve: Option<StoredCurve>,
    documents: Vec<u32>,
    scores: Vec<Vec<StoredScore>>,
}

#[derive(Encode, Decode)]
struct StoredScore {
    label: u32,
    score: f32,
    predicted: bool,
}

pub fn write_truth(truth: &Truth, writer: &mut Writer) -> Result<()> {
    let stored = StoredTruth {
        labels: truth.labels.clone(),
        ids: truth.ids.clone(),
        true_labels: truth.true_labels.clone(),
        unrefined_parents: truth.unrefined_parents.clone(),
    };
    writer.push(TRUTH, &Block::encode(&stored))?;
    writer.push(SOURCES, &Block::encode(&(&truth.groups, &truth.group_of)))
}

pub fn read_truth(artifact: &Artifact) -> Result<Truth> {
    let stored: StoredTruth = artifact.get(TRUTH, 0)?;
    let (groups, group_of) =
        if artifact.blocks(SOURCES) > 0 { artifact.get(SOURCES, 0)? } else { Default::default() };
    Ok(Truth {
        groups,
        group_of,
        labels: stored.labels,
        ids: stored.ids,
        true_labels: stored.true_labels,
        unrefined_parents: stored.unrefined_parents,
    })
}

/// A split's blocks, each with its section.
pub fn split_blocks(split: SplitDecisions, sides: &[Option<Side>]) -> Vec<(&'static str, Block)> {
    let review = split.review.as_ref().map(|rule| (REVIEW, review_block(rule)));
    let code = |side: &Option<Side>| {
        SIDES_IN_ORDER.iter().position(|it| Some(*it) == *side).map_or(0, |at| at as u8 + 1)
    };
    let sides = Block::encode(&sides.iter().map(code).collect::<Vec<u8>>());
    [(SPLITS, decisions_block(split)), (SIDES, sides)].into_iter().chain(review).collect()
}

/// By document. `None` if the release that wrote the artifact did not store them.
pub fn read_sides(artifact: &Artifact, number: usize) -> Result<Option<Vec<Option<Side>>>> {
    if artifact.blocks(SIDES) == 0 {
        return Ok(None);
    }
    let codes: Vec<u8> = artifact.get(SIDES, number)?;
    let side = |code: u8| SIDES_IN_ORDER.get(usize::from(code).checked_sub(1)?).copied();
    Ok(Some(codes.into_iter().map(side).collect()))
}

fn decisions_block(split: SplitDecisions) -> Block {
    let score = |LabelScore { label, score, predicted }| StoredScore { label, score, predicted };
    let scores = split.scores.into_iter().map(|scores| scores.into_iter().map(score).collect());
    Block::encode(&StoredSplit {
        digest: split.digest.0,
        training_documents: split.training_documents,
        training_sizes: split.training_sizes,
        features: split.features,
        terms_per_document: split.terms_per_document,
        unconverged: split.unconverged,
        chosen: split.chosen,
        curve: split.review.as_ref().map(|rule| StoredCurve::of(&rule.curve)),
        documents: split.documents,
        scores: scores.collect(),
    })
}

pub fn read_split(artifact: &Artifact, number: usize) -> Result<SplitDecisions> {
    let stored: StoredSplit = artifact.get(SPLITS, number)?;
    let score = |StoredScore { label, score, predicted }| LabelScore { label, score, predicted };
    let scores = stored.scores.into_iter().map(|scores| scores.into_iter().map(score).collect());
    Ok(SplitDecisions {
        digest: Digest(stored.digest),
        training_documents: stored.training_documents,
        training_sizes: stored.training_sizes,
        features: stored.features,
        terms_per_document: stored.terms_per_document,
        unconverged: stored.unconverged,
        chosen: stored.chosen,
        review: stored.curve.map(|curve| curve.into_rule(artifact, number)).transpose()?,
        by_passages: Vec::new(),
        documents: stored.documents,
        scores: scores.collect(),
    })
}
