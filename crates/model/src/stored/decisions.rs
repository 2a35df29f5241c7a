//! Held-out decisions: one block of truth, then a block for each split.

use bincode::{Decode, Encode};
use lexcat_artifact::{Artifact, Block, Digest, Result};

use super::rule::StoredCurve;
use crate::classifier::LabelScore;
use crate::validation::decisions::{SplitDecisions, Truth};

pub const TRUTH: &str = "truth";
pub const SPLITS: &str = "splits";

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

pub fn truth_block(truth: &Truth) -> Block {
    Block::encode(&StoredTruth {
        labels: truth.labels.clone(),
        ids: truth.ids.clone(),
        true_labels: truth.true_labels.clone(),
        unrefined_parents: truth.unrefined_parents.clone(),
    })
}

pub fn read_truth(artifact: &Artifact) -> Result<Truth> {
    let stored: StoredTruth = artifact.get(TRUTH, 0)?;
    Ok(Truth {
        labels: stored.labels,
        ids: stored.ids,
        true_labels: stored.true_labels,
        unrefined_parents: stored.unrefined_parents,
    })
}

pub fn split_block(split: SplitDecisions) -> Block {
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
        curve: split.curve.as_ref().map(StoredCurve::of),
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
        curve: stored.curve.map(StoredCurve::restore),
        documents: stored.documents,
        scores: scores.collect(),
    })
}
