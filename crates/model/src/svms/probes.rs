//! Scoring some training rows with SVMs that were fitted without them.

use lexcat_svm::{Entry, Matrix};

/// The scores of this many best labels are always kept.
pub const BEST_KEPT: usize = 16;

/// Rows that are left out together.
pub struct Fold {
    /// Sorted.
    pub rows: Vec<u32>,
    pub probes: Vec<Probe>,
}

/// A vector to score.
pub struct Probe {
    /// The left-out row that it is, or is made from.
    pub row: u32,
    pub shortened: Option<Shortened>,
    /// The labels whose scores are kept however low they are. Sorted.
    pub watched: Vec<u32>,
}

/// The beginning of a document, as a vector of its own.
pub struct Shortened {
    pub words: u32,
    pub entries: Vec<Entry>,
}

impl Probe {
    pub fn entries<'a>(&'a self, rows: &[&'a [Entry]]) -> &'a [Entry] {
        self.shortened.as_ref().map_or(rows[self.row as usize], |shortened| &shortened.entries)
    }
}

impl Fold {
    /// By column: in how many of the other rows it occurs. `frequencies` are those in all rows.
    pub fn frequencies_without(&self, matrix: &Matrix, frequencies: &[u32]) -> Vec<u32> {
        let mut rest = frequencies.to_vec();
        for entry in self.rows.iter().flat_map(|&row| matrix.rows[row as usize]) {
            rest[entry.column as usize] -= 1;
        }
        rest
    }
}

/// A probe's positive scores, its watched ones and its best. They do not depend on the order in
/// which labels are offered.
#[derive(Clone, Debug)]
pub struct ProbeScores {
    certain: Vec<(u32, f32)>,
    others: Vec<(u32, f32)>,
    /// A lower score cannot be among the best.
    floor: f32,
}

impl Default for ProbeScores {
    fn default() -> Self {
        Self { certain: Vec::new(), others: Vec::new(), floor: f32::MIN }
    }
}

impl ProbeScores {
    #[inline]
    pub fn offer(&mut self, label: u32, score: f32, is_watched: bool) {
        if is_watched || score > 0.0 {
            self.certain.push((label, score));
        } else if score >= self.floor {
            self.others.push((label, score));
            if self.others.len() == 2 * BEST_KEPT {
                self.keep_best();
            }
        }
    }

    fn keep_best(&mut self) {
        self.others.sort_unstable_by(|a, b| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0)));
        self.others.truncate(BEST_KEPT);
        if let Some(&(_, last)) = self.others.get(BEST_KEPT - 1) {
            self.floor = last;
        }
    }

    /// By rising label.
    pub fn into_list(mut self) -> Vec<(u32, f32)> {
        self.keep_best();
        let mut list = [self.certain, self.others].concat();
        list.sort_unstable_by_key(|&(label, _)| label);
        list
    }
}

/// By fold and probe: the labels and scores that [`ProbeScores`] keeps.
pub type FoldScores = Vec<Vec<Vec<(u32, f32)>>>;
