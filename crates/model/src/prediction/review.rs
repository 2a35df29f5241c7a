//! Which of a document's labels are sure enough to accept without review.

use crate::classifier::LabelScore;

/// A label below this probability is not worth a reviewer's look.
const NEAR_MISS: f32 = 0.15;
/// Many sure labels can carry a precision by themselves; one that is likelier wrong than right
/// must not be accepted on their credit.
const EVEN_CHANCE: f32 = 0.5;

/// A document's labels, sorted for review.
pub struct Triage {
    pub accepted: Vec<LabelScore>,
    /// Predicted but unsure, or a near miss.
    pub doubtful: Vec<LabelScore>,
}

impl Triage {
    /// `scores` are best first. `cutoff` is the probability that reaches the required precision.
    pub fn new(scores: &[LabelScore], cutoff: f32) -> Self {
        let mut triage = Self { accepted: Vec::new(), doubtful: Vec::new() };
        for &score in scores {
            if score.predicted && score.score >= cutoff.max(EVEN_CHANCE) {
                triage.accepted.push(score);
            } else if score.predicted || score.score >= NEAR_MISS {
                triage.doubtful.push(score);
            }
        }
        if triage.accepted.is_empty() && triage.doubtful.is_empty() {
            triage.doubtful.extend(scores.first());
        }
        triage
    }

    pub fn needs_review(&self) -> bool {
        self.accepted.is_empty() || !self.doubtful.is_empty()
    }
}
