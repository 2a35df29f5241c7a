//! Every document whose labels a held-out decision contradicts.

use std::collections::BTreeMap;

use lexcat_model::{HeldOut, LabelScore};

use crate::error::Result;
use crate::tally::documents::for_each_document;
use crate::tally::mistakes::sureness_of_mistake;

/// By the first split that tested it.
pub struct DoubtedDocument {
    /// Of its true, predicted and best labels.
    pub scores: Vec<LabelScore>,
    /// Those that the model would add or remove.
    pub doubted: Vec<u32>,
    /// Added up over those.
    pub sureness: f32,
}

/// By their numbers in the corpus. A report lists the surest few of these.
pub fn likely_mistakes(held_out: &HeldOut) -> Result<BTreeMap<u32, DoubtedDocument>> {
    let mut documents = BTreeMap::new();
    for number in 0..held_out.summary.splits {
        let split = held_out.split(number)?;
        for_each_document(&held_out.truth, &split, |document| {
            let mut doubted = Vec::new();
            let mut sureness = 0.0;
            for score in document.scores {
                if let Some(own) = sureness_of_mistake(score, document.is_true(score), &split) {
                    doubted.push(score.label);
                    sureness += own;
                }
            }
            if !doubted.is_empty() {
                let scores = document.scores.to_vec();
                documents.entry(document.number).or_insert(DoubtedDocument {
                    scores,
                    doubted,
                    sureness,
                });
            }
        });
    }
    Ok(documents)
}
