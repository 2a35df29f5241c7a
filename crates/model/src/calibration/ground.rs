//! Learning a calibration from documents that their SVMs were fitted without.

use lexcat_svm::Entry;
use rayon::prelude::*;

use super::calibrator::Calibrator;
use super::cutoffs::{Calibration, HeldOutCandidates};
use super::evidence::{Circumstances, Evidence};
use super::folds::inner_folds;
use super::inputs::{Candidate, Inputs};
use super::lengths::Lengths;
use super::logistic::{Example, Logistic};
use super::name_matches::NameMatches;
use super::name_records::{name_records, named_in};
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
    lengths: Lengths,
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
    /// The `dev` documents are held out, or if there are none, folds of the set itself.
    pub fn new(set: &'a TrainingSet<'a>, dev: &[u32]) -> Result<Self> {
        let TrainingSet { task, space, documents, .. } = set;
        let names = NameIndex::new(task, space)?;
        let lengths = Lengths::of(task, documents);
        let mut ground = Self { set, rows: set.rows(), names, lengths, folds: Vec::new() };
        if !dev.is_empty() {
            ground.add_fold(ground.probes_outside_matrix(dev)?, Vec::new());
            return Ok(ground);
        }
        for rows in inner_folds(task, documents) {
            let held_out: Vec<u32> = rows.iter().map(|&row| documents[row as usize]).collect();
            let probes = if ground.rows.is_empty() {
                ground.probes_outside_matrix(&held_out)?
            } else {
                let of_row = |(document, &row)| Probe { row: Some(row), ..Probe::of(document) };
                held_out.into_iter().zip(&rows).map(of_row).collect()
            };
            ground.add_fold(probes, rows);
        }
        Ok(ground)
    }

    fn probes_outside_matrix(&self, documents: &[u32]) -> Result<Vec<Probe>> {
        let probe = |_: &mut (), document, row: &[Entry]| Probe {
            own_entries: Some(row.into()),
            ..Probe::of(document)
        };
        Ok(self.set.space.map_vectors(self.set.task.counts, documents, || (), probe)?)
    }

    fn add_fold(&mut self, mut probes: Vec<Probe>, rows: Vec<u32>) {
        let lengths = SHORTENINGS.iter().map(|parts| self.lengths.shortest / parts).cycle();
        let to_shorten = probes.iter().step_by(SHORTENED_ONE_IN).zip(lengths);
        let to_shorten = to_shorten.filter(|&(_, words)| words >= FEWEST_WORDS);
        let shortened: Vec<Probe> =
            to_shorten.map(|(probe, words)| self.shortened(probe, words)).collect();
        probes.extend(shortened);
        probes.par_iter_mut().for_each_init(NameMatches::default, |matches, probe| {
            matches.find(&self.names, probe.entries(&self.rows));
            probe.watched = matches.exact.clone();
        });
        self.folds.push(Fold { rows, probes });
    }

    fn shortened(&self, whole: &Probe, words: u32) -> Probe {
        let TrainingSet { task, space, .. } = self.set;
        let entries = shorten(task, space, whole.document, whole.entries(&self.rows), words);
        Probe {
            own_entries: Some(entries),
            shortened_to: Some(words),
            watched: Vec::new(),
            ..*whole
        }
    }

    /// For SVMs that were fitted on the whole set, and gave these scores without each fold.
    pub fn calibrator(&self, scores: &FoldScores, settings: &TrainSettings) -> Result<Calibrator> {
        let TrainingSet { task, documents, .. } = self.set;
        let named = named_in(self.set, &self.names)?;
        let examples = self.examples(scores, &task.all_labels(), &named, settings);
        let all = examples.real.iter().chain(&examples.altered).flatten();
        let (logistic, _) = Logistic::fit(all, task.labels.len());
        let held_out = self.held_out();
        let candidates = HeldOutCandidates {
            examples: &examples.real,
            groups: held_out
                .iter()
                .map(|&document| Circumstances::of(task, document).group)
                .collect(),
            true_sizes: task.label_sizes(&held_out),
        };
        let statistics = self.statistics_without(&[], &named, settings);
        let labels_each = task.labels_each(documents);
        let calibration =
            Calibration::new(logistic, &candidates, &statistics, &labels_each, settings);
        Ok(Calibrator { names: self.names.clone(), statistics, calibration })
    }

    /// How badly the scores of the sorted `labels` can be calibrated.
    pub fn loss(
        &self,
        scores: &FoldScores,
        labels: &[u32],
        settings: &TrainSettings,
    ) -> Result<f64> {
        let named = named_in(self.set, &self.names)?;
        let examples = self.examples(scores, labels, &named, settings).real;
        let (_, loss) = Logistic::fit(examples.iter().flatten(), self.set.task.labels.len());
        let true_sizes = self.set.task.label_sizes(&self.held_out());
        let true_labels: u32 = labels.iter().map(|&label| true_sizes[label as usize]).sum();
        let seen = examples.iter().flatten().filter(|example| example.is_true).count();
        Ok(loss + UNSEEN_LOSS * (true_labels as usize - seen) as f64)
    }

    /// In the order of their examples.
    fn held_out(&self) -> Vec<u32> {
        let probes = self.folds.iter().flat_map(|fold| &fold.probes);
        probes.filter(|probe| probe.shortened_to.is_none()).map(|probe| probe.document).collect()
    }

    /// `named` has, for each row, the labels whose names stand in it.
    fn examples(
        &self,
        scores: &FoldScores,
        labels: &[u32],
        named: &[Vec<u32>],
        settings: &TrainSettings,
    ) -> Examples {
        let mut examples = Examples::default();
        for (fold, scores) in self.folds.iter().zip(scores) {
            let statistics = self.statistics_without(&fold.rows, named, settings);
            let judge = FoldJudge { ground: self, statistics, labels };
            let documents = fold.probes.partition_point(|probe| probe.shortened_to.is_none());
            let (whole, shortened) = fold.probes.split_at(documents);
            let (of_whole, of_shortened) = scores.split_at(whole.len());
            examples.real.extend(judge.judge(whole, of_whole, Grouping::Known));
            examples.altered.extend(judge.judge(shortened, of_shortened, Grouping::Known));
            if !judge.statistics.groups.keys.is_empty() {
                examples.altered.extend(judge.judge(whole, of_whole, Grouping::Hidden));
            }
        }
        examples
    }

    fn statistics_without(
        &self,
        rows: &[u32],
        named: &[Vec<u32>],
        settings: &TrainSettings,
    ) -> LabelStatistics {
        let TrainingSet { task, documents, .. } = self.set;
        let others = (0..documents.len()).filter(|&row| rows.binary_search(&(row as u32)).is_err());
        let records =
            name_records(task, others.clone().map(|row| (documents[row], &named[row][..])));
        let others: Vec<u32> = others.map(|row| documents[row]).collect();
        LabelStatistics::new(task, &others, records, self.lengths, settings)
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Grouping {
    Known,
    Hidden,
}

/// Turns one fold's scores into examples.
struct FoldJudge<'a> {
    ground: &'a CalibrationGround<'a>,
    statistics: LabelStatistics,
    labels: &'a [u32],
}

impl FoldJudge<'_> {
    /// The candidates of each probe, or of a few if their sources are hidden.
    fn judge(
        &self,
        probes: &[Probe],
        scores: &[Vec<(u32, f32)>],
        sources: Grouping,
    ) -> Vec<Vec<Example>> {
        let one_in = if sources == Grouping::Hidden { UNGROUPED_ONE_IN } else { 1 };
        let judged = probes.par_iter().zip(scores).step_by(one_in);
        let candidates = judged.map_init(Evidence::default, |evidence, (probe, scores)| {
            evidence.take_scores(scores, self.ground.set.task.labels.len());
            self.candidates(probe, sources, evidence)
        });
        candidates.collect()
    }

    fn candidates(
        &self,
        probe: &Probe,
        sources: Grouping,
        evidence: &mut Evidence,
    ) -> Vec<Example> {
        let CalibrationGround { set, rows, names, .. } = self.ground;
        let task = set.task;
        let document = probe.document;
        let mut circumstances = Circumstances::of(task, document);
        circumstances.group = circumstances.group.filter(|_| sources == Grouping::Known);
        circumstances.words = probe.shortened_to.unwrap_or(circumstances.words);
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
