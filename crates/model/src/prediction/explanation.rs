//! Why a label has its score, and why it is not given.

use lexcat_svm::Entry;
use serde::Serialize;

use super::outcome::Prediction;
use super::reasons::{Origins, Reason};
use crate::calibration::evidence::Evidence;
use crate::classifier::LabelScore;
use crate::error::Result;
use crate::model::Model;
use crate::offer::{LabelFate, Offer};

/// Of each kind, in an answer.
const SHOWN_WORDS: usize = 8;
/// Some of a label's usual words will stand in the text.
const USUAL_WORDS: usize = 3 * SHOWN_WORDS;

/// A prediction that can tell why each label has its score.
pub struct Explanation<'p, 't> {
    pub prediction: Prediction<'p>,
    pub(super) model: &'p Model,
    pub(super) row: &'p [Entry],
    pub(super) evidence: &'p Evidence,
    pub(super) origins: Origins<'t>,
}

/// "Why not this label?", made ready to be asked of many texts.
pub struct LabelQuestion<'m> {
    offer: &'m Offer,
    label: u32,
    /// The model's labels that it stands for, whose scores a prediction must have.
    pub labels: Vec<u32>,
    /// Each with its column, best first.
    usual_words: Vec<(u32, &'m str)>,
}

impl<'m> LabelQuestion<'m> {
    /// `spellings` may be terms, synonyms or ids.
    pub fn about(spellings: &[String], model: &'m Model, offer: &'m Offer) -> Result<Vec<Self>> {
        let mut questions = Vec::<Self>::new();
        for label in offer.find_all(spellings)? {
            if questions.iter().all(|earlier| earlier.label != label) {
                let usual_words = model.top_terms_of(label, USUAL_WORDS);
                questions.push(Self {
                    offer,
                    label,
                    labels: offer.merged_with(label),
                    usual_words,
                });
            }
        }
        Ok(questions)
    }

    pub fn name(&self) -> &'m str {
        &self.offer.names[self.label as usize]
    }
}

/// The answer to a [`LabelQuestion`].
#[derive(Serialize)]
pub struct WhyNot<'a> {
    /// In a sentence.
    pub answer: String,
    pub score: Option<f32>,
    pub cutoff: f32,
    pub training_documents: u32,
    pub name_in_text: bool,
    pub words_for: Vec<Reason<'a>>,
    pub words_against: Vec<Reason<'a>>,
    /// Words that speak for the label in other texts, and that this one lacks.
    pub words_missing: Vec<&'a str>,
}

impl<'t> Explanation<'_, 't> {
    /// The `count` words or phrases of the text that speak most for a label, best first. For a
    /// concept without examples, those are the words of its name, each with its share in that.
    pub fn reasons(&self, score: &LabelScore, count: usize) -> Vec<Reason<'t>> {
        self.origins.best(&self.contributions(score.label), count)
    }

    fn contributions(&self, label: u32) -> Vec<f32> {
        let classifier = &self.model.classifier;
        match &classifier.rule.calibrator {
            Some(calibrator) if !calibrator.statistics.has_examples(label) => {
                self.evidence.names.shares_in(&calibrator.names, self.row, label)
            }
            _ => classifier.linear.contributions(self.row, &self.evidence.scores, label),
        }
    }

    /// The prediction must have the scores of the question's [labels](LabelQuestion::labels).
    pub fn why_not(&self, question: &LabelQuestion<'t>) -> WhyNot<'t> {
        let scores = &self.prediction.scores;
        let scored = scores.iter().find(|score| question.labels.contains(&score.label));
        let label = scored.map_or(question.label, |score| score.label);
        let calibrator = self.model.classifier.rule.calibrator.as_ref();
        let contributions = self.contributions(label);
        let opposites: Vec<f32> = contributions.iter().map(|contribution| -contribution).collect();
        let mut words_against = self.origins.best(&opposites, SHOWN_WORDS);
        for reason in &mut words_against {
            reason.contribution = -reason.contribution;
        }
        let is_missing =
            |(column, _): &&(u32, &str)| self.row.iter().all(|it| it.column != *column);
        let missing = question.usual_words.iter().filter(is_missing);
        let why_not = WhyNot {
            answer: String::new(),
            score: scored.map(|score| score.score),
            cutoff: calibrator.map_or(0.0, |it| it.calibration.cutoffs.by_label[label as usize]),
            training_documents: self.model.label_sizes[label as usize],
            name_in_text: self.evidence.names.of(label).is_loose(),
            words_for: self.origins.best(&contributions, SHOWN_WORDS),
            words_against,
            words_missing: missing.map(|&(_, word)| word).take(SHOWN_WORDS).collect(),
        };
        WhyNot { answer: self.answer(question, scored, &why_not), ..why_not }
    }

    fn answer(
        &self,
        question: &LabelQuestion,
        scored: Option<&LabelScore>,
        facts: &WhyNot,
    ) -> String {
        let Some(&LabelScore { score, predicted, .. }) = scored else {
            let is_excluded = question.offer.fate(question.label) == LabelFate::Excluded;
            return if is_excluded {
                "It is excluded."
            } else {
                "It is retired from the vocabulary."
            }
            .into();
        };
        let WhyNot { cutoff, training_documents, name_in_text, .. } = *facts;
        let is_only_label =
            self.model.classifier.gives_one_label() && self.prediction.predicted().count() == 1;
        if predicted {
            "It is given.".into()
        } else if !self.prediction.has_known_word {
            "The text has no word that the model knows.".into()
        } else if training_documents == 0 && !name_in_text {
            "No training document has it, and none of its names stands in the text.".into()
        } else if self.prediction.is_by_passages {
            format!("The text is labelled by its passages, over which it scores only {score:.2}.")
        } else if cutoff.is_infinite() {
            "No label reached the precision that the model was trained for.".into()
        } else if score <= cutoff {
            format!("Its score of {score:.2} does not pass its cut-off of {cutoff:.2}.")
        } else if question.offer.min_score.is_some_and(|least| score < least) {
            format!("Its score of {score:.2} is below the least score that was asked for.")
        } else if is_only_label {
            "The model gives one label to a document, and another scores higher.".into()
        } else {
            "The text's words speak more for many other labels, so it was not considered.".into()
        }
    }
}
