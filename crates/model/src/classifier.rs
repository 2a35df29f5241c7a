//! From a document's vector to its labels.

use bincode::{Decode, Encode};
use lexcat_features::{Auto, Space, WordColumns};
use lexcat_svm::Entry;

use crate::calibration::{CANDIDATES, Context, Evidence};
use crate::cutoffs::Calibration;
use crate::linear::Linear;
use crate::{PrecisionCurve, Task, TrainSettings};

#[derive(Clone, Copy, Debug, PartialEq, Encode, Decode)]
pub struct Scored {
    pub label: u32,
    /// A probability if the model is calibrated, else the SVM's score.
    pub score: f32,
    pub predicted: bool,
}

/// How scores become labels.
#[derive(Encode, Decode)]
pub struct Rule {
    calibrated: Option<(Context, Calibration)>,
    /// By label; empty if parents are not added.
    parents: Vec<Vec<u32>>,
}

impl Rule {
    pub fn new(
        task: &Task,
        documents: &[u32],
        space: &Space,
        settings: &TrainSettings,
        calibration: Option<&Calibration>,
    ) -> Self {
        Self {
            calibrated: calibration
                .map(|calibration| (Context::new(task, documents, space), calibration.clone())),
            parents: if settings.add_parents && !task.parents.is_empty() {
                task.hierarchy.parents.clone()
            } else {
                Vec::new()
            },
        }
    }

    pub fn curve(&self) -> Option<&PrecisionCurve> {
        self.calibrated.as_ref().map(|(_, calibration)| &calibration.curve)
    }
}

pub struct Classifier {
    pub linear: Linear,
    pub rule: Rule,
    word_columns: WordColumns,
    /// The recipe asks for at most one label. That holds without calibration and for parents too.
    keeps_one_label: bool,
}

impl Classifier {
    pub fn new(
        linear: Linear,
        rule: Rule,
        word_columns: WordColumns,
        settings: &TrainSettings,
    ) -> Self {
        Self { linear, rule, word_columns, keeps_one_label: settings.max_labels == Auto::Set(1) }
    }

    /// The predicted labels, the `top` best and those `asked` for, best first.
    pub fn decide(
        &self,
        row: &[Entry],
        top: usize,
        asked: &[u32],
        evidence: &mut Evidence,
    ) -> Vec<Scored> {
        let calibrated = self.rule.calibrated.as_ref();
        evidence.gather(
            &self.linear,
            row,
            if calibrated.is_some() { top.max(CANDIDATES) } else { top },
        );
        let candidates = match calibrated {
            Some((context, _)) => evidence.candidates(context, row),
            None => (0..)
                .zip(&evidence.scores)
                .filter(|(_, score)| **score > 0.0)
                .map(|(label, _)| label)
                .collect(),
        };
        let score = |label: u32| match calibrated {
            Some((context, _)) if context.sizes[label as usize] == 0 => 0.0,
            Some((context, calibration)) => {
                calibration.logistic.probability(&evidence.inputs(context, label), label)
            }
            None => evidence.scores[label as usize],
        };
        let mut scores: Vec<Scored> = candidates
            .iter()
            .map(|&label| Scored { label, score: score(label), predicted: calibrated.is_none() })
            .collect();
        if let Some((_, calibration)) = calibrated {
            let chosen =
                calibration.choose(scores.iter().map(|scored| (scored.label, scored.score)));
            chosen.into_iter().for_each(|at| scores[at].predicted = true);
        }
        if !self.rule.parents.is_empty() {
            self.add_parents(&mut scores, score);
        }
        let mut others: Vec<u32> = evidence
            .ranked
            .iter()
            .chain(asked)
            .copied()
            .filter(|&label| scores.iter().all(|scored| scored.label != label))
            .collect();
        others.sort_unstable();
        others.dedup();
        scores.extend(others.into_iter().map(|label| Scored {
            label,
            score: score(label),
            predicted: false,
        }));
        scores.sort_by(|a, b| b.score.total_cmp(&a.score).then(a.label.cmp(&b.label)));
        let most_labels = self.most_labels(row);
        for scored in scores.iter_mut().filter(|scored| scored.predicted).skip(most_labels) {
            scored.predicted = false;
        }
        let mut rank = 0..;
        scores.retain(|scored| {
            rank.next() < Some(top) || scored.predicted || asked.contains(&scored.label)
        });
        scores
    }

    fn most_labels(&self, row: &[Entry]) -> usize {
        if !self.word_columns.any_in(row) {
            // The scores then say only which labels are common.
            0
        } else if self.keeps_one_label {
            1
        } else {
            usize::MAX
        }
    }

    /// A predicted child brings its likeliest parent, unless it has one already.
    fn add_parents(&self, scores: &mut Vec<Scored>, score: impl Fn(u32) -> f32) {
        let mut children: Vec<u32> =
            scores.iter().filter(|scored| scored.predicted).map(|scored| scored.label).collect();
        while let Some(child) = children.pop() {
            let parents = &self.rule.parents[child as usize];
            let has_parent =
                scores.iter().any(|scored| scored.predicted && parents.contains(&scored.label));
            if let Some(&label) = parents
                .iter()
                .max_by(|&&a, &&b| score(a).total_cmp(&score(b)))
                .filter(|_| !has_parent)
            {
                scores.retain(|scored| scored.label != label);
                scores.push(Scored { label, score: score(label), predicted: true });
                children.push(label);
            }
        }
    }
}
