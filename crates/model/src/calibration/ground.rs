//! Learning a calibration from training documents that their SVMs were fitted without.

use lexcat_svm::Entry;
use rayon::prelude::*;

use super::calibrator::Calibrator;
use super::cutoffs::Calibration;
use super::evidence::{Circumstances, Evidence};
use super::folds::inner_folds;
use super::inputs::{Candidate, Inputs};
use super::lengths::Lengths;
use super::logistic::{Example, Logistic};
use super::name_matches::NameMatches;
use super::names::NameIndex;
use super::shortening::shorten;
use super::statistics::LabelStatistics;
use crate::error::Result;
use crate::settings::TrainSettings;
use crate::svms::fit::TrainingSet;
use crate::svms::probes::{Fold, FoldScores, Probe};

/// One document in this many is also judged in a shortened form, and one without its source. So the
/// calibrator learns what to make of such documents.
const SHORTENED_ONE_IN: usize = 6;
const UNGROUPED_ONE_IN: usize = 4;
/// Shortened forms are these parts of the shortest training text, in turn.
const SHORTENINGS: [u32; 3] = [2, 4, 10];
const FEWEST_WORDS: u32 = 4;
/// The loss of a true label that is not even a candidate.
const UNSEEN_LOSS: f64 = 6.0;

/// The folds of a training set, and what is needed to judge their scores.
pub struct CalibrationGround<'a> {
    set: &'a TrainingSet<'a>,
    rows: Vec<&'a [Entry]>,
    names: NameIndex,
    pub folds: Vec<Fold>,
}

/// The candidates of each held-out document.
#[derive(Default)]
struct Examples {
    real: Vec<Vec<Example>>,
    /// Of documents that were shortened or lost their source. They set no cut-off.
    altered: Vec<Vec<Example>>,
}

impl<'a> CalibrationGround<'a> {
    pub fn new(set: &'a TrainingSet<'a>) -> Result<Self> {
        let names = NameIndex::new(set.task, &set.space)?;
        let mut ground = Self { set, rows: set.vectors.rows(), names, folds: Vec::new() };
        let shortest = Lengths::of(set.task, set.documents).shortest;
        let folds = inner_folds(set.task, set.documents).into_iter();
        ground.folds = folds.map(|rows| ground.fold(rows, shortest)).collect();
        Ok(ground)
    }

    fn fold(&self, rows: Vec<u32>, shortest: u32) -> Fold {
        let whole = |&row: &u32| Probe { row, shortened: None, watched: Vec::new() };
        let mut probes: Vec<Probe> = rows.iter().map(whole).collect();
        let lengths = SHORTENINGS.iter().map(|parts| shortest / parts).cycle();
        for (&row, words) in rows.iter().step_by(SHORTENED_ONE_IN).zip(lengths) {
            if words >= FEWEST_WORDS {
                let TrainingSet { task, space, documents, .. } = self.set;
                let at = row as usize;
                let shortened = Some(shorten(task, space, documents[at], self.rows[at], words));
                probes.push(Probe { row, shortened, watched: Vec::new() });
            }
        }
        probes.par_iter_mut().for_each_init(NameMatches::default, |matches, probe| {
            matches.find(&self.names, probe.entries(&self.rows));
            probe.watched = matches.exact.clone();
        });
        Fold { rows, probes }
    }

    /// For SVMs that were fitted on the whole set, and gave these scores without each fold.
    pub fn calibrator(&self, scores: &FoldScores, settings: &TrainSettings) -> Calibrator {
        let TrainingSet { task, documents, .. } = self.set;
        let examples = self.examples(scores, &task.all_labels());
        let all = examples.real.iter().chain(&examples.altered).flatten();
        let (logistic, _) = Logistic::fit(all, task.labels.len());
        let labels_each = task.labels_each(documents);
        let true_sizes = self.true_sizes();
        Calibrator {
            names: self.names.clone(),
            statistics: LabelStatistics::new(task, documents),
            calibration: Calibration::new(
                logistic,
                &examples.real,
                &true_sizes,
                &labels_each,
                settings,
            ),
        }
    }

    /// How badly the scores of the sorted `labels` can be calibrated.
    pub fn loss(&self, scores: &FoldScores, labels: &[u32]) -> f64 {
        let examples = self.examples(scores, labels).real;
        let (_, loss) = Logistic::fit(examples.iter().flatten(), self.set.task.labels.len());
        let true_sizes = self.true_sizes();
        let true_labels: u32 = labels.iter().map(|&label| true_sizes[label as usize]).sum();
        let seen = examples.iter().flatten().filter(|example| example.is_true).count();
        loss + UNSEEN_LOSS * (true_labels as usize - seen) as f64
    }

    /// How many of the held-out documents carry each label.
    fn true_sizes(&self) -> Vec<u32> {
        let rows = self.folds.iter().flat_map(|fold| &fold.rows);
        let held_out: Vec<u32> = rows.map(|&row| self.set.documents[row as usize]).collect();
        self.set.task.label_sizes(&held_out)
    }

    fn examples(&self, scores: &FoldScores, labels: &[u32]) -> Examples {
        let mut examples = Examples::default();
        for (fold, scores) in self.folds.iter().zip(scores) {
            let judge =
                FoldJudge { ground: self, statistics: self.statistics_without(fold), labels };
            let (whole, shortened) = fold.probes.split_at(fold.rows.len());
            let (of_whole, of_shortened) = scores.split_at(whole.len());
            examples.real.extend(judge.judge(whole, of_whole, 1, true));
            examples.altered.extend(judge.judge(shortened, of_shortened, 1, true));
            if !judge.statistics.groups.keys.is_empty() {
                examples.altered.extend(judge.judge(whole, of_whole, UNGROUPED_ONE_IN, false));
            }
        }
        examples
    }

    fn statistics_without(&self, fold: &Fold) -> LabelStatistics {
        let rows = (0..).zip(self.set.documents);
        let others = rows.filter(|(row, _)| fold.rows.binary_search(row).is_err());
        let others: Vec<u32> = others.map(|(_, &document)| document).collect();
        let lengths = Lengths::of(self.set.task, self.set.documents);
        LabelStatistics { lengths, ..LabelStatistics::new(self.set.task, &others) }
    }
}

/// Turns one fold's scores into examples.
struct FoldJudge<'a> {
    ground: &'a CalibrationGround<'a>,
    statistics: LabelStatistics,
    labels: &'a [u32],
}

impl FoldJudge<'_> {
    /// The candidates of one probe in `one_in`.
    fn judge(
        &self,
        probes: &[Probe],
        scores: &[Vec<(u32, f32)>],
        one_in: usize,
        knows_group: bool,
    ) -> Vec<Vec<Example>> {
        let judged = probes.par_iter().zip(scores).step_by(one_in);
        let candidates = judged.map_init(Evidence::default, |evidence, (probe, scores)| {
            evidence.take_scores(scores, self.ground.set.task.labels.len());
            self.candidates(probe, knows_group, evidence)
        });
        candidates.collect()
    }

    fn candidates(
        &self,
        probe: &Probe,
        knows_group: bool,
        evidence: &mut Evidence,
    ) -> Vec<Example> {
        let CalibrationGround { set, rows, names, .. } = self.ground;
        let task = set.task;
        let document = set.documents[probe.row as usize];
        let mut circumstances = Circumstances::of(task, document);
        circumstances.group = circumstances.group.filter(|_| knows_group);
        if let Some(shortened) = &probe.shortened {
            circumstances.words = shortened.words;
        }
        let mut labels =
            evidence.gather(names, &self.statistics, probe.entries(rows), circumstances);
        labels.retain(|label| {
            let is_undecided = task.undecided(document).any(|other| other == *label);
            self.labels.binary_search(label).is_ok() && !is_undecided
        });
        let example = |&label: &u32| Example {
            inputs: Inputs::of(&Candidate::new(label, evidence, names, &self.statistics)),
            label,
            is_true: task.labels_of(document).contains(&label),
        };
        labels.iter().map(example).collect()
    }
}
