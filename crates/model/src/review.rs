//! The review queue: which labels are sure enough to accept at a required precision.

use bincode::{Decode, Encode};

use crate::Scored;

/// A label below this probability is not worth a reviewer's look.
const NEAR_MISS: f32 = 0.15;
/// Many sure labels can carry a precision by themselves; one that is likelier wrong than right
/// must not be accepted on their credit.
const EVEN: f32 = 0.5;

/// Falling probabilities, each with the held-out precision of all labels at or above it.
#[derive(Clone, Debug, Default, Encode, Decode)]
pub struct PrecisionCurve(Vec<(f32, f32)>);

impl PrecisionCurve {
    pub(crate) fn new(mut outcomes: Vec<(f32, bool)>) -> Self {
        outcomes.sort_by(|a, b| b.0.total_cmp(&a.0));
        let (mut right, mut expected, mut all, mut points) = (0.0, 0.0, 0.0, Vec::new());
        for equal in outcomes.chunk_by(|a, b| a.0 == b.0) {
            right += equal.iter().filter(|outcome| outcome.1).count() as f64;
            expected += f64::from(equal[0].0) * equal.len() as f64;
            all += equal.len() as f64;
            // A lucky run of a few labels must not pass for precision, so the model has to agree.
            points.push((equal[0].0, (right.min(expected) / all) as f32));
        }
        // Only the lowest cut-off that reaches each precision is of use.
        let mut best = 0.0;
        points.reverse();
        points.retain(|&(_, precision)| {
            precision >= best + 0.0005 && {
                best = precision;
                true
            }
        });
        points.reverse();
        Self(points)
    }

    /// The highest precision that any cut-off reaches.
    pub fn best(&self) -> f64 {
        self.0.first().map_or(0.0, |&(_, precision)| precision.into())
    }

    /// The lowest cut-off that reaches a precision; above 1 if none does.
    pub fn cutoff(&self, precision: f64) -> f32 {
        self.0
            .iter()
            .rev()
            .find(|point| f64::from(point.1) >= precision)
            .map_or(f32::INFINITY, |point| point.0)
    }
}

/// A document's labels, sorted for review.
pub struct Queue {
    pub accepted: Vec<Scored>,
    /// Predicted but unsure, or a near miss.
    pub doubtful: Vec<Scored>,
}

impl Queue {
    pub fn new(scores: &[Scored], cutoff: f32) -> Self {
        let worth_a_look =
            scores.iter().filter(|scored| scored.predicted || scored.score >= NEAR_MISS);
        let (accepted, mut doubtful): (Vec<_>, Vec<_>) =
            worth_a_look.partition(|scored| scored.predicted && scored.score >= cutoff.max(EVEN));
        if accepted.is_empty() && doubtful.is_empty() {
            doubtful.extend(scores.first());
        }
        Self { accepted, doubtful }
    }

    pub fn needs_review(&self) -> bool {
        self.accepted.is_empty() || !self.doubtful.is_empty()
    }
}
