//! Turning the scores of held-out documents into the examples that a calibrator learns from.

use lexcat_svm::Entry;
use rayon::prelude::*;

use super::evidence::{Circumstances, Evidence};
use super::inputs::{Candidate, Inputs};
use super::logistic::Example;
use super::names::NameIndex;
use super::statistics::LabelStatistics;
use super::unseen::NamedCase;
use crate::svms::fit::TrainingSet;
use crate::svms::probes::{FoldScores, Probe};

/// One document in this many is also judged without its source, so that the calibrator learns what
/// to make of such documents.
const UNGROUPED_ONE_IN: usize = 4;

/// The candidates of each held-out document.
#[derive(Default)]
pub(super) struct Examples {
    pub real: Vec<Vec<Example>>,
    /// Of documents that were shortened or lost their source. They set no cut-off.
    pub altered: Vec<Vec<Example>>,
}

/// `judges` has one for each fold.
pub(super) fn examples(judges: &[FoldJudge], scores: &FoldScores) -> Examples {
    let mut examples = Examples::default();
    for (judge, scores) in judges.iter().zip(scores) {
        let (whole, shortened) = judge.probes.split_at(judge.documents());
        let (of_whole, of_shortened) = scores.split_at(whole.len());
        examples.real.extend(judge.examples(whole, of_whole, Grouping::Known));
        examples.altered.extend(judge.examples(shortened, of_shortened, Grouping::Known));
        if !judge.statistics.groups.keys.is_empty() {
            examples.altered.extend(judge.examples(whole, of_whole, Grouping::Hidden));
        }
    }
    examples
}

#[derive(Clone, Copy, PartialEq)]
enum Grouping {
    Known,
    Hidden,
}

/// For one fold.
pub(super) struct FoldJudge<'a> {
    pub set: &'a TrainingSet<'a>,
    pub rows: &'a [&'a [Entry]],
    pub names: &'a NameIndex,
    pub probes: &'a [Probe],
    /// Of the documents outside the fold.
    pub statistics: LabelStatistics,
    /// The ones to judge. Sorted.
    pub labels: &'a [u32],
}

impl FoldJudge<'_> {
    /// How many of the probes are whole documents. They come first.
    fn documents(&self) -> usize {
        self.probes.partition_point(|probe| probe.shortened_to.is_none())
    }

    pub fn named_cases(&self, scores: &[Vec<(u32, f32)>]) -> Vec<NamedCase> {
        let whole = &self.probes[..self.documents()];
        let cases = self.map(whole, scores, Grouping::Known, |document, evidence, _| {
            NamedCase::all_in(evidence, &self.statistics, self.set.task.labels_of(document))
        });
        cases.into_iter().flatten().collect()
    }

    fn examples(
        &self,
        probes: &[Probe],
        scores: &[Vec<(u32, f32)>],
        sources: Grouping,
    ) -> Vec<Vec<Example>> {
        let task = self.set.task;
        self.map(probes, scores, sources, |document, evidence, mut candidates| {
            candidates.retain(|label| {
                let is_undecided = task.undecided(document).any(|other| other == *label);
                self.labels.binary_search(label).is_ok() && !is_undecided
            });
            let example = |&label: &u32| Example {
                inputs: Inputs::of(&Candidate::new(label, evidence, &self.statistics)),
                label,
                is_true: task.labels_of(document).contains(&label),
            };
            candidates.iter().map(example).collect()
        })
    }

    /// Judges each probe, or a few if their sources are hidden, by its document, its evidence and
    /// its candidates.
    fn map<T: Send>(
        &self,
        probes: &[Probe],
        scores: &[Vec<(u32, f32)>],
        sources: Grouping,
        judge: impl Fn(u32, &Evidence, Vec<u32>) -> T + Sync,
    ) -> Vec<T> {
        let task = self.set.task;
        let one_in = if sources == Grouping::Hidden { UNGROUPED_ONE_IN } else { 1 };
        let judged = probes.par_iter().zip(scores).step_by(one_in);
        let results = judged.map_init(Evidence::default, |evidence, (probe, scores)| {
            let mut circumstances = Circumstances::of(task, probe.document);
            circumstances.group = circumstances.group.filter(|_| sources == Grouping::Known);
            circumstances.words = probe.shortened_to.unwrap_or(circumstances.words);
            evidence.take_scores(scores, task.used);
            let row = probe.entries(self.rows);
            let candidates = evidence.gather(self.names, &self.statistics, row, circumstances);
            judge(probe.document, evidence, candidates)
        });
        results.collect()
    }
}
