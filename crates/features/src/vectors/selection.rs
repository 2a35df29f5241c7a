//! How much a term's presence says about one label.

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Selection {
    /// The same terms for every label: those that reach the threshold.
    Frequency,
    MutualInformation,
    GainRatio,
}

/// In how many of some documents each column occurs.
#[derive(Clone, Copy)]
pub struct Spread<'a> {
    pub frequencies: &'a [u32],
    pub documents: usize,
}

/// In bits, of a distribution given by its counts.
fn entropy(counts: &[f64]) -> f64 {
    let total: f64 = counts.iter().sum();
    let shares = counts.iter().filter(|&&count| count > 0.0).map(|count| count / total);
    -shares.map(|share| share * libm::log2(share)).sum::<f64>()
}

impl Selection {
    /// Scores a term that is in `frequency` of the `documents`, `hits` of them among the `positives`.
    pub fn score(self, hits: u32, frequency: u32, positives: usize, documents: usize) -> f64 {
        let hits = f64::from(hits);
        let df = f64::from(frequency);
        let positives = positives as f64;
        let all = documents as f64;
        let of_term = entropy(&[df, all - df]);
        let of_label = entropy(&[positives, all - positives]);
        let joint = entropy(&[hits, df - hits, positives - hits, all - df - positives + hits]);
        let information = of_label + of_term - joint;
        match self {
            Self::Frequency => df,
            Self::MutualInformation => information,
            Self::GainRatio if of_term > 0.0 => information / of_term,
            Self::GainRatio => 0.0,
        }
    }

    /// [`Self::score`] for one label. Rare terms share their few pairs of counts, so those are kept.
    pub(crate) fn scorer(self, positives: usize, documents: usize) -> impl FnMut(u32, u32) -> f64 {
        let mut known = HashMap::default();
        move |hits, frequency| {
            let work_out = || self.score(hits, frequency, positives, documents);
            *known.entry((hits, frequency)).or_insert_with(work_out)
        }
    }
}

/// The relevance frequency of Lan, Tan, Su and Lu (2009). It is 1 for a term without hits.
pub fn relevance(hits: u32, frequency: u32) -> f32 {
    libm::log2f(2.0 + hits as f32 / (frequency - hits).max(1) as f32)
}
