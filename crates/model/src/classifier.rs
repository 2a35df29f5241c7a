//! From a document's vector to its labels. Validation and prediction both come through here.

use foldhash::HashMap;
use lexcat_features::{Auto, WordColumns};
use lexcat_svm::Entry;

use crate::calibration::calibrator::Calibrator;
use crate::calibration::cutoffs::Chance;
use crate::calibration::evidence::{CANDIDATES, Circumstances, Evidence};
use crate::calibration::review_rule::ReviewRule;
use crate::long_texts::{PassageRule, Pool};
use crate::offer::Offer;
use crate::settings::{Aim, TrainSettings};
use crate::svms::linear::Linear;
use crate::task::Task;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LabelScore {
    pub label: u32,
    /// A probability if the model is calibrated, else the SVM's score.
    pub score: f32,
    pub predicted: bool,
}

/// How SVM scores become labels.
pub struct DecisionRule {
    /// Without one, a label is predicted if its score is positive.
    pub calibrator: Option<Calibrator>,
    /// By label; empty if parents are not added.
    pub parents_to_add: Vec<Vec<u32>>,
    /// Without one, every text is scored whole.
    pub passages: Option<PassageRule>,
}

impl DecisionRule {
    pub fn new(
        task: &Task,
        documents: &[u32],
        calibrator: Option<Calibrator>,
        settings: &TrainSettings,
    ) -> Self {
        let adds_parents =
            settings.add_parents && !task.parents.is_empty() && task.gives_parents_too(documents);
        let parents_to_add = if adds_parents { task.hierarchy.parents.clone() } else { Vec::new() };
        let lengths = calibrator.as_ref().map(|calibrator| calibrator.statistics.lengths);
        let passages =
            lengths.and_then(|lengths| PassageRule::new(task, documents, lengths, settings));
        Self { calibrator, parents_to_add, passages }
    }

    pub fn review(&self) -> Option<&ReviewRule> {
        self.calibrator.as_ref().map(|calibrator| &calibrator.calibration.review)
    }
}

/// Which scores are wanted besides those of the predicted labels.
#[derive(Clone, Copy)]
pub struct WantedScores<'a> {
    /// Those of this many best labels.
    pub top: usize,
    pub labels: &'a [u32],
    /// Without one, all labels are offered.
    pub offer: Option<&'a Offer>,
}

impl WantedScores<'_> {
    fn is_offered(self, label: u32) -> bool {
        self.offer.is_none_or(|offer| offer.offered_as(label).is_some())
    }

    /// How many of the best labels are sure to hold the `top` that are offered.
    fn ranked(self) -> usize {
        if self.top == 0 { 0 } else { self.top + self.offer.map_or(0, Offer::withdrawn) }
    }

    fn is_high_enough(self, score: &LabelScore) -> bool {
        self.offer.and_then(|offer| offer.min_score).is_none_or(|least| score.score >= least)
    }
}

pub struct Classifier {
    pub linear: Linear,
    pub rule: DecisionRule,
    word_columns: WordColumns,
    /// The recipe asks for at most one label. Unlike the limit that the cut-offs learn, that
    /// holds without calibration and for parents too.
    keeps_one_label: bool,
    aims_at_precision: bool,
}

impl Classifier {
    pub fn new(
        linear: Linear,
        rule: DecisionRule,
        word_columns: WordColumns,
        settings: &TrainSettings,
    ) -> Self {
        Self {
            linear,
            rule,
            word_columns,
            keeps_one_label: settings.max_labels == Auto::Set(1),
            aims_at_precision: settings.aim == Aim::Precision,
        }
    }

    /// The scores of the predicted and the wanted labels, best first.
    pub fn decide(
        &self,
        row: &[Entry],
        circumstances: Circumstances,
        wanted: WantedScores,
        evidence: &mut Evidence,
    ) -> Vec<LabelScore> {
        let scores = match &self.rule.calibrator {
            Some(calibrator) => {
                evidence.score(&self.linear, row, wanted.ranked().max(CANDIDATES));
                let mut chances = calibrator.chances(row, circumstances, evidence);
                chances.retain(|chance| wanted.is_offered(chance.label));
                marked(&chances, calibrator.calibration.cutoffs.choose(&chances))
            }
            None => self.by_sign(row, wanted.ranked(), evidence),
        };
        let score = |label| match &self.rule.calibrator {
            Some(calibrator) => calibrator.probability(label, evidence),
            None => evidence.svm_score(label),
        };
        self.complete(scores, &evidence.ranked, score, wanted, self.word_columns.any_in(row))
    }

    /// Adds one passage of a long text to its pool, unless it has no known word.
    pub fn pool_passage(
        &self,
        row: &[Entry],
        circumstances: Circumstances,
        evidence: &mut Evidence,
        pool: &mut Pool,
    ) {
        if let Some(calibrator) = &self.rule.calibrator
            && self.word_columns.any_in(row)
        {
            evidence.score(&self.linear, row, CANDIDATES);
            pool.add(&calibrator.chances(row, circumstances, evidence));
        }
    }

    /// As [`Self::decide`], for a text whose passages are pooled. `None` if none could be.
    pub fn decide_pooled(&self, pool: Pool, wanted: WantedScores) -> Option<Vec<LabelScore>> {
        let calibration = &self.rule.calibrator.as_ref()?.calibration;
        let gives_expected = pool.is_average() && !self.aims_at_precision;
        let mut chances = pool.into_chances()?;
        chances.retain(|chance| wanted.is_offered(chance.label));
        let chosen = if gives_expected {
            calibration.choose_expected(&chances)
        } else {
            calibration.cutoffs.choose(&chances)
        };
        let first_labels: Vec<u32> =
            (0..self.linear.intercepts.len().min(wanted.ranked()) as u32).collect();
        // A label that was a candidate in no passage has no chance worth telling.
        Some(self.complete(marked(&chances, chosen), &first_labels, |_| 0.0, wanted, true))
    }

    fn by_sign(&self, row: &[Entry], top: usize, evidence: &mut Evidence) -> Vec<LabelScore> {
        evidence.score(&self.linear, row, top);
        let positive = (0..).zip(&evidence.scores.by_label).filter(|(_, score)| **score > 0.0);
        positive.map(|(label, &score)| LabelScore { label, score, predicted: true }).collect()
    }

    /// Adds parents, and the `ranked` and wanted labels. `score` gives the score of a label that has
    /// none yet.
    fn complete(
        &self,
        mut scores: Vec<LabelScore>,
        ranked: &[u32],
        score: impl Fn(u32) -> f32,
        wanted: WantedScores,
        has_known_word: bool,
    ) -> Vec<LabelScore> {
        if !self.rule.parents_to_add.is_empty() {
            self.add_parents(&mut scores, &score);
        }
        // If there are too few labels with an SVM, others fill up the top.
        let unranked = self.linear.intercepts.len()..wanted.ranked().min(self.labels());
        let others =
            ranked.iter().chain(wanted.labels).copied().chain(unranked.map(|it| it as u32));
        add_unpredicted(&mut scores, others, &score);
        scores.sort_by(|a, b| b.score.total_cmp(&a.score).then(a.label.cmp(&b.label)));
        if let Some(offer) = wanted.offer.filter(|offer| offer.withdrawn() > 0) {
            scores = as_offered(scores, offer);
        }
        self.limit_predicted(&mut scores, has_known_word);
        for score in &mut scores {
            score.predicted &= wanted.is_high_enough(score);
        }
        let is_kept = |(rank, score): &(usize, LabelScore)| {
            let is_top = *rank < wanted.top && wanted.is_high_enough(score);
            is_top || score.predicted || wanted.labels.contains(&score.label)
        };
        scores.into_iter().enumerate().filter(is_kept).map(|(_, score)| score).collect()
    }

    pub fn gives_one_label(&self) -> bool {
        let calibrator = self.rule.calibrator.as_ref();
        self.keeps_one_label || calibrator.is_some_and(|it| it.calibration.cutoffs.at_most_one)
    }

    pub fn knows_a_word_of(&self, row: &[Entry]) -> bool {
        self.word_columns.any_in(row)
    }

    /// With those that have no SVM.
    fn labels(&self) -> usize {
        let calibrator = self.rule.calibrator.as_ref();
        calibrator.map_or(self.linear.intercepts.len(), |it| it.statistics.sizes.len())
    }

    /// A predicted child brings its likeliest parent, unless it has one already.
    fn add_parents(&self, scores: &mut Vec<LabelScore>, score: impl Fn(u32) -> f32) {
        let mut children: Vec<u32> =
            scores.iter().filter(|score| score.predicted).map(|score| score.label).collect();
        while let Some(child) = children.pop() {
            let parents = &self.rule.parents_to_add[child as usize];
            if scores.iter().any(|score| score.predicted && parents.contains(&score.label)) {
                continue;
            }
            let predicted = |&label: &u32| {
                let known = scores.iter().find(|known| known.label == label);
                let score = known.map_or_else(|| score(label), |known| known.score);
                LabelScore { label, score, predicted: true }
            };
            let likeliest =
                parents.iter().map(predicted).max_by(|a, b| a.score.total_cmp(&b.score));
            if let Some(parent) = likeliest {
                scores.retain(|score| score.label != parent.label);
                scores.push(parent);
                children.push(parent.label);
            }
        }
    }

    /// `scores` are best first. A text with no known word gets no label, since its scores say
    /// only which labels are common.
    fn limit_predicted(&self, scores: &mut [LabelScore], has_known_word: bool) {
        let most = if !has_known_word {
            0
        } else if self.keeps_one_label {
            1
        } else {
            return;
        };
        for surplus in scores.iter_mut().filter(|score| score.predicted).skip(most) {
            surplus.predicted = false;
        }
    }
}

/// `chosen` are the places of the chances that are predicted.
fn marked(chances: &[Chance], chosen: Vec<usize>) -> Vec<LabelScore> {
    let unpredicted = |chance: &Chance| LabelScore {
        label: chance.label,
        score: chance.probability,
        predicted: false,
    };
    let mut scores: Vec<LabelScore> = chances.iter().map(unpredicted).collect();
    for at in chosen {
        scores[at].predicted = true;
    }
    scores
}

/// `scores` are best first. Of labels that were merged the best stays, and is predicted if any was.
fn as_offered(scores: Vec<LabelScore>, offer: &Offer) -> Vec<LabelScore> {
    let mut places = HashMap::default();
    let mut offered: Vec<LabelScore> = Vec::new();
    for score in scores {
        let Some(label) = offer.offered_as(score.label) else { continue };
        let place = *places.entry(label).or_insert(offered.len());
        match offered.get_mut(place) {
            Some(best) => best.predicted |= score.predicted,
            None => offered.push(score),
        }
    }
    offered
}

/// Adds those of `labels` that have no score yet.
fn add_unpredicted(
    scores: &mut Vec<LabelScore>,
    labels: impl Iterator<Item = u32>,
    score: impl Fn(u32) -> f32,
) {
    let is_missing = |label: &u32| scores.iter().all(|score| score.label != *label);
    let mut missing: Vec<u32> = labels.filter(is_missing).collect();
    missing.sort_unstable();
    missing.dedup();
    for label in missing {
        scores.push(LabelScore { label, score: score(label), predicted: false });
    }
}
