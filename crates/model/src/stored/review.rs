//! A review rule, in a model or for each split of held-out decisions. Its overall curve lies with the
//! rest of those. Without this section, that curve is all there is.

use bincode::{Decode, Encode};
use lexcat_artifact::{Artifact, Block, Result};

use crate::calibration::curve::{CurvePoint, PrecisionCurve};
use crate::calibration::review_rule::ReviewRule;

pub const REVIEW: &str = "review";

/// Probabilities with their precisions.
#[derive(Encode, Decode)]
pub(super) struct StoredCurve(Vec<(f32, f32)>);

impl StoredCurve {
    pub fn of(curve: &PrecisionCurve) -> Self {
        Self(curve.0.iter().map(|point| (point.probability, point.precision)).collect())
    }

    fn restore(self) -> PrecisionCurve {
        let point = |(probability, precision)| CurvePoint { probability, precision };
        PrecisionCurve(self.0.into_iter().map(point).collect())
    }

    /// The rule of which this is the overall curve. `block` is its number in the section.
    pub fn into_rule(self, artifact: &Artifact, block: usize) -> Result<ReviewRule> {
        let curve = self.restore();
        if artifact.blocks(REVIEW) == 0 {
            return Ok(ReviewRule { curve, ..ReviewRule::default() });
        }
        let stored: StoredReview = artifact.get(REVIEW, block)?;
        let by_source = stored.by_source.into_iter().map(|(key, curve)| (key, curve.restore()));
        Ok(ReviewRule {
            curve,
            by_source: by_source.collect(),
            other_sources: stored.other_sources.restore(),
            rare_labels: stored.rare_labels,
        })
    }
}

#[derive(Encode, Decode)]
struct StoredReview {
    by_source: Vec<(String, StoredCurve)>,
    other_sources: StoredCurve,
    rare_labels: Vec<u32>,
}

pub(super) fn review_block(rule: &ReviewRule) -> Block {
    let by_source = rule.by_source.iter().map(|(key, curve)| (key.clone(), StoredCurve::of(curve)));
    Block::encode(&StoredReview {
        by_source: by_source.collect(),
        other_sources: StoredCurve::of(&rule.other_sources),
        rare_labels: rule.rare_labels.clone(),
    })
}
