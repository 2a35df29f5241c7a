//! From a row's counts to its vector. Logarithms come from libm, which rounds alike everywhere.

use std::sync::LazyLock;

use lexcat_svm::Entry;
use serde::{Deserialize, Serialize};

/// BM25's usual constants.
const K1: f32 = 1.2;
const B: f32 = 0.75;
/// Nearly every count is below this, so their logarithms are worked out once.
const SMALL_COUNTS: usize = 256;
static LOG_OF_SMALL: LazyLock<[f32; SMALL_COUNTS]> =
    LazyLock::new(|| std::array::from_fn(|count| log_tf(count as f32)));

/// What a term's count in a document is worth.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Tf {
    Raw,
    Binary,
    /// `1 + ln count`.
    Log,
    Bm25,
}

/// What a term is worth that `df` of `N` training documents have.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Idf {
    None,
    /// scikit-learn's `1 + ln((1 + N) / (1 + df))`.
    Smooth,
    /// `ln(N / df)`.
    Plain,
    /// `ln(1 + (N − df + ½) / (df + ½))`.
    Bm25,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Normalise {
    None,
    /// To unit length.
    Row,
    /// Each family to the same length, and the whole to one.
    Family,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Weighting {
    pub tf: Tf,
    pub idf: Idf,
    pub normalise: Normalise,
}

impl Idf {
    pub fn of(self, frequency: u32, documents: usize) -> f32 {
        let df = f64::from(frequency);
        let n = documents as f64;
        match self {
            Self::None => 1.0,
            Self::Smooth => (1.0 + libm::log((1.0 + n) / (1.0 + df))) as f32,
            Self::Plain => libm::log(n / df) as f32,
            Self::Bm25 => libm::log(1.0 + (n - df + 0.5) / (df + 0.5)) as f32,
        }
    }
}

/// A weighting with what it learned from the training rows.
#[derive(Clone, Debug)]
pub struct Weigher {
    pub weighting: Weighting,
    /// By column.
    pub idf: Vec<f32>,
    /// By family: the mean sum of a training row's counts.
    pub(crate) mean_lengths: Vec<f32>,
}

impl Weigher {
    /// Appends a document's vector. `counts` appends a family's columns with their counts.
    #[inline]
    pub fn vector(&self, out: &mut Vec<Entry>, mut counts: impl FnMut(usize, &mut Vec<Entry>)) {
        let row_start = out.len();
        let families = self.mean_lengths.len();
        for family in 0..families {
            let start = out.len();
            counts(family, out);
            self.weigh(&mut out[start..], self.mean_lengths[family]);
            if self.weighting.normalise == Normalise::Family {
                scale_to(&mut out[start..], (1.0 / families as f32).sqrt());
            }
        }
        if self.weighting.normalise == Normalise::Row {
            scale_to(&mut out[row_start..], 1.0);
        }
    }

    fn weigh(&self, entries: &mut [Entry], mean_length: f32) {
        match self.weighting.tf {
            Tf::Raw => self.apply(entries, |count| count),
            Tf::Binary => self.apply(entries, |_| 1.0),
            Tf::Log => {
                let of_small = &*LOG_OF_SMALL;
                self.apply(entries, |count| {
                    of_small.get(count as usize).copied().unwrap_or_else(|| log_tf(count))
                });
            }
            Tf::Bm25 => {
                let length: f32 = entries.iter().map(|entry| entry.value).sum();
                let damping = K1 * (1.0 - B + B * length / mean_length);
                self.apply(entries, |count| count * (K1 + 1.0) / (count + damping));
            }
        }
    }

    #[inline(always)]
    fn apply(&self, entries: &mut [Entry], tf: impl Fn(f32) -> f32) {
        let idf = &self.idf[..];
        for entry in entries {
            entry.value = tf(entry.value) * idf[entry.column as usize];
        }
    }
}

fn log_tf(count: f32) -> f32 {
    1.0 + libm::logf(count)
}

fn scale_to(entries: &mut [Entry], length: f32) {
    let norm = lexcat_svm::squared_norm(entries).sqrt();
    if norm > 0.0 {
        let factor = length / norm;
        for entry in entries {
            entry.value *= factor;
        }
    }
}
