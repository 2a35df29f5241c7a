//! Learning a calibration from documents that their SVMs were fitted without.

use lexcat_svm::Entry;
use rayon::prelude::*;

use super::calibrator::Calibrator;
use super::cutoffs::{Calibration, HeldOutCandidates};
use super::evidence::Circumstances;
use super::folds::inner_folds;
use super::judge::{FoldJudge, examples};
use super::lengths::Lengths;
use super::logistic::Logistic;
use super::name_matches::NameMatches;
use super::name_records::{name_records, named_in};
use super::names::NameIndex;
use super::shortening::shorten;
use super::statistics::LabelStatistics;
use super::unseen::UnseenCalibration;
use crate::error::Result;
use crate::settings::TrainSettings;
use crate::svms::fit::TrainingSet;
use crate::svms::probes::{Fold, FoldScores, Probe};

/// One document in this many is also judged in a shortened form, so that the calibrator learns what
/// to make of short texts.
const SHORTENED_ONE_IN: usize = 6;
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
        let labels = task.used_labels();
        let judges = self.judges(&labels, &named, settings);
        let examples = examples(&judges, scores);
        let unseen = task.suggests_unseen.then(|| {
            let cases =
                judges.iter().zip(scores).flat_map(|(judge, scores)| judge.named_cases(scores));
            UnseenCalibration::fit(cases.collect())
        });
        drop(judges);
        let all = examples.real.iter().chain(&examples.altered).flatten();
        let (logistic, _) = Logistic::fit(all, task.used);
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
        Ok(Calibrator { names: self.names.clone(), statistics, calibration, unseen })
    }

    /// How badly the scores of the sorted `labels` can be calibrated.
    pub fn loss(
        &self,
        scores: &FoldScores,
        labels: &[u32],
        settings: &TrainSettings,
    ) -> Result<f64> {
        let named = named_in(self.set, &self.names)?;
        let examples = examples(&self.judges(labels, &named, settings), scores).real;
        let (_, loss) = Logistic::fit(examples.iter().flatten(), self.set.task.used);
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
    fn judges<'j>(
        &'j self,
        labels: &'j [u32],
        named: &[Vec<u32>],
        settings: &TrainSettings,
    ) -> Vec<FoldJudge<'j>> {
        let judge = |fold: &'j Fold| FoldJudge {
            set: self.set,
            rows: &self.rows,
            names: &self.names,
            probes: &fold.probes,
            statistics: self.statistics_without(&fold.rows, named, settings),
            labels,
        };
        self.folds.iter().map(judge).collect()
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
