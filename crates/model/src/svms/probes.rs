//! Scoring documents with SVMs that were fitted without them.

use lexcat_svm::{Entry, Matrix};
use rayon::prelude::*;

use super::linear::{Linear, SvmScores};

/// The scores of this many best labels are always kept.
pub const BEST_KEPT: usize = 16;

/// Documents that are held out together.
pub struct Fold {
    /// Their rows, sorted. There are none for documents that are no part of the matrix.
    pub rows: Vec<u32>,
    /// One for each document, and then the shortened ones.
    pub probes: Vec<Probe>,
}

/// A vector to score.
pub struct Probe {
    pub document: u32,
    /// The left-out row that it is, or is made from.
    pub row: Option<u32>,
    /// Unless it is that row.
    pub own_entries: Option<Vec<Entry>>,
    /// In words, if it is only the document's beginning.
    pub shortened_to: Option<u32>,
    /// The labels whose scores are kept however low they are. Sorted.
    pub watched: Vec<u32>,
}

impl Probe {
    /// As yet without a vector.
    pub fn of(document: u32) -> Self {
        Self { document, row: None, own_entries: None, shortened_to: None, watched: Vec::new() }
    }

    pub fn entries<'a>(&'a self, rows: &[&'a [Entry]]) -> &'a [Entry] {
        let of_row = || self.row.map(|row| rows[row as usize]);
        self.own_entries.as_deref().or_else(of_row).unwrap_or_default()
    }
}

impl Fold {
    /// For probes outside the matrix. `linear` has the SVMs of `labels`.
    pub fn scores_by(&self, linear: &Linear, labels: &[u32]) -> Vec<Vec<(u32, f32)>> {
        let score = |all: &mut SvmScores, probe: &Probe| {
            linear.score(probe.entries(&[]), all);
            let mut kept = ProbeScores::default();
            for (&label, &score) in labels.iter().zip(&all.by_label) {
                kept.offer(label, score, probe.watched.binary_search(&label).is_ok());
            }
            kept.into_list()
        };
        self.probes.par_iter().map_init(SvmScores::default, score).collect()
    }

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
