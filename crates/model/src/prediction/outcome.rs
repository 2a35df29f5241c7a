//! What a model makes of one text.

use lexcat_corpus::LabelConcepts;

use crate::calibration::review_rule::{AcceptanceBar, ReviewRule};
use crate::classifier::LabelScore;

/// A text's labels.
pub struct Prediction<'m> {
    /// Of the predicted labels and any [others asked for](crate::Predictor::set_top), best first.
    pub scores: Vec<LabelScore>,
    /// The text was longer than the training texts, and was labelled by its passages.
    pub is_by_passages: bool,
    /// Without one it gets no label, and its scores say only which labels are common.
    pub has_known_word: bool,
    pub(super) names: &'m [String],
    pub(super) concepts: Option<&'m LabelConcepts>,
    pub(super) min_score: Option<f32>,
    pub(super) review: Option<&'m ReviewRule>,
}

impl<'m> Prediction<'m> {
    pub fn predicted(&self) -> impl Iterator<Item = &LabelScore> {
        self.scores.iter().filter(|score| score.predicted)
    }

    /// The names of the predicted labels, best first.
    pub fn labels(&self) -> impl Iterator<Item = &'m str> {
        self.predicted().map(|score| self.name(score))
    }

    /// What its labels must clear to be accepted without review. `None` without probabilities.
    pub fn bar(&self, precision: f64, group: Option<&str>) -> Option<AcceptanceBar<'m>> {
        Some(self.review?.bar(precision, group, self.is_by_passages))
    }

    /// With a vocabulary, its concept's preferred term.
    pub fn name(&self, score: &LabelScore) -> &'m str {
        &self.names[score.label as usize]
    }

    /// Only a label that was asked about can have a score below the offer's least.
    pub fn reaches_min_score(&self, score: &LabelScore) -> bool {
        self.min_score.is_none_or(|least| score.score >= least)
    }

    /// `None` without a vocabulary.
    pub fn id(&self, score: &LabelScore) -> Option<&'m str> {
        self.concepts?.id_of(score.label)
    }
}
