//! The SVMs of all labels, ready to score documents.

use lexcat_svm::Entry;

use super::table::WeightTable;

/// So far below every hyperplane that the label ranks last.
pub const HOPELESS_SCORE: f32 = -10.0;

/// What the solver found for one label.
#[derive(Clone, Debug)]
pub struct LabelWeights {
    /// By rising column.
    pub weights: Vec<(u32, f32)>,
    pub intercept: f32,
    /// The columns over which this label's vectors have unit length, if it has its own.
    pub unit_columns: Option<Vec<u32>>,
    pub converged: bool,
}

impl LabelWeights {
    /// A label without examples, which is never predicted.
    pub fn never() -> Self {
        Self { weights: Vec::new(), intercept: HOPELESS_SCORE, unit_columns: None, converged: true }
    }
}

/// A label's score is `row scale × Σ weight × value + intercept`.
pub struct Linear {
    pub weights: WeightTable,
    pub intercepts: Vec<f32>,
    /// Ones for each label's own columns, where labels normalise their own vectors.
    pub unit_columns: Option<WeightTable>,
}

/// One document's scores.
#[derive(Default)]
pub struct SvmScores {
    /// Each label's distance from its hyperplane, in margins.
    pub by_label: Vec<f32>,
    /// By label; empty where all labels see the row as it is.
    row_scales: Vec<f32>,
}

impl Linear {
    pub fn new(columns: usize, labels: &[LabelWeights]) -> Self {
        let weights: Vec<_> = labels.iter().map(|label| label.weights.as_slice()).collect();
        let has_own_columns = labels.iter().any(|label| label.unit_columns.is_some());
        Self {
            unit_columns: has_own_columns.then(|| table_of_ones(columns, labels)),
            weights: WeightTable::new(columns, &weights),
            intercepts: labels.iter().map(|label| label.intercept).collect(),
        }
    }

    pub fn score(&self, row: &[Entry], scores: &mut SvmScores) {
        let labels = self.intercepts.len();
        scores.row_scales.clear();
        if let Some(ones) = &self.unit_columns {
            ones.sum(row, labels, |value| value * value, &mut scores.row_scales);
        }
        for scale in &mut scores.row_scales {
            *scale = unit_scale(*scale);
        }
        self.weights.sum(row, labels, |value| value, &mut scores.by_label);
        for (score, scale) in scores.by_label.iter_mut().zip(&scores.row_scales) {
            *score *= scale;
        }
        for (score, intercept) in scores.by_label.iter_mut().zip(&self.intercepts) {
            *score += intercept;
        }
    }

    /// What each entry of a scored row added to one label's score.
    pub fn contributions(&self, row: &[Entry], scores: &SvmScores, label: u32) -> Vec<f32> {
        let scale = scores.row_scales.get(label as usize).copied().unwrap_or(1.0);
        row.iter()
            .map(|entry| self.weights.value(entry.column, label) * entry.value * scale)
            .collect()
    }
}

fn table_of_ones(columns: usize, labels: &[LabelWeights]) -> WeightTable {
    let ones = |label: &LabelWeights| -> Vec<(u32, f32)> {
        label.unit_columns.iter().flatten().map(|&column| (column, 1.0)).collect()
    };
    let ones: Vec<_> = labels.iter().map(ones).collect();
    WeightTable::new(columns, &ones.iter().map(Vec::as_slice).collect::<Vec<_>>())
}

/// What brings a vector of this squared length to unit length.
pub fn unit_scale(square: f32) -> f32 {
    if square > 0.0 { 1.0 / square.sqrt() } else { 0.0 }
}
