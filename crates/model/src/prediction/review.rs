//! Which of a document's labels are sure enough to accept without review.

use crate::calibration::review_rule::AcceptanceBar;
use crate::classifier::LabelScore;

/// A label below this probability is not worth a reviewer's look.
const NEAR_MISS: f32 = 0.15;

/// A document's labels, sorted for review.
pub struct Triage {
    pub accepted: Vec<LabelScore>,
    /// Predicted but unsure, or a near miss.
    pub doubtful: Vec<LabelScore>,
}

impl Triage {
    /// `scores` are best first.
    pub fn new(scores: &[LabelScore], bar: &AcceptanceBar) -> Self {
        let mut triage = Self { accepted: Vec::new(), doubtful: Vec::new() };
        for &score in scores {
            if score.predicted && bar.is_cleared_by(score.label, score.score) {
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
