//! From SVM scores to probabilities: one logistic model, shared by all labels, on what is known of
//! a label in a document. Sharing lets a label with three examples profit from all the others.

use bincode::{Decode, Encode};
use lexcat_svm::Entry;

use crate::linear::Linear;
use crate::logistic::{Example, Logistic, Prior};
use crate::names::Names;

pub const INPUTS: usize = 14;
/// Labels below this rank are given only if their name stands in the document.
pub const CANDIDATES: usize = 16;

/// With no evidence, a score on the hyperplane is an even chance and one on the margin 95%.
pub fn prior() -> Prior<INPUTS> {
    let mut start = [0.0; INPUTS];
    start[1] = 3.0;
    Prior { start, coefficients: crate::knob("PC", 1.0) as f64, intercepts: crate::knob("PI", 4.0) as f64 }
}

/// What the training documents say of the labels, apart from their weights.
#[derive(Encode, Decode)]
pub struct Context {
    pub names: Names,
    /// How many training documents carry each label.
    pub sizes: Vec<u32>,
}

/// One document's scores, and what follows from them.
#[derive(Default)]
pub struct Evidence {
    pub scores: Vec<f32>,
    name_shares: Vec<f32>,
    /// The best labels, best first.
    pub ranked: Vec<u32>,
    length: f32,
}

impl Evidence {
    /// Scores a row and ranks at least its `top` best labels.
    pub fn gather(&mut self, linear: &Linear, row: &[Entry], top: usize) {
        linear.score(row, &mut self.scores);
        let scores = &self.scores;
        let better = |a: &u32, b: &u32| scores[*b as usize].total_cmp(&scores[*a as usize]).then(a.cmp(b));
        // The worst of the best in `top` stretches is a floor that rules out nearly all labels at once.
        let stretches = scores.chunks_exact((scores.len() / top.max(1)).max(1)).map(|stretch| stretch.iter().copied().fold(f32::MIN, f32::max));
        let floor = stretches.fold(f32::MAX, f32::min);
        self.ranked.clear();
        self.ranked.extend((0..).zip(scores).filter(|(_, score)| **score >= floor).map(|(label, _)| label));
        self.ranked.sort_unstable_by(better);
        self.ranked.truncate(top);
        self.length = libm::logf(1.0 + row.len() as f32);
    }

    /// The labels that may be given. Needs [`CANDIDATES`] ranked.
    pub fn candidates(&mut self, context: &Context, row: &[Entry]) -> Vec<u32> {
        context.names.shares_in(row, &mut self.name_shares);
        let mut candidates = self.ranked[..self.ranked.len().min(CANDIDATES)].to_vec();
        let best = candidates.len();
        for (label, (&score, &share)) in (0..).zip(self.scores.iter().zip(&self.name_shares)) {
            if (score > 0.0 || share > 0.999) && !candidates[..best].contains(&label) {
                candidates.push(label);
            }
        }
        candidates.retain(|&label| context.sizes[label as usize] > 0);
        candidates
    }

    pub fn inputs(&self, context: &Context, label: u32) -> [f32; INPUTS] {
        let at = label as usize;
        let score = self.scores[at];
        let rival = self.ranked.iter().find(|&&other| other != label).map_or(-1.0, |&other| self.scores[other as usize]);
        let size = libm::logf(1.0 + context.sizes[at] as f32) / 3.0 - 1.0;
        let (share, is_named) = (self.name_shares[at], f32::from(self.name_shares[at] > 0.999));
        let on = |bit: u32| f32::from(crate::OFF.get_or_init(|| crate::knob("OFF", 0.0) as u32) >> bit & 1 == 0);
        let mean = self.ranked.iter().take(CANDIDATES).map(|&other| self.scores[other as usize]).sum::<f32>() / self.ranked.len().min(CANDIDATES) as f32;
        [
            1.0,
            score,
            on(0) * score.max(0.0),
            on(0) * (score + 0.6).min(0.0),
            on(1) * rival.min(1.0),
            on(2) * (rival - score).clamp(0.0, 0.5),
            size,
            on(3) * size * score,
            on(4) * share,
            on(4) * is_named,
            on(4) * is_named * context.names.rarities[at].min(15.0) / 5.0,
            on(4) * is_named * size,
            on(5) * (self.length - 5.0),
            on(6) * (mean + 1.0),
        ]
    }
}

/// One held-out document's candidates.
pub type Examples = Vec<Example<INPUTS>>;

pub fn fit(documents: &[Examples], labels: usize) -> Logistic {
    let mut by_label: Vec<Examples> = (0..labels).map(|_| Vec::new()).collect();
    documents.iter().flatten().for_each(|example| by_label[example.label as usize].push(Example { ..*example }));
    Logistic::fit(&by_label, &prior())
}
