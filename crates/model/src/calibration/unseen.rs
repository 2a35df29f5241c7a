//! Suggesting a concept that no training document has, because its name stands in the text.
//!
//! Such a concept has no SVM. A logistic model of its own weighs the other inputs, and learns from
//! the concepts that held-out documents name and their training documents lack.

use super::evidence::Evidence;
use super::inputs::{Candidate, Inputs};
use super::logistic::{Example, Logistic};
use super::statistics::LabelStatistics;

/// A long text has all the words of hundreds of names.
const MOST_CANDIDATES: usize = 8;
/// With fewer cases than this, the rarest labels that do have examples stand in.
const ENOUGH_CASES: usize = 200;
/// All share one intercept, since none has a case of its own.
const SHARED_LABEL: u32 = 0;

/// Of the labels whose whole names stand in the document and that are `wanted`, the most telling.
pub fn best_named(
    evidence: &Evidence,
    statistics: &LabelStatistics,
    wanted: impl Fn(u32) -> bool,
) -> Vec<u32> {
    let promise = |label: u32| {
        let name = evidence.names.of(label);
        name.rarity * (1.0 + name.exact) / 2.0 + 2.0 * statistics.name_record(label).merit()
    };
    let named = evidence.names.loose().filter(|&label| wanted(label));
    let mut ranked: Vec<(f32, u32)> = named.map(|label| (promise(label), label)).collect();
    ranked.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
    ranked.into_iter().take(MOST_CANDIDATES).map(|(_, label)| label).collect()
}

/// A label that is named in a held-out document, judged as if it had no example.
pub struct NamedCase {
    /// How many it has.
    size: u32,
    example: Example,
}

impl NamedCase {
    /// `true_labels` are those of the document whose evidence is in hand.
    pub fn all_in(
        evidence: &Evidence,
        statistics: &LabelStatistics,
        true_labels: &[u32],
    ) -> Vec<Self> {
        let unseen = best_named(evidence, statistics, |label| !statistics.has_examples(label));
        let rare = evidence.names.loose().filter(|&label| statistics.has_examples(label));
        let rarest = rare.min_by_key(|&label| (statistics.sizes[label as usize], label));
        let case = |label: u32| Self {
            size: statistics.sizes[label as usize],
            example: Example {
                inputs: Inputs::of(&Candidate::unseen(label, evidence, statistics)),
                label: SHARED_LABEL,
                is_true: true_labels.contains(&label),
            },
        };
        unseen.into_iter().chain(rarest).map(case).collect()
    }
}

#[derive(Clone, Debug)]
pub struct UnseenCalibration(pub Logistic);

impl UnseenCalibration {
    pub fn fit(mut cases: Vec<NamedCase>) -> Self {
        cases.sort_by_key(|case| case.size);
        let largest = cases.get(ENOUGH_CASES).map_or(u32::MAX, |case| case.size);
        let taken = cases.iter().take_while(|case| case.size <= largest);
        let (logistic, _) = Logistic::fit(taken.map(|case| &case.example), 1);
        Self(logistic)
    }

    pub fn probability(
        &self,
        label: u32,
        evidence: &Evidence,
        statistics: &LabelStatistics,
    ) -> f32 {
        self.0
            .probability(Inputs::of(&Candidate::unseen(label, evidence, statistics)), SHARED_LABEL)
    }
}
