//! Which lengths of text a calibrator has met.

use crate::task::Task;

/// Of the training texts, this share counts as too rare to go by at each end.
const RARE_SHARE: f64 = 0.01;
/// A passage is as long as all but this share of them.
const LONGER_THAN_A_PASSAGE: f64 = 0.1;

/// In words.
#[derive(Clone, Copy, Debug)]
pub struct Lengths {
    pub shortest: u32,
    pub passage: u32,
    pub longest: u32,
}

impl Lengths {
    /// No text is too short or too long.
    pub const ANY: Self = Self { shortest: 0, passage: u32::MAX, longest: u32::MAX };

    pub fn of(task: &Task, documents: &[u32]) -> Self {
        let mut words: Vec<u32> =
            documents.iter().map(|&document| task.counts.words_of(document)).collect();
        words.sort_unstable();
        let at = |share: f64| words[(words.len() as f64 * share) as usize];
        Self {
            shortest: at(RARE_SHARE),
            passage: at(1.0 - LONGER_THAN_A_PASSAGE),
            longest: at(1.0 - RARE_SHARE),
        }
    }

    /// The logarithm of how many times shorter than the shortest a text is, or 0.
    pub fn shortness(self, words: u32) -> f32 {
        libm::logf((self.shortest as f32 / words.max(1) as f32).max(1.0))
    }
}
