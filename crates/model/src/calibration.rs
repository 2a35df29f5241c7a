//! From SVM scores to probabilities: one logistic model, shared by all labels, on what is known of
//! a label in a document. Sharing lets a label with three examples profit from all the others.

use std::collections::BTreeMap;

use bincode::{Decode, Encode};
use lexcat_features::Space;
use lexcat_svm::Entry;

use crate::Task;
use crate::linear::Linear;
use crate::logistic::{Example, Logistic, Prior};
use crate::names::{Found, Names};

pub const INPUTS: usize = 17;
/// Labels below this rank are given only if their name stands in the document.
pub const CANDIDATES: usize = 16;
/// How many of a document's best labels vouch for others that they often come with.
const SPONSORS: usize = 4;
const WHOLE: f32 = 0.999;

/// What the training documents say of the labels, apart from their weights.
#[derive(Encode, Decode)]
pub struct Context {
    names: Names,
    /// How many training documents carry each label.
    pub sizes: Vec<u32>,
    /// By label: the others that it comes with, and in what share of its documents.
    companions: Vec<Vec<(u32, f32)>>,
}

impl Context {
    pub fn new(task: &Task, documents: &[u32], space: &Space) -> Self {
        let (sizes, mut together) =
            (task.label_sizes(documents), vec![BTreeMap::<u32, f32>::new(); task.labels.len()]);
        // Pairs grow with the square of a document's labels, and very long lists say little.
        for labels in documents
            .iter()
            .map(|&document| task.labels_of(document))
            .filter(|labels| labels.len() <= 64)
        {
            for (&label, &other) in
                labels.iter().flat_map(|label| labels.iter().map(move |other| (label, other)))
            {
                *together[label as usize].entry(other).or_default() += 1.0;
            }
        }
        let shares = |(counts, &size): (BTreeMap<u32, f32>, &u32)| {
            counts.into_iter().map(|(other, count)| (other, count / (size + 2) as f32)).collect()
        };
        Self {
            names: Names::new(&task.names, space),
            companions: together.into_iter().zip(&sizes).map(shares).collect(),
            sizes,
        }
    }

    fn share_with(&self, label: u32, other: u32) -> f32 {
        let companions = &self.companions[label as usize];
        companions
            .binary_search_by_key(&other, |companion| companion.0)
            .map_or(0.0, |at| companions[at].1)
    }
}

/// One document's scores, and what follows from them.
#[derive(Default)]
pub struct Evidence {
    pub scores: Vec<f32>,
    /// The best labels, best first.
    pub ranked: Vec<u32>,
    names: Vec<Found>,
    length: f32,
}

impl Evidence {
    /// Scores a row and ranks at least its `top` best labels.
    pub fn gather(&mut self, linear: &Linear, row: &[Entry], top: usize) {
        linear.score(row, &mut self.scores);
        let scores = &self.scores;
        let better =
            |a: &u32, b: &u32| scores[*b as usize].total_cmp(&scores[*a as usize]).then(a.cmp(b));
        // The worst of the best in `top` stretches is a floor that rules out nearly all labels at once.
        let stretches = scores
            .chunks_exact((scores.len() / top.max(1)).max(1))
            .map(|stretch| stretch.iter().copied().fold(f32::MIN, f32::max));
        let floor = stretches.fold(f32::MAX, f32::min);
        self.ranked.clear();
        self.ranked.extend(
            (0..).zip(scores).filter(|(_, score)| **score >= floor).map(|(label, _)| label),
        );
        if self.ranked.len() > top {
            self.ranked.select_nth_unstable_by(top, better);
            self.ranked.truncate(top);
        }
        self.ranked.sort_unstable_by(better);
    }

    /// The labels that may be given. Needs [`CANDIDATES`] ranked.
    pub fn candidates(&mut self, context: &Context, row: &[Entry]) -> Vec<u32> {
        context.names.find_in(row, &mut self.names);
        self.length = libm::logf(1.0 + row.len() as f32) - 5.0;
        let mut candidates = self.ranked[..self.ranked.len().min(CANDIDATES)].to_vec();
        let best = candidates.len();
        for (label, (&score, name)) in (0..).zip(self.scores.iter().zip(&self.names)) {
            if (score > 0.0 || name.exact > WHOLE) && !candidates[..best].contains(&label) {
                candidates.push(label);
            }
        }
        candidates.retain(|&label| context.sizes[label as usize] > 0);
        candidates
    }

    /// Each is scaled to about 1, so that one prior serves all. The bends let the curve be steep
    /// among the many hopeless labels and gentle above the hyperplane.
    pub fn inputs(&self, context: &Context, label: u32) -> [f32; INPUTS] {
        let (score, name) = (self.scores[label as usize], self.names[label as usize]);
        let others = || {
            self.ranked
                .iter()
                .filter(|&&other| other != label)
                .map(|&other| (other, self.scores[other as usize]))
        };
        let rival = others().next().map_or(-1.0, |(_, score)| score.min(1.0));
        let support: f32 = others()
            .take(SPONSORS)
            .map(|(other, score)| (score + 0.8).clamp(0.0, 1.0) * context.share_with(other, label))
            .sum();
        let size = libm::logf(1.0 + context.sizes[label as usize] as f32) / 3.0 - 1.0;
        let is_named = f32::from(name.exact > WHOLE);
        [
            1.0,
            score,
            score.max(0.0),
            (score + 0.6).min(0.0),
            rival,
            support.sqrt(),
            size,
            self.length,
            name.exact,
            name.loose,
            name.weight * 3.0,
            is_named,
            is_named * context.names.rarities[label as usize].min(15.0) / 5.0,
            is_named * size,
            name.loose * score,
            f32::from(name.loose > WHOLE),
            size * (score + 0.6).min(0.0),
        ]
    }
}

/// One held-out document's candidates.
pub type Examples = Vec<Example<INPUTS>>;

/// The model, and its loss on the examples.
pub fn fit(documents: &[Examples], labels: usize) -> (Logistic, f64) {
    let mut by_label: Vec<Vec<_>> = vec![Vec::new(); labels];
    documents.iter().flatten().for_each(|example| by_label[example.label as usize].push(example));
    // With no evidence, a score on the hyperplane is an even chance and one on the margin 95%.
    let start = std::array::from_fn(|input| if input == 1 { 3.0 } else { 0.0 });
    Logistic::fit(&by_label, &Prior { start, coefficients: 1.0, intercepts: 8.0 })
}
